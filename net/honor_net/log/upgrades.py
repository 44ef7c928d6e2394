"""The `Upgrade` entry, which moves a table to version 2 and adds to its features."""

from collections.abc import Collection
from dataclasses import replace

from honor_core.sketch import languages
from honor_net.errors import IllegalEntryError
from honor_net.log.state import Outcome, TableState
from honor_net.news import Upgraded
from honor_net.wire.entries import Upgrade
from honor_net.wire.versions import ACCEPT, LANGUAGES, ROOM_FEATURES, describe, require_supported

_QUIET = {*ROOM_FEATURES, ACCEPT, LANGUAGES}


def lacking(state: TableState, features: Collection[str]) -> list[bytes]:
    """The seated machines, present or not, that have not declared all of these features."""
    if state.started and len(state.members) == 1:
        # A game on one machine declares nothing. Signing the upgrade shows that it has them.
        return []
    return [key for key, member in state.members.items() if not member.declares(features)]


def apply_upgrade(state: TableState, body: Upgrade) -> Outcome:
    if state.features is not None and state.features.issuperset(body.features):
        raise IllegalEntryError("it adds no feature")
    if lacking(state, body.features):
        raise IllegalEntryError("it turns on a feature that a seated player does not have")
    # Last, so that an illegal entry can't pass for one from a newer release.
    require_supported(state.game, body.features)
    after = replace(state, features=(state.features or frozenset()).union(body.features))
    # The entry that uses such a feature follows at once, and is the news.
    quiet = not state.started or (body.features and set(body.features) <= _QUIET)
    return after, None if quiet else after.step(Upgraded(describe(body.features)))


def with_feature(state: TableState, feature: str) -> TableState:
    """The state with that feature on, or `IllegalEntryError` if a player lacks it."""
    return (
        state if feature in (state.features or ()) else apply_upgrade(state, Upgrade((feature,)))[0]
    )


def declared_language(code: object) -> str:
    """What a request's `language` counts as. One that a later release adds is English here."""
    return code if isinstance(code, str) and code in languages.LANGUAGES else languages.ENGLISH


def wants_languages(state: TableState) -> bool:
    return any(m.seats and m.language != languages.ENGLISH for m in state.members.values())


def table_languages(state: TableState) -> tuple[str, ...]:
    """The languages that the next round will have, once the feature is on. Empty for none."""
    possible = state.languages or (wants_languages(state) and not lacking(state, [LANGUAGES]))
    return state.players_languages if possible else ()
