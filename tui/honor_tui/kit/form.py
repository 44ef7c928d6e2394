"""A column of rows with a cursor: a menu, or a form of choices and text fields."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby
from operator import itemgetter
from typing import TYPE_CHECKING, TypeVar

from textual import events
from textual.css.styles import RulesMap
from textual.geometry import Region
from textual.strip import Strip
from textual.style import Style
from textual.visual import RenderOptions, Visual
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from honor_core.frozen import frozen
from honor_tui.kit.keys import Key
from honor_tui.kit.lines import Line, shorten, width_of
from honor_tui.kit.palette import ACCENT, BLUE, FRAME, PLAIN, QUIET, RAISED, STRONG, Ink
from honor_tui.kit.placement import Placed
from honor_tui.kit.surface import Surface
from honor_tui.kit.theme import strip_of

if TYPE_CHECKING:
    from honor_tui.kit.field import Field

T = TypeVar("T")


@frozen
class Row:
    """A row with nothing to `run`, `change` or type in is only shown."""

    label: Line
    value: Line = ""
    help: str = ""
    run: Callable[[], object] | None = None
    verb: str = "choose"
    """What the footer calls `run`."""
    change: Callable[[int], object] | None = None
    """Takes -1 or 1, from the left and right keys."""
    field: "Field | None" = None
    """With a field, `value` is shown while it is empty."""
    section: str | None = None
    """Starts a group with this heading."""
    selectable: bool = False
    """The cursor stops here even so, to show `help` and to scroll a long list."""

    @property
    def active(self) -> bool:
        return bool(self.run or self.change or self.field or self.selectable)


def cycle(values: Sequence[T], value: T, by: int) -> T:
    return values[(values.index(value) + by) % len(values)]


_Entry = int | str | None
"""What one line of a form holds: the index of a row, a heading, or None for a gap."""


class Form(OptionList, Placed):
    """An `OptionList` with an option for each line, and a `Field` over each row that has one.

    The rows are asked for afresh each time, so that they always show the present values.
    """

    DEFAULT_CSS = "Form { scrollbar-size-vertical: 0; }"

    def __init__(self, rows: Callable[[], Sequence[Row]]) -> None:
        super().__init__(markup=False, compact=True)
        self.rows = rows
        self._shown: list[Row] = []
        self._entries: list[_Entry] = []
        self._enabled: list[bool] = []
        self._room = 0
        self._wanted: int | None = None
        """A row to move the cursor to, as soon as the rows are next asked for."""
        self._appearance: object = None

    def _update(self) -> None:
        """Bring the options in step with the rows. The cursor goes to the nearest active row."""
        rows = list(self.rows())
        entries = _entries(rows, self._room)
        enabled = [isinstance(entry, int) and rows[entry].active for entry in entries]
        wanted, self._wanted = self._wanted, None
        if (entries, enabled) != (self._entries, self._enabled):
            wanted = max(0, self._current) if wanted is None else wanted
            kept = len(self._enabled)
            # A long list that grows as it loads keeps the options that it has.
            if enabled[:kept] != self._enabled:
                kept, top = 0, self.scroll_offset.y
                self.clear_options()
                self.set_scroll(None, max(0, min(top, len(entries) - self._room)))
            self._entries, self._enabled = entries, enabled
            lines = range(kept, len(entries))
            self.add_options(Option(_LineVisual(self, y), disabled=not enabled[y]) for y in lines)
        self._shown = rows
        if wanted is not None and any(enabled):
            choices = (index for index, row in enumerate(rows) if row.active)
            self.highlighted = entries.index(min(choices, key=lambda index: abs(index - wanted)))

    @property
    def _current(self) -> int:
        entry = None if self.highlighted is None else self._entries[self.highlighted]
        return entry if isinstance(entry, int) else -1

    @property
    def index(self) -> int:
        """The row under the cursor, or -1 if no row is active."""
        self._update()
        return self._current

    @property
    def row(self) -> Row:
        index = self.index
        return self._shown[index] if index >= 0 else Row("")

    def point_at(self, index: int) -> None:
        self._wanted = index

    def keys(self, submit: Key | None = None) -> list[Key]:
        """`submit` is Enter on a row that has nothing of its own to run."""
        row = self.row
        keys = [Key("enter", row.verb, row.run)] if row.run else [submit] if submit else []
        if sum(other.active for other in self._shown) > 1:
            keys.append(Key("up down tab shift+tab", "move", self._move, cap="↑↓", named=True))
            keys.append(Key("pageup pagedown", "page", self._move, footer=False, named=True))
        if row.change:
            keys.append(Key("left right space", "change", self._change, cap="←→", named=True))
        return keys

    def _move(self, key: str) -> None:
        if key in ("down", "tab"):
            self.action_cursor_down()
        elif key in ("up", "shift+tab"):
            self.action_cursor_up()
        elif not self.size:
            # Typed ahead of the first frame, when a page has no height yet.
            self.point_at(self._current + (self._room if key == "pagedown" else -self._room))
        else:
            getattr(self, "action_page_down" if key == "pagedown" else "action_page_up")()
            if self.highlighted is None:
                # The list finds nothing if a heading is the first line, or a bare row the last.
                self.point_at(len(self._shown) if key == "pagedown" else 0)

    def _change(self, key: str) -> None:
        if change := self.row.change:
            change(-1 if key == "left" else 1)

    def on_click(self, event: events.Click) -> None:
        # Unlike an option, a row has parts to click: the arrows beside its value.
        event.prevent_default()
        line = event.y + self.scroll_offset.y
        if 0 <= line < len(self._entries):
            self.draw(line, self.size.width).click(event.x, 0)

    def _clicked(self, index: int, by: int) -> None:
        self.point_at(index)
        row = self.row
        if by and row.change:
            row.change(by)
        elif row.run and not row.field:
            row.run()

    def height(self, room: int) -> int:
        """The lines that it takes at the widest spacing that fits in `room`."""
        return min(room, len(_entries(self.rows(), room)))

    def paint(self, surface: Surface) -> None:
        """Place the form on the whole surface. Rows spread out if there is room, or else scroll."""
        self._room = surface.height
        self._update()
        self.place(surface, surface.region, partial(self._redraw, surface.width))
        top = self.scroll_offset.y
        for y, entry in enumerate(self._entries[top : top + surface.height]):
            if isinstance(entry, int) and (field := self._shown[entry].field):
                row, current = self._shown[entry], entry == self._current
                x, end = _field_column(row, surface.width), surface.width - 1
                if current:
                    surface.tint(Region(x, y, end - x, 1), RAISED)
                hint = row.value if isinstance(row.value, str) else ""
                field.clicked = partial(self.point_at, entry)
                ink = Ink(underline=True)
                field.paint(surface, x, y, end - x, ink, active=current, placeholder=hint)

    def _redraw(self, width: int) -> None:
        top = self.scroll_offset.y
        lines = range(top, min(top + self._room, len(self._entries)))
        appearance = (top, self.look, [self.draw(line, width).rows for line in lines])
        if appearance != self._appearance and self.options:
            self._appearance = appearance
            # This makes the list forget the lines that it has drawn.
            self.replace_option_prompt_at_index(0, self.options[0].prompt)

    def scroll_to_highlight(self, top: bool = False) -> None:
        """Keep a line in view on each side of the cursor, where the arrows for more go."""
        if (line := self.highlighted) is not None and self.size:
            # At the first or the last choice, what lies beyond it comes into view too.
            if not any(self._enabled[:line]):
                self.scroll_to(y=0, animate=False, force=True)
            elif not any(self._enabled[line + 1 :]):
                self.scroll_to(y=self.max_scroll_y, animate=False, force=True)
            around = Region(0, line - 1, 1, 3)
            self.scroll_to_region(around, force=True, animate=False, top=top, immediate=True)

    def on_resize(self) -> None:
        self.scroll_to_highlight()

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        super().watch_scroll_y(old_value, new_value)
        # The page places the fields as it paints.
        if repaint := getattr(self.parent, "repaint", None):
            repaint()

    def render_line(self, y: int) -> Strip:
        line = self.scroll_offset.y + y
        if line >= len(self._entries):
            return Strip.blank(self.size.width, self.look.style(Ink(bg=self.background)))
        strip = super().render_line(y)
        more_below = y == self.size.height - 1 and line < len(self._entries) - 1
        if more_below or (line and not y):
            arrow = strip_of([("↓" if more_below else "↑", ACCENT.on(self.background))], self.look)
            return Strip.join([arrow, strip.crop(1)])
        return strip

    def draw(self, line: int, width: int) -> Surface:
        """One line of the form."""
        area, entry = Surface(width, 1), self._entries[line]
        area.fill(area.region, " ", Ink(bg=self.background))
        if isinstance(entry, int):
            _draw_row(
                area, self._shown[entry], entry == self._current, partial(self._clicked, entry)
            )
        elif entry is not None:
            area.put(1, 0, "─" * (width - 2), FRAME)
            area.put(1, 0, entry and f"{entry} ", Ink(BLUE, bold=True))
        return area


class _LineVisual(Visual):
    """An option's content. It is drawn only when it comes into view."""

    def __init__(self, form: Form, line: int) -> None:
        self._form = form
        self._line = line

    def render_strips(
        self, width: int, height: int | None, style: Style, options: RenderOptions
    ) -> list[Strip]:
        runs = groupby(self._form.draw(self._line, width).rows[0], itemgetter(1))
        spans = [("".join(glyph for glyph, _ in run), ink) for ink, run in runs]
        return [strip_of(spans, self._form.look)]

    def get_optimal_width(self, rules: RulesMap, container_width: int) -> int:
        return container_width

    def get_height(self, rules: RulesMap, width: int) -> int:
        return 1


def _entries(rows: Sequence[Row], room: int) -> list[_Entry]:
    """The lines of a form, at the widest spacing that fits in `room`."""
    for spacing in ("rows", "sections", "none") if len(rows) < room else ("none",):
        lines: list[_Entry] = []
        for index, row in enumerate(rows):
            if index and (spacing == "rows" or (spacing == "sections" and row.section)):
                lines.append(None)
            if row.section is not None:
                lines += [row.section, None] if spacing == "rows" else [row.section]
            lines.append(index)
        if len(lines) <= room:
            break
    return lines


def _field_column(row: Row, width: int) -> int:
    return max(min(width_of(row.label) + 4, width), min(20, width // 3 + 2))


def _draw_row(area: Surface, row: Row, current: bool, clicked: Callable[[int], object]) -> None:
    if current:
        area.tint(area.region, RAISED)
        area.put(1, 0, "▸", ACCENT)
    if row.active:
        area.spot(area.region, partial(clicked, 0))
    left = area.put(3, 0, row.label, ACCENT if current else PLAIN, area.width - 4) + 1
    end = area.width - 1
    if row.field:
        return
    if row.change:
        value = shorten(row.value, end - left - 4, STRONG if current else PLAIN)
        arrows = ACCENT if current else FRAME
        x = area.right(end, 0, [("◂ ", arrows), *value, (" ▸", arrows)])
        area.spot(Region(x - 1, 0, 3, 1), partial(clicked, -1))
        area.spot(Region(x + 2, 0, width_of(value) + 3, 1), partial(clicked, 1))
    else:
        area.right(end, 0, shorten(row.value, end - left, QUIET))
