"""The end screen's panel for a game with points: everyone's score, round by round."""

from collections.abc import Sequence

from textual.geometry import Region

from honor_core.sketch.scoring import places
from honor_net.reviewing import Round
from honor_net.status import SeatInfo
from honor_tui.kit.journal import piece_of, seat_label
from honor_tui.kit.landscape import panel
from honor_tui.kit.palette import ACCENT, PLAIN, QUIET, STRONG, Ink
from honor_tui.kit.scoreboard import paint_scoreboard
from honor_tui.kit.surface import Surface

_NARROWEST_NAME = 13


def paint_rounds(
    surface: Surface, seats: Sequence[SeatInfo], rounds: Sequence[Round], chosen: int
) -> None:
    """A table, with the round of index `chosen` in view. Many seats get that round alone."""
    if not rounds:
        _paint_one(panel(surface, surface.region, "Points"), seats, (0,) * len(seats), ())
        return
    shown = rounds[chosen]
    which = f"round {shown.turn} of {rounds[-1].turn}" + f": “{shown.word}”" * bool(shown.word)
    inside = panel(surface, surface.region, f"Points after {which}")
    if len(seats) < inside.height:
        _paint_table(inside, seats, rounds, chosen)
    else:
        _paint_one(inside, seats, shown.scores, shown.points if shown is not rounds[-1] else ())


def _paint_one(
    inside: Surface, seats: Sequence[SeatInfo], scores: Sequence[int], gained: Sequence[int]
) -> None:
    rows = len(scores) if len(scores) <= inside.height else -(-len(scores) // 2)
    paint_scoreboard(inside.window(inside.middle(inside.width - 2, rows)), seats, scores, gained)


def _paint_table(
    inside: Surface, seats: Sequence[SeatInfo], rounds: Sequence[Round], chosen: int
) -> None:
    place_of = places(rounds[-1].scores)
    order = sorted(range(len(seats)), key=place_of.__getitem__)
    pitch = 1 + (2 * len(seats) + 2 < inside.height)
    area = inside.window(inside.middle(inside.width - 2, pitch * len(seats) + 1))
    column = 1 + max(3, len(str(max(rounds[-1].scores))))
    count = min(len(rounds), (area.width - _NARROWEST_NAME) // column)
    column = min(column + 4, max(column, (area.width - 22) // count))
    left, first = area.width - count * column, max(0, min(chosen - count // 2, len(rounds) - count))
    area.put(0, 0, "Round", QUIET)
    for row, seat in enumerate(order, 1):
        piece, place = piece_of(seats[seat]), place_of[seat]
        text = seat_label(seats[seat], left - len(f"{len(seats)} ● "))
        name = (text, Ink(piece.colour, bold=True, underline=seats[seat].mine))
        label = [(f"{place} ", STRONG if place == 1 else QUIET), (f"{piece.shape} ", piece.ink)]
        area.put(0, row * pitch, [*label, name], width=left)
    for index, each in enumerate(rounds[first : first + count], first):
        cells = area.window(Region(left + (index - first) * column, 0, column, area.height))
        cells.right(column, 0, str(each.turn), Ink(reverse=True) if index == chosen else QUIET)
        for row, seat in enumerate(order, 1):
            leads = 0 < each.scores[seat] == max(each.scores)
            ink = ACCENT if leads else PLAIN if each.points[seat] else QUIET
            cells.right(column, row * pitch, str(each.scores[seat]), ink)
