"""How a round is put into words."""

from collections.abc import Sequence

from honor_core.sketch.hints import HIDDEN
from honor_core.sketch.record import Ending, Record
from honor_net.status import SeatInfo
from honor_tui.kit.lines import Line, Span, glyphs, width_of
from honor_tui.kit.palette import ACCENT, BAD, GOOD, QUIET, STRONG


def is_you(seat: SeatInfo, seats: Sequence[SeatInfo]) -> bool:
    """At a shared keyboard nobody is "you"."""
    return seat.mine and sum(other.mine for other in seats) == 1


def pairing(drawer: SeatInfo, guesser: SeatInfo, seats: Sequence[SeatInfo]) -> str:
    if is_you(drawer, seats):
        return f"You draw for {guesser.name}"
    if is_you(guesser, seats):
        return f"{drawer.name} draws, you guess"
    return f"{drawer.name} draws for {guesser.name}"


def outcome(record: Record, guesser: str) -> str:
    return {
        Ending.GUESSED: f"{guesser} got it in {max(1, round(record.seconds))} s",
        Ending.BLANK: f"Too little ink: {guesser} won the round",
        Ending.TIME: f"{guesser} didn't get it",
        Ending.GAVE_UP: f"{guesser} gave up",
    }[record.ending]


def tick(record: Record) -> Span:
    return ("✓", GOOD) if record.won else ("✗", BAD)


def spelt(word: str, width: int) -> str:
    """In capitals, with the letters spaced out if that fits."""
    spaced = " ".join(filter(None, glyphs(word.upper())))
    return spaced if width_of(spaced) <= width else word.upper()


def word_line(label: str, word: str, width: int) -> Line:
    return [(f"{label}  ", QUIET), (spelt(word, width - len(label) - 2), ACCENT)]


def hint_line(hint: str, width: int) -> Line:
    """The blanks, with the length of each word after them."""
    if not hint:
        return [("No hints in this game", QUIET)]
    lengths = ", ".join(str(sum(map(bool, glyphs(part)))) for part in hint.split())
    blanks = spelt(hint, width - len(lengths) - 4)
    letters = [(glyph, STRONG if glyph == HIDDEN else ACCENT) for glyph in glyphs(blanks)]
    return [*letters, (f"  ({lengths})", QUIET)]
