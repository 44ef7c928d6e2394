"""Gets the end of a network game to the players who were not there for it.

A peer with a finished log beats and answers like any other, so handing over is only being at the
table. This keeps track of who it is for, and says so.
"""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from honor_core.game import Over, Seat
from honor_net.log.state import TableState
from honor_net.updates import Noticed
from honor_net.wire.entries import Why

if TYPE_CHECKING:
    from honor_net.invite import Invite
    from honor_net.peer.peer import Peer
    from honor_net.session.driver import Driver

SECOND_ENDING = (
    "If the others finished without you, going on plays a second ending.\n"
    "Any of them can hand over the real one, by resuming the game or by sending you their save."
)


def away_seats(state: TableState) -> tuple[Seat, ...]:
    away = (m for m in state.members.values() if m.away not in (None, Why.CHEATED))
    return tuple(seat for member in away for seat in member.seats)


class Handover:
    def __init__(self, peer: "Peer", noted: Iterable[Seat] | None) -> None:
        """`noted` is who had missed the end when this machine last left the table."""
        self._peer = peer
        self._noted = None if noted is None else set(noted)
        self._served: set[bytes] = set()
        self.reopened = peer.seated and self.over
        """The game was already over when this machine sat down."""

    @property
    def over(self) -> bool:
        return isinstance(self._peer.context.state.need, Over)

    @property
    def served(self) -> set[bytes]:
        """The other machines that have been heard to hold and save the end."""
        if not self.over:
            self._served.clear()
            return set()
        tip, beats = self._peer.context.log.tip.entry.hash, self._peer.heartbeats.beats
        self._served |= {key for key, beat in beats.items() if beat.tip == tip and beat.able}
        return self._served

    @property
    def missed(self) -> tuple[Seat, ...]:
        """The seats whose players may lack the end."""
        context, state, served = self._peer.context, self._peer.context.state, self.served
        if not (self.over and self._peer.seated):
            return ()
        known = self._noted if self.reopened and self._noted is not None else away_seats(state)
        return tuple(
            seat
            for key, member in state.members.items()
            if key != context.me and key not in served and member.away != Why.CHEATED
            for seat in member.seats
            # After a resume, silence says nothing: they may have gone home with the whole game.
            if seat in known or key in self._peer.heartbeats.beats or not context.sitting
        )

    @property
    def done(self) -> bool:
        """Nobody is known to lack the end, and someone has been here for it, if anyone can be."""
        return not self.missed and bool(self.served or len(self._peer.context.state.members) == 1)

    async def announce(self, driver: "Driver") -> None:
        """Tell the table's listeners of each player who has the end, until the driver stops."""
        context = self._peer.context
        told: set[bytes] = set()
        while await driver.until(lambda: self.served - told):
            for key in self.served - told:
                context.updates.append(Noticed(f"{context.state.who(key)} has the finished game."))
                told.add(key)
            driver.poke()

    def advice(self, invite: "Invite | None") -> str | None:
        """For someone who has opened the finished game. With no invite, its broker is gone."""
        if not (self.reopened and self.over) or self.done:
            return None
        if invite is None:
            return (
                f"{self._who()} Its broker can't be reached.\n"
                "To hand the game over, resume it with --host, or with H in Past games."
            )
        return f"{self._who()} Stay here to hand it over.\nThey run: honor join {invite}"

    def parting(self, save: Path | None) -> str | None:
        if not (self.missed and save):
            return None
        return (
            f"{self._who()}\n"
            f'To hand it over, run honor resume "{save}", or send them that file to resume.'
        )

    def _who(self) -> str:
        names = self._peer.context.state.names
        if missed := self.missed:
            who = " and ".join(names[seat] for seat in missed)
            return f"{who} may have missed the end of this game."
        return "This game is over, and a player who missed its end can still get it."
