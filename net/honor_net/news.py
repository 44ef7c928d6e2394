"""Changes to a table that its log records, and the words for them.

Each has a `headline` of one sentence. Its `str` adds the consequence, if there is one.
"""

from collections.abc import Iterable
from enum import StrEnum

from honor_core.frozen import frozen
from honor_core.game import Seat

__all__ = [
    "CameBack",
    "Change",
    "EndedEarly",
    "GaveUpSeat",
    "Paused",
    "RoundRestarted",
    "TookSeat",
    "Unpaused",
    "Upgraded",
    "WentAway",
    "Why",
]

AFRESH = "The drawing starts afresh."


class Why(StrEnum):
    """Why a player was marked away."""

    LEFT = "left"
    SILENT = "silent"
    WITHHELD = "withheld"
    CHEATED = "cheated"
    REMOVED = "removed"


_WENT = {
    Why.LEFT: "left the table",
    Why.SILENT: "lost touch with the table",
    Why.WITHHELD: "did not send their part of a roll",
    Why.REMOVED: "was removed by the host",
}


@frozen
class WentAway:
    name: str
    why: Why
    had_seats: bool
    charge: str | None = None
    """What the proof against a cheat shows."""
    stalled: bool = False
    """What they withheld was the entry for someone's request."""
    stand_in: bool = True
    """A bot takes over any seats that they had."""

    @property
    def headline(self) -> str:
        if self.stalled:
            return f"{self.name} held up a request to the table."
        return f"{self.name} {_WENT.get(self.why) or f'cheated: {self.charge}'}."

    def __str__(self) -> str:
        bot = " A bot has the seat." if self.why == Why.REMOVED else " A bot plays for them."
        return self.headline + bot * (self.had_seats and self.stand_in)


@frozen
class CameBack:
    name: str

    @property
    def headline(self) -> str:
        return f"{self.name} came back."

    def __str__(self) -> str:
        return self.headline


@frozen
class RoundRestarted:
    reporter: str | None = None
    """The drawer who reported a dropped connection. None if a player came or went."""

    @property
    def headline(self) -> str:
        return f"{self.reporter} reported a dropped connection." if self.reporter else AFRESH

    def __str__(self) -> str:
        return f"{self.headline} {AFRESH}" if self.reporter else AFRESH


@frozen
class Upgraded:
    features: str
    """What the table has begun to use, in words."""

    @property
    def headline(self) -> str:
        return f"The table now uses {self.features}."

    def __str__(self) -> str:
        return self.headline


@frozen
class Paused:
    name: str

    @property
    def headline(self) -> str:
        return f"{self.name} paused the game."

    def __str__(self) -> str:
        return self.headline


@frozen
class Unpaused:
    name: str
    overruled: str | None = None
    """Whose pause the host ended."""

    @property
    def headline(self) -> str:
        whose = f"{self.overruled}'s" if self.overruled else "the"
        return f"{self.name} ended {whose} pause."

    def __str__(self) -> str:
        return self.headline


@frozen
class GaveUpSeat:
    name: str
    seats: tuple[Seat, ...]
    bots: str
    """The names that those seats have from now on. Empty if no bot takes them."""

    @property
    def headline(self) -> str:
        return f"{self.name} gave up their seat{'s' * (len(self.seats) > 1)}."

    def __str__(self) -> str:
        bots = "Bots play" if len(self.seats) > 1 else "A bot plays"
        return f"{self.headline} {bots} on as {self.bots}." if self.bots else self.headline


@frozen
class TookSeat:
    name: str
    seat: Seat
    replaced: str
    """The name that the seat had. Empty if it was added for them."""

    @property
    def headline(self) -> str:
        if not self.replaced:
            return f"{self.name} joined the game."
        return f"{self.name} took over {self.replaced}'s seat."

    def __str__(self) -> str:
        return self.headline


@frozen
class EndedEarly:
    player: str | None = None
    """The last player left in a game that needs two. None if it was the host."""

    @property
    def by(self) -> str:
        return self.player or "the host"

    @property
    def clause(self) -> str:
        return f"{self.player or 'The host'} ended the game"

    @property
    def headline(self) -> str:
        return f"{self.clause}."

    def __str__(self) -> str:
        return f"{self.headline} Nobody wins."


Change = (
    WentAway
    | CameBack
    | RoundRestarted
    | Upgraded
    | Paused
    | Unpaused
    | GaveUpSeat
    | TookSeat
    | EndedEarly
)


def changed_hands(changes: Iterable[Change]) -> tuple[Seat, ...]:
    """The seats that have a new player, or have gone back to a bot."""
    seats: list[Seat] = []
    for change in changes:
        if isinstance(change, TookSeat):
            seats.append(change.seat)
        elif isinstance(change, GaveUpSeat):
            seats += change.seats
    return tuple(seats)
