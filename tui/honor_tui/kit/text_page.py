"""Pages of text that scroll: the help, the rules and the whole log."""

from collections.abc import Sequence

from textual.geometry import Region

from honor_tui.kit.keys import Key
from honor_tui.kit.landscape import paint_landscape
from honor_tui.kit.lines import Line, width_of, wrap
from honor_tui.kit.page import Page, Section
from honor_tui.kit.palette import ACCENT, BLUE, FRAME, QUIET, Ink
from honor_tui.kit.surface import Surface

HEADING = Ink(BLUE, bold=True)
_COLUMN = 74
_GUTTER = 6


def section_rows(sections: Sequence[Section], width: int) -> list[Line]:
    rows: list[Line] = []
    for heading, text in sections:
        rows.append([(heading, HEADING)])
        for paragraph in text.split("\n"):
            rows += wrap(paragraph, width)
        rows.append("")
    return rows[:-1]


class TextPage(Page):
    """Override `rows`. On a wide terminal they flow into two columns if then they all fit."""

    def __init__(self) -> None:
        super().__init__()
        self.top = 0
        self._room = 1

    def rows(self, width: int) -> Sequence[Line]:
        raise NotImplementedError

    def keys(self) -> Sequence[Key]:
        return [
            Key("enter", "close", self.back),
            Key("up down", "scroll", self._scroll, named=True),
            Key(
                "pageup pagedown space home end", "page", self._scroll, "", "PgUp/PgDn", named=True
            ),
        ]

    def _scroll(self, key: str) -> None:
        pages = {"pageup": -1, "home": -(10**6), "end": 10**6}.get(key, 1)
        self.top += {"up": -1, "down": 1}.get(key, pages * (self._room - 1))

    def on_mouse_scroll_down(self) -> None:
        self.top += 3
        self.repaint()

    def on_mouse_scroll_up(self) -> None:
        self.top -= 3
        self.repaint()

    def paint(self, surface: Surface) -> None:
        paint_landscape(surface, self.look)
        self._room = room = surface.height - 2
        narrow = min(_COLUMN, (surface.width - 2 * _GUTTER) // 2)
        if narrow >= 50 and room < len(rows := self.rows(narrow)) < 2 * room:
            half = (len(rows) + 1) // 2
            split = next((y for y in range(half, room + 1) if not rows[y]), room)
            columns = [rows[:split], rows[split + (not rows[split]) :]]
            inside = self._sheet(surface, 2 * narrow + _GUTTER, split)
            for index, column in enumerate(columns):
                for y, row in enumerate(column):
                    inside.put(index * (narrow + _GUTTER), y, row)
            return
        width = min(_COLUMN + 16, surface.width - 6)
        rows = self.rows(width)
        self.top = max(0, min(self.top, len(rows) - room))
        inside = self._sheet(surface, width, min(room, len(rows)))
        for y, row in enumerate(rows[self.top : self.top + room]):
            inside.put(0, y, row)
        edge = (surface.width + width) // 2
        if self.top:
            surface.right(edge, 0, " ↑ more ", QUIET)
        if self.top + room < len(rows):
            surface.right(edge, surface.height - 1, " ↓ more ", ACCENT)

    @staticmethod
    def _sheet(surface: Surface, width: int, height: int) -> Surface:
        sheet = surface.middle(width + 6, height + 4)
        surface.clear(sheet)
        inside = surface.box(sheet, ink=FRAME)
        return inside.window(Region(2, (inside.height - height) // 2, width, height))


class HelpPage(TextPage):
    def __init__(self, keys: Sequence[Key], sections: Sequence[Section]) -> None:
        super().__init__()
        self._listed = keys
        self._sections = sections

    def heading(self) -> Line:
        return "HELP"

    def all_keys(self) -> list[Key]:
        return [*self.keys(), Key("escape f1 ?", "back", self.back, cap="Esc")]

    def rows(self, width: int) -> Sequence[Line]:
        listed = [(key.caption, key.help or key.label.capitalize()) for key in self._listed]
        listed.append(("Ctrl-C", "Quit. A game is saved after every move."))
        column = max(width_of(cap) for cap, _ in listed) + 2
        rows: list[Line] = [[("Keys", HEADING)]]
        for cap, text in listed:
            rows += wrap([(cap.ljust(column), ACCENT), text], width, indent=column)
        return [*rows, "", *section_rows(self._sections, width)] if self._sections else rows
