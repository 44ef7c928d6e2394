"""The lobby's QR code, and the lines that go with it where there is little room."""

from collections.abc import Callable
from functools import partial

from textual.geometry import Region

from honor_tui.kit.lines import Line, wrap
from honor_tui.kit.palette import ACCENT, BAD, QUIET, STRONG
from honor_tui.kit.surface import Surface
from honor_tui.room.ways_in import WaysIn

LEAST_BESIDE = 35
"""The columns that the lobby's menu needs beside the code."""


def _is_only_local(link: str) -> bool:
    return link.startswith(("http://127.", "http://localhost:", "http://[::1]"))


def paint_beside_code(
    area: Surface, code: Surface, link: str, ways_in: WaysIn, copy: Callable[[str], object]
) -> Surface:
    """Paint the code and the ways in. Returns what is left of the area."""
    left = area.width - code.width
    lines: list[tuple[Line, str | None]] = [([("Phones: ", QUIET), (link, ACCENT)], link)]
    if ways_in.code:
        nearby = f"honor join {ways_in.code}"
        lines.append(([("Terminals nearby: ", QUIET), (nearby, STRONG)], nearby))
    else:
        lines += [([(way.line, STRONG)], way.line) for way in ways_in.ways[:1]]
    lines += [([(ways_in.problem, BAD)], None)] * bool(ways_in.problem)
    if _is_only_local(link):
        lines.append(([("This link works only on its own machine. See --web.", QUIET)], None))
    # Lines go above the code while they fit there, since a whole one is easier to select.
    y, above = 0, area.height - code.height
    code_top = 0
    for line, copied in lines:
        whole = wrap(line, area.width - 2)
        over_code = y == code_top and y + len(whole) <= above
        width = area.width if over_code else left
        for row in whole if over_code else wrap(line, left - 2):
            area.clear(Region(0, y, width, 1))
            area.put(1, y, row)
            if copied:
                area.spot(Region(0, y, width, 1), partial(copy, copied))
            y += 1
        code_top = y if over_code else code_top
    place = Region(left, code_top + (above - code_top) // 2, code.width, code.height)
    area.paste(*place.offset, code)
    area.spot(place, partial(copy, link))
    return area.window(Region(0, y, left, area.height - y))
