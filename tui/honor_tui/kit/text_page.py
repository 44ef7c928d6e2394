"""Pages of text that scroll: the help, the rules and the whole log."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import zip_longest

from textual.geometry import Region, Size
from textual.scroll_view import ScrollView
from textual.strip import Strip
from textual.widget import Widget

from honor_tui.kit.keys import Key
from honor_tui.kit.landscape import paint_landscape
from honor_tui.kit.lines import Line, shorten, spans, width_of, wrap
from honor_tui.kit.page import Page, Section
from honor_tui.kit.palette import ACCENT, BLUE, FRAME, QUIET, Ink
from honor_tui.kit.placement import Placed
from honor_tui.kit.surface import Surface
from honor_tui.kit.theme import strip_of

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


class TextView(ScrollView, Placed, can_focus=True):
    """Lines that scroll. Only those in view are drawn, so a long log opens at once."""

    DEFAULT_CSS = "TextView { overflow-x: hidden; scrollbar-size-vertical: 0; }"

    def __init__(self, scrolled: Callable[[], object]) -> None:
        super().__init__()
        self._scrolled = scrolled
        self._rows: Sequence[Line] = ()

    def paint(self, surface: Surface, rows: Sequence[Line]) -> None:
        """Place the view on the whole surface, with these lines in it."""
        self.virtual_size = Size(surface.width, len(rows))
        self.set_top(min(self.scroll_offset.y, len(rows) - surface.height))
        self.place(surface, surface.region, partial(self._show, rows))

    def set_top(self, top: int) -> None:
        """Unlike `scroll_to`, this works before the view has a size."""
        self.set_scroll(None, max(0, top))
        self.set_reactive(Widget.scroll_target_y, self.scroll_y)

    def _show(self, rows: Sequence[Line]) -> None:
        self._rows = rows
        self.refresh()

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        super().watch_scroll_y(old_value, new_value)
        self._scrolled()

    def render_line(self, y: int) -> Strip:
        line, width = self.scroll_offset.y + y, self.size.width
        row = shorten(self._rows[line] if line < len(self._rows) else "", width)
        return strip_of(spans([*row, " " * (width - width_of(row))]), self.look)


class TextPage(Page):
    """Override `rows`. On a wide terminal they flow into two columns if then they all fit."""

    def __init__(self) -> None:
        super().__init__()
        self.view = TextView(self.repaint)

    @property
    def top(self) -> int:
        """The first line in view. Set it past the end to open at the end."""
        return self.view.scroll_offset.y

    @top.setter
    def top(self, top: int) -> None:
        self.view.set_top(top)

    def widgets(self) -> Iterable[Widget]:
        return [self.view]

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
        view = self.view
        page, whole = view.size.height - 1, view.virtual_size.height
        lines = {"up": -1, "down": 1, "pageup": -page, "home": -whole, "end": whole}
        view.scroll_relative(y=lines.get(key, page), animate=False)

    def on_mouse_scroll_down(self) -> None:
        """The wheel works beside the text too."""
        self.view.scroll_relative(y=self.app.scroll_sensitivity_y, animate=False)

    def on_mouse_scroll_up(self) -> None:
        self.view.scroll_relative(y=-self.app.scroll_sensitivity_y, animate=False)

    def paint(self, surface: Surface) -> None:
        paint_landscape(surface, self.look)
        room = surface.height - 2
        width = min(_COLUMN, (surface.width - 2 * _GUTTER) // 2)
        if width >= 50 and room < len(rows := self.rows(width)) < 2 * room:
            rows, width = _two_columns(rows, width, room), 2 * width + _GUTTER
        else:
            width = min(_COLUMN + 16, surface.width - 6)
            rows = self.rows(width)
        height = min(room, len(rows))
        frame = surface.middle(width + 6, height + 4)
        surface.clear(frame)
        inside = surface.box(frame, ink=FRAME)
        self.view.paint(
            inside.window(Region(2, (inside.height - height) // 2, width, height)), rows
        )
        edge = (surface.width + width) // 2
        if self.top:
            surface.right(edge, 0, " ↑ more ", QUIET)
        if self.top + room < len(rows):
            surface.right(edge, surface.height - 1, " ↓ more ", ACCENT)


def _two_columns(rows: Sequence[Line], width: int, room: int) -> list[Line]:
    """The second column starts after a blank line, if there is one near the middle."""
    split = next((y for y in range((len(rows) + 1) // 2, room + 1) if not rows[y]), room)
    pairs = zip_longest(rows[:split], rows[split + (not rows[split]) :], fillvalue="")
    return [
        [*spans(left), " " * (width + _GUTTER - width_of(left)), *spans(right)]
        for left, right in pairs
    ]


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
