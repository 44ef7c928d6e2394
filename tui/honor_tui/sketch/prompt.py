"""The prompt row, when it is more than a sentence."""

from textual.geometry import Region

from honor_tui.kit.field import Field
from honor_tui.kit.lines import Line, shorten, wrap
from honor_tui.kit.palette import ACCENT, STRONG
from honor_tui.kit.surface import Surface

_NARROWEST_FIELD = 12


def paint_entry(surface: Surface, label: str, field: Field, example: str, note: Line = "") -> None:
    """A row to type in: a label, the text, and a note at the right."""
    x = surface.put(0, 0, f"{label} ▸ ", ACCENT)
    end = surface.right(surface.width, 0, shorten(note, surface.width - x - _NARROWEST_FIELD - 1))
    field.paint(surface, x, 0, end - x - 1, STRONG, placeholder=example)


def paint_notice(surface: Surface, area: Region, notice: Line) -> None:
    """As many rows as it takes, up from the foot of the area. No frame: a path gets selected."""
    rows = wrap(notice, area.width) if notice else []
    top = area.bottom - len(rows)
    surface.clear(Region(0, top, surface.width, len(rows)))
    for y, row in enumerate(rows, top):
        surface.put(area.x, y, row)
