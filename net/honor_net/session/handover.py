"""Gets the end of a network game to the players who were not there for it.

A peer with a finished log sends heartbeats and entries like any other, so it hands the game over
just by staying connected. This tracks who still lacks the end, and words the advice.
"""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from honor_core.errors import Problem
from honor_core.game import Seat
from honor_net.news import Why

if TYPE_CHECKING:
    from honor_net.invite import Invite
    from honor_net.peer.peer import Peer
    from honor_net.session.driver import Driver


class Handover:
    def __init__(self, peer: "Peer", noted: Iterable[Seat] | None) -> None:
        """`noted` is who had missed the end when this machine last left the table."""
        self._peer = peer
        self._noted = None if noted is None else set(noted)
        self._served: set[bytes] = set()
        self.reopened = peer.seated and self.over
        """The game was already over when this machine opened it."""

    @property
    def over(self) -> bool:
        return self._peer.state.over

    @property
    def served(self) -> set[bytes]:
        """The other machines that have been heard to hold and save the end."""
        if not self.over:
            self._served.clear()
            return set()
        others = self._peer.others.items()
        self._served |= {key for key, other in others if other.has_our_tip and other.able}
        return self._served

    @property
    def missed(self) -> tuple[Seat, ...]:
        """The seats whose players may lack the end."""
        peer, state, served = self._peer, self._peer.state, self.served
        if not (self.over and self._peer.seated):
            return ()
        known = self._noted if self.reopened and self._noted is not None else state.away_seats
        return tuple(
            seat
            for key, member in state.members.items()
            if key != peer.key and key not in served and member.away != Why.CHEATED
            for seat in member.seats
            # After a resume, silence says nothing: they may have left with the whole game.
            if seat in known or key in peer.others or not peer.resumed
        )

    @property
    def done(self) -> bool:
        """Nobody is known to lack the end, and someone has been here for it, if anyone can be."""
        return not self.missed and bool(self.served or len(self._peer.state.members) == 1)

    async def announce(self, driver: "Driver") -> None:
        """Tell the table's listeners of each player who has the end, until the driver stops."""
        announced: set[bytes] = set()
        while await driver.until(lambda: self.served - announced):
            for key in self.served - announced:
                self._peer.notify(f"{self._peer.state.who(key)} has the finished game.")
                announced.add(key)
            driver.poke()

    def advice(self, invite: "Invite | None") -> Problem | None:
        """For someone who has opened the finished game. With no invite, its broker is gone."""
        if not (self.reopened and self.over) or self.done:
            return None
        if invite is None:
            advice = "To hand the game over, resume it with --host, or with H in Past games."
            return Problem(f"{self._who()} Its broker can't be reached.", advice, needs_shell=True)
        cause = f"{self._who()} Stay here to hand it over."
        return Problem(cause, f"They run: honor join {invite}", needs_shell=True)

    def parting(self, save: Path | None) -> str | None:
        """What to tell someone who leaves while another player may lack the end."""
        if not (self.missed and save):
            return None
        return (
            f"{self._who()}\n"
            f'To hand it over, run honor resume "{save}", or send them that file to resume.'
        )

    def _who(self) -> str:
        names = self._peer.state.names
        if missed := self.missed:
            who = " and ".join(names[seat] for seat in missed)
            return f"{who} may have missed the end of this game."
        return "This game is over, and a player who missed its end can still get it."
