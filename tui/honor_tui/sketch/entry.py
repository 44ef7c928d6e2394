"""A row to type in: a label, the text, and a note at the right."""

from honor_tui.kit.field import Field
from honor_tui.kit.lines import Line, shorten
from honor_tui.kit.palette import ACCENT, STRONG
from honor_tui.kit.surface import Surface

_NARROWEST_FIELD = 12


def paint_entry(surface: Surface, label: str, field: Field, example: str, note: Line = "") -> None:
    x = surface.put(0, 0, f"{label} ▸ ", ACCENT)
    end = surface.right(surface.width, 0, shorten(note, surface.width - x - _NARROWEST_FIELD - 1))
    field.paint(surface, x, 0, end - x - 1, STRONG, placeholder=example)
