"""The parts of one peer, wired together, and whether they allow it to sign an entry now."""

from collections.abc import Collection
from functools import cached_property
from typing import TYPE_CHECKING, Any

from honor_core.sketch.languages import read_language
from honor_net.log.state import TableState
from honor_net.peer.absence import AbsenceVotes
from honor_net.peer.catchup import CatchUp
from honor_net.peer.chat import TableChat
from honor_net.peer.cheating import CheatProofs
from honor_net.peer.context import PeerContext
from honor_net.peer.heartbeats import Heartbeats
from honor_net.peer.lobby import Lobby
from honor_net.peer.log_writer import LogWriter, Store
from honor_net.peer.rolls import Rolls
from honor_net.peer.seat_control import SeatControl
from honor_net.peer.sketch.base_rounds import BaseRounds
from honor_net.peer.sketch.rounds import Rounds
from honor_net.peer.upgrades import Upgrades
from honor_net.plan import Pilot
from honor_net.status import SeatInfo

if TYPE_CHECKING:
    from honor_net.peer.own_requests import OwnRequests
    from honor_net.peer.requests import Requests

OFFLINE = "The connection is down, so nothing was played. It comes back by itself."
REMOVED = "The host removed you from the game."
_CATCHING_UP = "Catching up with the table. Try again in a moment."


class Parts:
    def __init__(
        self,
        context: PeerContext,
        store: Store | None,
        pilot: Pilot,
        name: str,
        watching: bool,
        own_bots: Collection[str],
    ) -> None:
        self.context = context
        context.own_language = read_language(pilot.language)
        self.writer = LogWriter(context, store)
        self.heartbeats = heartbeats = Heartbeats(context, watching)
        self.proofs = proofs = CheatProofs(context)
        self.rolls = Rolls(context, proofs)
        self.lobby = Lobby(context, heartbeats)
        self.absence = AbsenceVotes(
            context, heartbeats, self.rolls, proofs, context.incarnation > 0
        )
        self.confirmation = self.absence.confirmation
        self.control = SeatControl(context, heartbeats, pilot, own_bots)
        self.catchup = CatchUp(context, proofs, lambda entry: self.rounds.objection(entry))
        self.chat = TableChat(context, name, lambda *line: self.rounds.check_chat(*line))
        self.upgrades = Upgrades(context, self.chat)
        self._name = name
        self.asked: tuple[OwnRequests, Requests] | None = None
        """None until somebody asks for something, which at most tables nobody does."""
        self.wants_rematch = False
        self.last_built: tuple[TableState, tuple[SeatInfo, ...], tuple[bytes, ...]] | None = None
        """The state that a status was last built from, and what it took from that."""
        self.roll_asked: bytes | None = None
        """The anchor of the roll that the person at this keyboard has asked for."""

    @property
    def rounds(self) -> BaseRounds[Any, Any]:
        chain = self.context.log.chain
        return self._group_rounds if chain and chain[0].state.game.drop_in else self._pair_rounds

    @cached_property
    def _pair_rounds(self) -> Rounds:
        return Rounds(self.context, self.heartbeats, self.control, self._name)

    @cached_property
    def _group_rounds(self) -> BaseRounds[Any, Any]:
        from honor_net.peer.group.rounds import GroupRounds

        return GroupRounds(self.context, self.heartbeats, self.control)

    @property
    def own_requests(self) -> "OwnRequests":
        return self._open_requests()[0]

    @property
    def requests(self) -> "Requests":
        return self._open_requests()[1]

    def _open_requests(self) -> "tuple[OwnRequests, Requests]":
        if self.asked is None:
            from honor_net.peer.own_requests import OwnRequests
            from honor_net.peer.requests import Requests

            shared = (self.context, self.heartbeats, self.upgrades)
            requests = Requests(*shared)
            self.asked = (OwnRequests(*shared, requests, self._name), requests)
        return self.asked

    def is_ordered_out(self, key: bytes) -> bool:
        """The host has removed that machine, whether or not the log shows it yet."""
        return key in self.absence.pending.ordered_out or self.context.state.is_expelled(key)

    @property
    def cannot_ask(self) -> str | None:
        """Why this machine can send no request now. It needs no seat for that."""
        if self.heartbeats.leaving:
            return "You have left this table."
        if self.context.retired_to:
            return "The room has gone on to another game."
        if self.is_ordered_out(self.context.me):
            return REMOVED
        if self.heartbeats.hearing_since is None:
            return "The connection is down. Try again when it is back."
        return None if self.catchup.caught_up else _CATCHING_UP

    @property
    def rolling(self) -> bool:
        return self.roll_asked == self.context.state.anchor

    @property
    def hindrance(self) -> str | None:
        """Why this machine may make no move now."""
        return self.cannot_sign or (_CATCHING_UP if self.unconfirmed else None)

    @property
    def cannot_sign(self) -> str | None:
        """Why this machine may sign nothing at all, not even an `Away`."""
        context = self.context
        if not context.is_member(context.me) or self.heartbeats.leaving:
            return "You have no seat at this table."
        if context.retired_to:
            return "The room has gone on to another game."
        if context.me in self.absence.pending.ordered_out:
            return REMOVED
        if self.heartbeats.hearing_since is None:
            return OFFLINE
        if self.absence.waiting and context.state.playing:
            return "The table is waiting for its players."
        if not self.heartbeats.synchronised or self.catchup.behind or not self.catchup.caught_up:
            return _CATCHING_UP
        return None

    @property
    def unconfirmed(self) -> bool:
        """We have resumed, and someone may hold entries that we lack."""
        awaited = self.confirmation.awaited
        if self.context.state.started:
            return bool(awaited)
        # The lobby has no `Away`, and frees the seats of those who stay silent.
        return any(not self.heartbeats.is_unresponsive(key) for key in awaited)
