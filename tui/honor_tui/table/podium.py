"""The first three places of a game with points. Those who tie share a step."""

from collections.abc import Sequence

from textual.geometry import Region

from honor_core.sketch.scoring import places
from honor_net.status import SeatInfo
from honor_tui.kit.journal import badge, piece_of
from honor_tui.kit.lines import Span, width_of
from honor_tui.kit.look import Look
from honor_tui.kit.palette import PAPER, QUIET, Colour, Ink
from honor_tui.kit.pixmap import Pixmap
from honor_tui.kit.surface import Surface

PODIUM_ROWS = 7
"""Its height at the smallest scale. It makes do with one less."""

_MEDALS = {
    1: ("1st", Colour("#ffc857", "#946000", 11, 3)),
    2: ("2nd", Colour("#c3cad9", "#5f6675", 7, 8)),
    3: ("3rd", Colour("#cf8b52", "#8a4b22", 3, 1)),
}
_CHEERING = ("#.###.#", "#.###.#", "#..#..#", ".#####.", "..###..", "..#.#..")
_STANDING = ("..###..", "..###..", "...#...", ".#####.", "..###..", "..#.#..")
_SMALL = {
    True: (".#.#.#.", "..###..", "...#...", "..#.#.."),
    False: ("...#...", ".#####.", "...#...", "..#.#.."),
}
_NARROWEST_NAME = 8


def paint_podium(
    surface: Surface, seats: Sequence[SeatInfo], scores: Sequence[int], look: Look
) -> None:
    place_of = places(scores)
    steps = {
        place: [seat for seat in seats if place_of[seat.seat] == place]
        for place in (2, 1, 3)
        if place in place_of
    }
    scale = max(1, surface.height // PODIUM_ROWS)
    widths = _widths([len(sharing) for sharing in steps.values()], surface.width - 2, scale)
    left = (surface.width - sum(widths)) // 2
    for (place, sharing), width in zip(steps.items(), widths, strict=True):
        step = surface.window(Region(left, 0, width, surface.height))
        left += width
        top = step.height - (4 - place) * scale
        _paint_step(step, top, place, scores[sharing[0].seat])
        rows = min(3 * scale if look.pixels else 3, surface.height - 3 * scale - 1)
        _paint_figures(step.window(Region(0, top - rows, width, rows)), sharing, place == 1, look)
        step.centre(top - rows - 1, [" ", *_names(sharing, width - 2), " "])


def _widths(counts: Sequence[int], room: int, scale: int) -> list[int]:
    """A shared step is wider, as far as the others leave room."""
    single = min(room // len(counts), 16 + 8 * scale)
    extra = sum(counts) - len(counts)
    each = min(10 + 6 * scale, (room - single * len(counts)) / max(1, extra))
    return [single + int(each * (count - 1)) for count in counts]


def _paint_step(step: Surface, top: int, place: int, score: int) -> None:
    label, colour = _MEDALS[place]
    ink = Ink(colour, PAPER, bold=True, reverse=True)
    step.fill(Region(0, top, step.width, step.height - top), " ", ink)
    step.centre((top + step.height - 1) // 2, f"{label}  {score} points", ink)


def _paint_figures(area: Surface, seats: Sequence[SeatInfo], won: bool, look: Look) -> None:
    scale = max(1, area.height // 3) if look.pixels else 1
    across = 7 * scale if look.pixels else 3
    shown = seats[: max(1, area.width // (across + scale))]
    pitch = min(across + 3 * scale, area.width // len(shown))
    span = pitch * (len(shown) - 1) + across
    left = (area.width - span) // 2
    area.fill(Region(left - 1, 0, span + 2, area.height))
    for index, seat in enumerate(shown):
        piece, x = piece_of(seat), left + index * pitch
        if not look.pixels:
            head = f"\\{piece.shape}/" if won else f" {piece.shape} "
            body, legs = " | " if won else "/|\\", "/ \\"
            rows = [head, body, legs] if area.height > 2 else [head, legs if won else body]
            area.art(x, area.height - len(rows), rows, piece.ink)
            continue
        sprite = _SMALL[won] if area.height < 3 else _CHEERING if won else _STANDING
        figure = Pixmap(len(sprite[0]) * scale, len(sprite) * scale, scale)
        figure.sprite(0, 0, sprite, {"#": piece.colour})
        figure.paint(area, x, area.height - len(sprite) * scale // 2)


def _names(seats: Sequence[SeatInfo], width: int) -> list[Span]:
    """As many as fit, and a count of the rest."""
    for count in range(len(seats), 0, -1):
        rest = [(f" and {len(seats) - count} more", QUIET)] if count < len(seats) else []
        badges = [badge(seat) for seat in seats[:count]]
        room = width - width_of(rest) - 2 * (count - 1)
        if (fits := width_of(badges) <= room) or room // count >= _NARROWEST_NAME:
            break
    each = width if fits else room // count
    line = [span for one in seats[:count] for span in (("  ", QUIET), badge(one, each))]
    return [*line[1:], *rest]
