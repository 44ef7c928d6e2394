"""The top of a room's lobby: the code in large digits, and the lines that friends type."""

from collections.abc import Callable, Sequence
from functools import partial

from textual.geometry import Region

from honor_core.frozen import frozen
from honor_tui.kit.lettering import lettering_height, paint_lettering
from honor_tui.kit.lines import Line, width_of, wrap
from honor_tui.kit.look import Look
from honor_tui.kit.palette import ACCENT, BAD, GOLD, QUIET, RED, STRONG
from honor_tui.kit.surface import Surface

_CODE_WIDTHS = (22, 40, 60)


@frozen
class Way:
    caption: Line
    line: str


@frozen
class WaysIn:
    code: str | None
    ways: Sequence[Way]
    warning: str
    """Who the invite does not work for."""
    problem: str
    """Why the code does not work."""


_Rows = list[tuple[Line, str | None]]
"""Each row, and what a click on it copies."""


def paint_ways_in(
    area: Surface, ways_in: WaysIn, scale: int, look: Look, copy: Callable[[str], object]
) -> int:
    """Returns the next free row. A line that wraps has whole rows, so that it can be selected."""
    top, below = 0, list(ways_in.ways)
    if code := ways_in.code:
        left, top = _CODE_WIDTHS[scale - 1], lettering_height(scale)
        beside = [way for way in below if width_of(way.line) <= area.width - left]
        below = [way for way in below if way not in beside]
        nearby = [("Friends nearby type  ", QUIET), ("honor join ", STRONG), (code, ACCENT)]
        rows: _Rows = [(nearby, f"honor join {code}")]
        for way in beside:
            gap = scale > 1 or len(ways_in.ways) == 1
            rows += [*[("", None)] * gap, (way.caption, None), ([(way.line, ACCENT)], way.line)]
        width = min(area.width, left + max(width_of(row) for row, _ in rows))
        # The smallest digits have a blank row of their own above them.
        margin = int(scale > 1 or look.ascii)
        top = max(top + margin, len(rows) + 1)
        band = area.window(Region((area.width - width) // 2, 0, width, top))
        area.clear(Region((area.width - width) // 2 - 2, 0, width + 4, top))
        digits = band.window(Region(0, margin, left - 1, top))
        paint_lettering(digits, 0, code, scale, look, GOLD, RED)
        for y, (row, copied) in enumerate(rows, (top - len(rows) + 1) // 2):
            band.put(left, y, row)
            if copied:
                band.spot(Region(left, y, width - left, 1), partial(copy, copied))
    rows = [("", None)] * (not code and len(below) == 1)
    for way in below:
        rows += [(way.caption, None), *((r, way.line) for r in wrap(way.line, area.width, ACCENT))]
    for text, ink in ((ways_in.warning * (not code), QUIET), (ways_in.problem, BAD)):
        rows += [(row, None) for row in wrap(text, area.width, ink) if text]
    for y, (row, copied) in enumerate(rows, top):
        if width := width_of(row):
            area.clear(Region((area.width - width) // 2 - 2, y, width + 4, 1))
            area.centre(y, row)
        if copied:
            area.spot(Region(0, y, area.width, 1), partial(copy, copied))
    return top + len(rows) + (scale > 1 or not code)
