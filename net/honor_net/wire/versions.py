"""Protocol versions, and the features that need one.

A table speaks the lowest version that its terms need. Version 1 is release 1.0's, and has no
features. Version 2 adds only that features have names: whatever is new from then on gets a name
here, and a table lists the names that it uses. So no later addition needs a version 3.
"""

from collections.abc import Iterable

from honor_core.game import AnyGame
from honor_core.house_rules import Rules, RuleValue
from honor_core.registry import RULES_OF_1_0
from honor_core.sketch.languages import FEATURE
from honor_core.text import plain
from honor_net.errors import NeedsUpgradeError

FIRST = 1
LATEST = 2

PAUSE, LATE_SEAT, GIVE_UP, END, REMOVAL = "pause", "late-seat", "give-up", "end", "removal"
ROOM_FEATURES = (PAUSE, LATE_SEAT, GIVE_UP, END, REMOVAL)
"""Each is turned on by its first use."""
GROUP_ROUNDS = "group-rounds"
"""On from the start, in a game whose rounds have several guessers."""
ACCEPT = "accept"
"""In a round with one guesser. It too is turned on by its first use."""
SEALED = "sealed"
"""A drawer who declares it answers `Sealed` messages. It adds nothing to the log."""
LANGUAGES = FEATURE
"""Turned on before the first round at a table where someone's words are not in English."""

FEATURES: dict[str, str] = {
    PAUSE: "pauses",
    LATE_SEAT: "late seats",
    GIVE_UP: "seats that are given up",
    END: "an early end",
    REMOVAL: "removal by the host",
    GROUP_ROUNDS: "rounds in which everyone guesses",
    ACCEPT: "guesses that the drawer accepts",
    SEALED: "sealed guesses",
    LANGUAGES: "words in other languages",
}
"""Each feature's name in the log, and what a player would call it. House rules are not listed."""

_RULE = "rule."


def supported(game: AnyGame) -> tuple[str, ...]:
    """Every feature that this release has for a table of that game."""
    rules = (r.key for r in game.house_rules if any(_is_new(game, r.key, v) for v in r.values))
    return (*FEATURES, *(_RULE + key for key in rules))


def require_supported(game: AnyGame, features: Iterable[str]) -> None:
    if unknown := sorted(set(features) - set(supported(game))):
        raise NeedsUpgradeError(f"it uses {describe(unknown)}, which is not in this version")


def rules_to_log(game: AnyGame, rules: Rules) -> dict[str, RuleValue]:
    """The rules, without those that release 1.0 lacks and that are at their defaults."""
    known = RULES_OF_1_0.get(game.id, rules)
    defaults = {rule.key: rule.default for rule in game.house_rules}
    return {key: value for key, value in rules.items() if key in known or value != defaults[key]}


def features_needed(game: AnyGame, logged_rules: Rules) -> tuple[str, ...]:
    rules = (_RULE + key for key, value in logged_rules.items() if _is_new(game, key, value))
    return (*[GROUP_ROUNDS] * game.drop_in, *rules)


def describe(features: Iterable[str]) -> str:
    def title(name: str) -> str:
        if name.startswith(_RULE):
            return f"the house rule {plain(name.removeprefix(_RULE), 40)}"
        return FEATURES.get(name) or repr(plain(name, 40))

    return " and ".join(map(title, features)) or f"protocol {LATEST}"


def _is_new(game: AnyGame, key: str, value: RuleValue) -> bool:
    # Release 1.0 already asks for an upgrade when it does not know the game itself.
    return game.id in RULES_OF_1_0 and value not in RULES_OF_1_0[game.id].get(key, ())
