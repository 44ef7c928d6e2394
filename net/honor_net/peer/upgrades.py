"""Turns on a feature at a table. Only the next entry's author may log that, so others ask it."""

import logging

from honor_net.errors import NotNowError
from honor_net.log.upgrades import lacking
from honor_net.peer.chat import TableChat
from honor_net.peer.context import PeerContext
from honor_net.wire.entries import Upgrade
from honor_net.wire.messages import Enable
from honor_net.wire.versions import FIRST, describe, supported

_logger = logging.getLogger(__name__)


class Upgrades:
    def __init__(self, context: PeerContext, chat: TableChat) -> None:
        self._context = context
        self._chat = chat
        self._wanted_here: set[str] = set()
        self._wanted_by_others: set[str] = set()
        self._first_upgrade: tuple[str, ...] | None = None
        """The features of the upgrade from version 1 that we last offered for signing."""

    def ask(self, feature: str) -> None:
        self.require_possible(feature)
        self._wanted_here.add(feature)

    def require_possible(self, feature: str) -> None:
        state = self._context.state
        if feature not in supported(state.game):
            raise NotNowError(f"This version of Honor System has no feature {feature!r}.")
        if state.over:
            raise NotNowError("The game is over.")
        if behind := lacking(state, [feature]):
            names = " and ".join(map(state.who, behind))
            raise NotNowError(
                f"{names} must upgrade Honor System before this table can use "
                f"{describe([feature])}."
            )

    def need(self, feature: str) -> None:
        """A request that we hold needs it, so we log it if our turn to write comes."""
        self._wanted_by_others.add(feature)

    def offering(self, features: tuple[str, ...]) -> None:
        """We are about to sign an entry that turns these on."""
        self._first_upgrade = features if self._context.state.version == FIRST else None

    def hear(self, request: Enable) -> None:
        asked, known = set(request.features), set(supported(self._context.state.game))
        self._wanted_by_others |= asked & known
        if unknown := sorted(asked - known):
            _logger.info("Ignored a request for %s: not in this version", describe(unknown))

    def tick(self, ready: bool) -> Upgrade | None:
        context, state = self._context, self._context.state
        if self._first_upgrade is not None and state.version > FIRST:
            self._chat.tell_release_1_0(
                f"This table now uses {describe(self._first_upgrade)}. "
                "Please upgrade Honor System to go on watching."
            )
            self._first_upgrade = None
        if not (ready and (self._wanted_here or self._wanted_by_others)):
            return None
        # A feature stays wanted after it is logged, since a rewind may take that entry back.
        ours, every = (
            self._loggable(self._wanted_here),
            self._loggable(self._wanted_here | self._wanted_by_others),
        )
        if every and state.author == context.me:
            self.offering(every)
            return Upgrade(every)
        if ours:
            context.send_repeatedly("enable", ours, lambda: Enable(ours))
        return None

    def _loggable(self, wanted: set[str]) -> tuple[str, ...]:
        state = self._context.state
        missing = sorted(wanted - (state.features or frozenset()))
        return tuple(feature for feature in missing if not lacking(state, [feature]))
