"""What a drawer notes of its round as it goes, so that a peer that is resumed can play on.

An event is stored before anything that follows from it is sent. Otherwise the final entry might
leave out a guess that had been answered, which the table would take for cheating.
"""

from typing import Any, Protocol

import msgspec

from honor_core.game import Seat


class _Event(msgspec.Struct, frozen=True, tag=str.lower, omit_defaults=True):
    pass


class Began(_Event, frozen=True):
    round: bytes
    secret: dict[str, Any]
    """The fields of a `SecretWord`."""
    script: bytes = b""
    """The packed marks that a bot is to draw."""


class Clocked(_Event, frozen=True):
    """The round's clock began to run, or stopped, at that time on the peer's own."""

    now: float
    stopped: bool


class Drew(_Event, frozen=True):
    marks: bytes


class Done(_Event, frozen=True):
    done: bool


class Guessed(_Event, frozen=True):
    seat: Seat
    text: str
    message: bytes = b""
    """The guesser's own, if the guess came in one."""
    salt: bytes = b""


class BotGuessed(_Event, frozen=True):
    seat: Seat
    text: str
    close: bool


class GuessedAlong(_Event, frozen=True):
    key: bytes
    name: str
    text: str
    watching: tuple[str, ...]


class Accepted(_Event, frozen=True):
    seat: Seat
    text: str


class Passed(_Event, frozen=True):
    seat: Seat


class Expected(_Event, frozen=True):
    counted: frozenset[Seat]
    sitting_out: frozenset[Seat]


Event = (
    Began
    | Clocked
    | Drew
    | Done
    | Guessed
    | BotGuessed
    | GuessedAlong
    | Accepted
    | Passed
    | Expected
)
Timed = tuple[float, Event]
"""With the seconds for which the round had run."""


class RoundJournal(Protocol):
    """It holds one round, whole or not at all, and raises nothing."""

    def read(self) -> list[Timed]: ...

    def add(self, seconds: float, event: Event) -> None:
        """`Began` takes the place of whatever it held."""

    def clear(self) -> None: ...


def seconds_run(events: list[Timed], now: float) -> float:
    """By now, if nobody has paused the game or ended a pause since the last of them."""
    seconds, last = next((at, e) for at, e in reversed(events) if isinstance(e, Clocked))
    return seconds if last.stopped else seconds + now - last.now
