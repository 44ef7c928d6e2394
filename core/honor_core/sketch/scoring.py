"""The points for a round in which several people guess."""

from collections.abc import Iterable, Sequence

from honor_core.game import GroupResult, Seat, Skip
from honor_core.sketch.record import Ending, Record, Verdict

__all__ = ["drawer_points", "guesser_points", "places", "points_of", "result_of"]

FOR_GETTING_IT = 50
FOR_SPEED = 100
FOR_BEING_FIRST = 25
MOST_POINTS = FOR_GETTING_IT + FOR_SPEED + FOR_BEING_FIRST


def guesser_points(millis: int, seconds: int, *, first: bool) -> int:
    """For a right guess `millis` into a round whose timer is `seconds`."""
    whole = 1000 * seconds
    return FOR_GETTING_IT + FOR_SPEED * max(0, whole - millis) // whole + FOR_BEING_FIRST * first


def drawer_points(guessers: Sequence[int]) -> int:
    """From the points of each guesser who was present, with 0 for a miss.

    A lone guesser counts half, or two players would always tie.
    """
    return sum(guessers) // max(2, len(guessers))


def points_of(result: GroupResult, drawer: Seat, seconds: int) -> dict[Seat, int]:
    """What the drawer and each guesser who was present gain."""
    points = {
        seat: guesser_points(millis, seconds, first=place == 0)
        for place, (seat, millis) in enumerate(result.times)
    } | dict.fromkeys(result.missed, 0)
    return points | {drawer: drawer_points(list(points.values()))}


def result_of(record: Record, present: Iterable[Seat]) -> GroupResult:
    """What the rules are told of a finished round, whose right guesses are in order of time."""
    if record.ending is Ending.BLANK:
        return GroupResult(record.word, skipped=Skip.BLANK)
    right = {g.seat: g for g in record.guesses if g.verdict is Verdict.RIGHT and g.seat is not None}
    return GroupResult(
        record.word,
        times=tuple((seat, guess.millis) for seat, guess in right.items()),
        missed=tuple(seat for seat in present if seat not in right),
        accepted=tuple(seat for seat, guess in right.items() if guess.accepted),
    )


def places(scores: Sequence[int]) -> tuple[int, ...]:
    """Each seat's place, from 1. Equal scores share one, and the next is left out: 1, 1, 3."""
    return tuple(1 + sum(other > score for other in scores) for score in scores)
