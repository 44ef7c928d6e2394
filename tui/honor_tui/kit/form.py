"""A column of rows with a cursor: a menu, or a form of choices and text fields."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from textual.geometry import Region

from honor_tui.kit.field import Field
from honor_tui.kit.keys import Key
from honor_tui.kit.lines import Line, shorten, width_of
from honor_tui.kit.palette import ACCENT, BLUE, FRAME, PLAIN, QUIET, RAISED, STRONG, Ink
from honor_tui.kit.surface import Surface

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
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
    field: Field | None = None
    """With a field, `value` is shown while it is empty."""
    section: str | None = None
    """Starts a group with this heading."""

    @property
    def active(self) -> bool:
        return bool(self.run or self.change or self.field)


def cycle(values: Sequence[T], value: T, by: int) -> T:
    return values[(values.index(value) + by) % len(values)]


class Form:
    """The rows are asked for afresh each time, so that they always show the present values."""

    def __init__(self, rows: Callable[[], Sequence[Row]]) -> None:
        self.rows = rows
        self._cursor = 0
        self._top = 0

    @property
    def index(self) -> int:
        active = [index for index, row in enumerate(self.rows()) if row.active]
        return min(active, key=lambda index: abs(index - self._cursor), default=-1)

    @property
    def row(self) -> Row:
        return self.rows()[self.index] if self.index >= 0 else Row("")

    def point_at(self, index: int) -> None:
        self._cursor = index

    def keys(self, submit: Key | None = None) -> list[Key]:
        """`submit` is Enter on a row that has nothing of its own to run."""
        row = self.row
        keys = [Key("enter", row.verb, row.run)] if row.run else [submit] if submit else []
        if sum(other.active for other in self.rows()) > 1:
            keys.append(Key("up down tab shift+tab", "move", self._move, cap="↑↓", named=True))
            keys.append(Key("pageup pagedown", "page", self._move, footer=False, named=True))
        if row.change:
            keys.append(Key("left right space", "change", self._change, cap="←→", named=True))
        return keys

    def _move(self, key: str) -> None:
        active = [index for index, row in enumerate(self.rows()) if row.active]
        if key.startswith("page"):
            place = active.index(self.index) + (-10 if key == "pageup" else 10)
            self._cursor = active[max(0, min(len(active) - 1, place))]
        else:
            self._cursor = cycle(active, self.index, 1 if key in ("down", "tab") else -1)

    def _change(self, key: str) -> None:
        if change := self.row.change:
            change(-1 if key == "left" else 1)

    def _clicked(self, index: int, by: int) -> None:
        self._cursor = index
        row = self.row
        if by and row.change:
            row.change(by)
        elif row.run and not row.field:
            row.run()

    def height(self, room: int) -> int:
        """The rows that it takes at the widest spacing that fits in `room`."""
        return min(room, len(self._layout(self.rows(), room)))

    @staticmethod
    def _layout(rows: Sequence[Row], room: int) -> list[int | str | None]:
        """For each line: the index of a row, a heading, or None for a gap."""
        for spacing in ("rows", "sections", "none"):
            lines: list[int | str | None] = []
            for index, row in enumerate(rows):
                if index and (spacing == "rows" or (spacing == "sections" and row.section)):
                    lines.append(None)
                if row.section is not None:
                    lines += [row.section, None] if spacing == "rows" else [row.section]
                lines.append(index)
            if len(lines) <= room:
                break
        return lines

    def paint(self, surface: Surface) -> None:
        """Rows spread out if there is room for that, and scroll if there is too little."""
        rows, current = self.rows(), self.index
        lines = self._layout(rows, surface.height)
        at = lines.index(current) if current >= 0 else 0
        self._top = max(min(self._top, at - 1), at + 2 - surface.height)
        self._top = max(0, min(self._top, len(lines) - surface.height))
        for y, line in enumerate(lines[self._top : self._top + surface.height]):
            if isinstance(line, int):
                area = surface.window(Region(0, y, surface.width, 1))
                self._paint_row(area, rows[line], line, line == current)
            elif line is not None:
                surface.put(1, y, "─" * (surface.width - 2), FRAME)
                surface.put(1, y, line and f"{line} ", Ink(BLUE, bold=True))
        if self._top:
            surface.put(0, 0, "↑", ACCENT)
        if self._top + surface.height < len(lines):
            surface.put(0, surface.height - 1, "↓", ACCENT)

    def _paint_row(self, area: Surface, row: Row, index: int, current: bool) -> None:
        if current:
            area.tint(area.region, RAISED)
            area.put(1, 0, "▸", ACCENT)
        if row.active:
            area.spot(area.region, partial(self._clicked, index, 0))
        left = area.put(3, 0, row.label, ACCENT if current else PLAIN, area.width - 4) + 1
        end = area.width - 1
        if row.field:
            x = max(left, min(20, area.width // 3 + 2))
            ink = Ink(underline=True)
            area.put(x, 0, " " * (end - x), FRAME._replace(underline=True))
            hint = row.value if isinstance(row.value, str) else ""
            row.field.paint(area, x, 0, end - x, ink, active=current, placeholder=hint)
        elif row.change:
            value = shorten(row.value, end - left - 4, STRONG if current else PLAIN)
            arrows = ACCENT if current else FRAME
            x = area.right(end, 0, [("◂ ", arrows), *value, (" ▸", arrows)])
            area.spot(Region(x - 1, 0, 3, 1), partial(self._clicked, index, -1))
            area.spot(Region(x + 2, 0, width_of(value) + 3, 1), partial(self._clicked, index, 1))
        else:
            area.right(end, 0, shorten(row.value, end - left, QUIET))
