"""The log of events in plain words, with each name in its seat's colour."""

import re
from collections.abc import Sequence
from dataclasses import replace

from textual.geometry import Region

from honor_net.opponents import Opponent, ScreenNames, opponent_at
from honor_net.status import Presence, SeatInfo
from honor_tui.kit.lines import Line, Span, cut, spans, width_of, wrap_within
from honor_tui.kit.palette import ALL_PIECES, PLAIN, QUIET, Ink, Piece
from honor_tui.kit.surface import Surface

__all__ = [
    "badge",
    "paint_journal",
    "paint_journal_box",
    "piece_of",
    "portrait",
    "seat_label",
    "with_names",
]


_WITH_FACE = len("[o_o] Widget (medium)")


def piece_of(seat: SeatInfo) -> Piece:
    return ALL_PIECES[seat.piece % len(ALL_PIECES)]


def badge(seat: SeatInfo, width: int | None = None) -> Span:
    """A seat's shape and name, in its colour, with a bot's level.

    Given a `width`, it is made to fit, as in `seat_label`.
    """
    piece = piece_of(seat)
    if width is not None:
        if opponent_at(seat) and width < width_of(f"● {seat.name}·m"):
            # The shape goes before any of a bot's name does.
            return seat_label(seat, width), piece.ink
        return f"{piece.shape} {seat_label(seat, width - 2)}", piece.ink
    opponent = opponent_at(seat)
    return f"{piece.shape} {seat.name}{f' ({opponent.level})' if opponent else ''}", piece.ink


def portrait(seat: SeatInfo) -> Span:
    """The `badge` with a bot's face, where there is room for anything."""
    return badge(seat, _WITH_FACE + 2 + width_of(seat.name))


def seat_label(seat: SeatInfo, width: int) -> str:
    """The name, with as much of a bot's face and level as fits. The level is the last to go.

    The form depends only on the width, so that a list of bots is all of one form.
    """
    if not (opponent := opponent_at(seat)):
        return cut(seat.name, width)
    name, level = seat.name, opponent.level
    forms = (
        (_WITH_FACE, f"{opponent.face} {name} ({level})"),
        (_WITH_FACE - len("[o_o] "), f"{name} ({level})"),
        (_WITH_FACE - len("[o_o] ()"), f"{name}·{level}"),
    )
    fitting = (text for least, text in forms if max(least, width_of(text)) <= width)
    return next(fitting, f"{name[: max(1, width - 2)].rstrip()}·{level[0]}")


def as_named(seats: Sequence[SeatInfo], names: Sequence[str]) -> tuple[SeatInfo, ...]:
    """The seats at an earlier time, when they had these names. Some may have changed hands.

    Seats that were added since are left out.
    """
    if not 0 < len(names) <= len(seats):
        return tuple(seats)
    opponents = names.opponents if isinstance(names, ScreenNames) else {}
    return tuple(
        _as_it_was(seat, name, opponents.get(seat.seat))
        for seat, name in zip(seats, names, strict=False)
    )


def _as_it_was(seat: SeatInfo, name: str, opponent: Opponent | None) -> SeatInfo:
    if seat.name == name and opponent_at(seat) == opponent:
        return seat
    if opponent:
        return replace(seat, name=name, kind=opponent.level, presence=Presence.BOT, mine=False)
    return replace(seat, name=name, presence=Presence.HERE, mine=False)


def with_names(text: str, seats: Sequence[SeatInfo]) -> list[str | Span]:
    """The sentence, with the first name in it coloured."""
    inks = {seat.name: Ink(piece_of(seat).colour) for seat in seats if seat.name}
    names = "|".join(map(re.escape, sorted(inks, key=len, reverse=True)))
    found = re.search(rf"(?<!\w)(?:{names})(?!\w)", text) if inks else None
    if not found:
        return [text]
    return [text[: found.start()], (found[0], inks[found[0]]), text[found.end() :]]


def paint_journal(surface: Surface, lines: Sequence[Line]) -> None:
    """The latest lines, the newest last and brightest. One that doesn't fit loses its end."""
    rows: list[list[Span]] = []
    for age, line in enumerate(reversed(lines)):
        if (room := surface.height - len(rows)) <= 0:
            break
        rows[:0] = wrap_within(list(spans(line, QUIET if age else PLAIN)), surface.width, room, 1)
    for y, row in enumerate(rows):
        surface.put(0, y, row)


def paint_journal_box(
    surface: Surface, region: Region, lines: Sequence[Line], title: str = "Log (L: all)"
) -> None:
    paint_journal(text_area(surface.box(region, title)), lines)


def text_area(inside: Surface) -> Surface:
    """The inside of a box, less a margin if it is wide enough to spare one."""
    margin = int(inside.width >= 30)
    return inside.window(Region(margin, 0, inside.width - 2 * margin, inside.height))
