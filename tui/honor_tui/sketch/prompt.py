"""Text entry in the prompt row, and notices that are too long for it."""

from textual.geometry import Region

from honor_tui.kit.field import Field
from honor_tui.kit.lines import Line, shorten, wrap
from honor_tui.kit.painted import Painted
from honor_tui.kit.palette import ACCENT, STRONG
from honor_tui.kit.surface import Surface

_NARROWEST_FIELD = 12


def paint_entry(surface: Surface, label: str, field: Field, example: str, note: Line = "") -> None:
    """A row to type in: a label, the text, and a note at the right."""
    x = surface.put(0, 0, f"{label} ▸ ", ACCENT)
    end = surface.right(surface.width, 0, shorten(note, surface.width - x - _NARROWEST_FIELD - 1))
    field.paint(surface, x, 0, end - x - 1, STRONG, placeholder=example)


def paint_notice(surface: Surface, area: Region, notice: Line) -> None:
    """Use the last rows of the area. There is no frame, so that a path is easy to copy."""
    rows = wrap(notice, area.width) if notice else []
    top = area.bottom - len(rows)
    surface.clear(Region(0, top, surface.width, len(rows)))
    for y, row in enumerate(rows, top):
        surface.put(area.x, y, row)


class Notice(Painted):
    """A message that starts in the prompt row and grows upwards, in front of the canvas."""

    def __init__(self) -> None:
        super().__init__()
        self.text: Line = ""
        self.display = False
        self._prompt = Region()

    def show(self, text: Line) -> None:
        if text != self.text:
            self.text, self.display = text, bool(text)
            self.repaint()
            self.refresh(layout=True)

    def region_over(self, prompt: Region) -> Region:
        self._prompt = prompt
        height = len(wrap(self.text, prompt.width))
        return Region(0, prompt.bottom - height, prompt.right + 1, height)

    def paint(self, surface: Surface) -> None:
        area = Region(self._prompt.x, 0, self._prompt.width, surface.height)
        paint_notice(surface, area, self.text)
