"""How a round is put into words."""

from collections.abc import Sequence

from honor_core.sketch.marks import MAX_POINTS
from honor_core.sketch.record import Ending, Record
from honor_net.status import SeatInfo
from honor_tui.kit.lines import Span, cut
from honor_tui.kit.palette import BAD, GOOD

PICTURE_FULL = f"This picture has all the {MAX_POINTS:,} points that one can hold."


def is_you(seat: SeatInfo, seats: Sequence[SeatInfo]) -> bool:
    """At a shared keyboard nobody is "you"."""
    return seat.mine and sum(other.mine for other in seats) == 1


def pairing(
    drawer: SeatInfo, guesser: SeatInfo, seats: Sequence[SeatInfo], past: bool = False
) -> str:
    if past:
        you = [is_you(seat, seats) for seat in (drawer, guesser)]
        return f"{'You' if you[0] else drawer.name} drew for {'you' if you[1] else guesser.name}"
    if is_you(drawer, seats):
        return f"You draw for {guesser.name}"
    if is_you(guesser, seats):
        return f"{drawer.name} draws, you guess"
    return f"{drawer.name} draws for {guesser.name}"


def outcome(record: Record, guesser: str) -> str:
    accepted = "".join(f", with “{cut(g.text, 12)}” accepted" for g in record.guesses if g.accepted)
    return {
        Ending.GUESSED: f"{guesser} got it in {max(1, round(record.seconds))} s{accepted}",
        Ending.BLANK: f"Too little ink: {guesser} won the round",
        Ending.TIME: f"{guesser} didn't get it",
        Ending.GAVE_UP: f"{guesser} gave up",
    }[record.ending]


def tick(record: Record) -> Span:
    return ("✓", GOOD) if record.won else ("✗", BAD)
