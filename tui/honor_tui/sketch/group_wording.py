"""Plain sentences about a round in which everyone guesses. They name no key, and fit any screen."""

from collections.abc import Sequence

from honor_core.game import Seat, Skip
from honor_core.sketch.round import SECONDS_AFTER_FIRST
from honor_net.status import RoundView, SeatInfo
from honor_net.steps import Drawing
from honor_tui.kit.lines import cut
from honor_tui.sketch.wording import is_you

CLOCK_CUT = f"Clock cut to {SECONDS_AFTER_FIRST} s."
NOBODY_SCORES = "The turn is skipped, and nobody scores."
WAITING = ("Waiting for a second player", "The game goes on when someone joins or comes back.")
_LONGEST_NAME = 16


def called(seat: SeatInfo, seats: Sequence[SeatInfo]) -> str:
    return "You" if is_you(seat, seats) else cut(seat.name, _LONGEST_NAME)


def who_draws(drawer: SeatInfo, seats: Sequence[SeatInfo], *, over: bool = False) -> str:
    verb = "drew" if over else "draw" if is_you(drawer, seats) else "draws"
    return f"{called(drawer, seats)} {verb}"


def took(seconds: float) -> str:
    return f"{max(1, round(seconds))} s"


def got_it(name: str, seconds: float | None = None, points: int | None = None) -> str:
    when = "" if seconds is None else f" in {took(seconds)}"
    return f"{name} got it{when}" + ("" if points is None else f" +{points}")


def skip_notice(drawer: SeatInfo, seats: Sequence[SeatInfo], why: Skip) -> str:
    reason = {
        Skip.AWAY: "were away" if is_you(drawer, seats) else "is away",
        Skip.SILENT: "lost touch",
        Skip.BLANK: "drew nothing",
    }[why]
    return f"{called(drawer, seats)} {reason}."


def outcome(drawing: Drawing, seats: Sequence[SeatInfo]) -> str:
    result = drawing.result
    assert result
    if result.skipped:
        return f"{skip_notice(seats[drawing.drawer], seats, result.skipped)} Nobody scores."
    got, count = len(result.times), len(result.times) + len(result.missed)
    if not got:
        return "Nobody got it"
    first, millis = result.times[0]
    name = called(seats[first], seats)
    if got == 1:
        accepted = " (accepted)" * bool(result.accepted)
        return got_it(name, millis / 1000) + accepted + ", and nobody else" * (count > 1)
    how_many = "Everyone" if got == count else f"{got} of {count}"
    return f"{how_many} got it. {name} first, in {took(millis / 1000)}"


def own_points(view: RoundView, seats: Sequence[SeatInfo]) -> int | None:
    """What this machine's player gains, once they have got it."""
    return next((each.points for each in view.got if seats[each.seat].mine), None)


def own_part(view: RoundView, seats: Sequence[SeatInfo]) -> str:
    """Where someone who does not draw stands in the round. Empty while they simply guess."""
    mine: list[Seat] = [seat.seat for seat in seats if seat.mine]
    if (points := own_points(view, seats)) is not None:
        return f"You got it! +{points}"
    if not mine:
        return "You are watching."
    if not {view.drawer, *view.guessers}.intersection(mine):
        return "You guess from the next round."
    if not view.started:
        return "Get ready to guess." * view.guessing
    return "You passed, and may still guess." * (view.guessing and view.guesser in view.out)
