"""The log of events in plain words, with each name in its seat's colour."""

import re
from collections.abc import Sequence

from textual.geometry import Region

from honor_net.status import SeatInfo
from honor_tui.kit.lines import Line, Span, spans, wrap
from honor_tui.kit.palette import PIECES, PLAIN, QUIET, Ink, Piece
from honor_tui.kit.surface import Surface

__all__ = ["badge", "paint_journal", "paint_journal_box", "piece_of", "with_names"]


def piece_of(seat: SeatInfo) -> Piece:
    return PIECES[seat.piece % len(PIECES)]


def badge(seat: SeatInfo) -> Span:
    """A seat's shape and name, in its colour."""
    piece = piece_of(seat)
    return f"{piece.shape} {seat.name}", piece.ink


def with_names(text: str, seats: Sequence[SeatInfo]) -> list[str | Span]:
    """The sentence, with the first name in it coloured."""
    inks = {seat.name: Ink(piece_of(seat).colour) for seat in seats if seat.name}
    names = "|".join(map(re.escape, sorted(inks, key=len, reverse=True)))
    found = re.search(rf"(?<!\w)(?:{names})(?!\w)", text) if inks else None
    if not found:
        return [text]
    return [text[: found.start()], (found[0], inks[found[0]]), text[found.end() :]]


def paint_journal(surface: Surface, lines: Sequence[Line]) -> None:
    """The latest lines that fit, the newest at the bottom and brightest."""
    rows: list[list[Span]] = []
    for age, line in enumerate(reversed(lines)):
        wrapped = wrap(list(spans(line, QUIET if age else PLAIN)), surface.width, indent=1)
        if rows and len(rows) + len(wrapped) > surface.height:
            # The end of a sentence makes no sense without its start.
            rows[:0] = [[]] * (surface.height - len(rows))
            break
        rows[:0] = wrapped
    for y, row in enumerate(rows[-surface.height :]):
        surface.put(0, y, row)


def paint_journal_box(
    surface: Surface, region: Region, lines: Sequence[Line], title: str = "Log (L: all)"
) -> None:
    inside = surface.box(region, title)
    margin = int(inside.width >= 30)
    area = Region(margin, 0, inside.width - 2 * margin, inside.height)
    paint_journal(inside.window(area), lines)
