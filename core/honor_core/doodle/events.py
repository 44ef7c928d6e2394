"""What happens in a game of Doodle, and the words for it."""

from collections.abc import Sequence

from honor_core.frozen import frozen
from honor_core.game import Event, Seat, Skip

__all__ = ["Drew", "GotIt", "LapBegan", "Skipped", "Won", "describe"]


@frozen
class GotIt:
    seat: Seat
    millis: int
    points: int
    accepted: bool


@frozen
class Drew:
    drawer: Seat
    word: str
    got_it: int
    guessers: int
    points: int


@frozen
class Skipped:
    drawer: Seat
    why: Skip
    word: str


@frozen
class LapBegan:
    lap: int
    laps: int


@frozen
class Won:
    seats: tuple[Seat, ...]
    points: int


_SKIPS = {Skip.AWAY: "is away", Skip.SILENT: "went silent", Skip.BLANK: "drew nothing"}


def describe(event: Event, names: Sequence[str]) -> str | None:
    match event:
        case GotIt(seat, millis, points, accepted):
            how = ", with a guess that the drawer accepted" * accepted
            return f"{names[seat]} got it in {round(millis / 1000)} s{how}: +{points}."
        case Drew(drawer, word, 0, _, _):
            return f'{names[drawer]} drew "{word}", and nobody got it.'
        case Drew(drawer, word, got_it, guessers, points):
            return f'{names[drawer]} drew "{word}", and {got_it} of {guessers} got it: +{points}.'
        case Skipped(drawer, why, word):
            told = f' The word was "{word}".' if word else ""
            return f"{names[drawer]} {_SKIPS[why]}, and is skipped.{told}"
        case LapBegan(lap, laps):
            return f"Lap {lap} of {laps}."
        case Won((seat,), points):
            return f"{names[seat]} wins with {points} points."
        case Won((*others, last), points):
            tied = ", ".join(names[seat] for seat in others)
            return f"{tied} and {names[last]} share the win, with {points} points each."
    return None
