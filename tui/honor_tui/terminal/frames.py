"""Keeps what the app wants on the screen and what the terminal shows, and sends the difference.

Painting and sending are apart, so any number of frames can be painted while a slow link is busy,
and only the last is sent.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import compress, count
from operator import ne

from rich.segment import Segment

from honor_tui.terminal.cells import DEFAULT_INK, DEFAULT_PAPER, Cell, Pen, cells_of

_PLAIN = Pen("", DEFAULT_INK, DEFAULT_PAPER)
_BLANK = Cell(" ", _PLAIN._replace(ink=None))
_MOST_SORTED = 300


@dataclass(slots=True)
class _Run:
    """Neighbouring cells that one pen can write."""

    y: int
    x: int
    width: int
    text: str
    pen: Pen
    regular: bool

    def takes(self, x: int, cell: Cell) -> bool:
        """Add the cell if it fits."""
        ours, theirs = self.pen, cell.pen
        if not self.regular or x != self.x + self.width or ours.paper != theirs.paper:
            return False
        if ours.effects != theirs.effects or (ours.ink and theirs.ink and ours.ink != theirs.ink):
            return False
        self.pen = ours if ours.ink else theirs
        self.text += cell.text
        self.width += 1
        return True


def _cropped(cells: list[Cell], width: int) -> list[Cell]:
    """A wide character that the edge would cut in half becomes a space."""
    if len(cells) <= width:
        return cells
    if width and not cells[width].text:
        return [*cells[: width - 1], Cell(" ", cells[width].pen)]
    return cells[:width]


class Frames:
    def __init__(self) -> None:
        self._wanted: list[list[Cell]] = []
        self._shown: list[list[Cell | None]] = []
        self._touched: set[int] = set()
        self._pen: Pen | None = None
        self._segments: dict[int, dict[int, tuple[Segment, tuple[Cell, ...]]]] = {}
        """For each row, the segments that were last painted on it, by id."""

    def resize(self, width: int, height: int) -> None:
        """Also forgets what the terminal shows, so that the next frame repaints every cell."""
        rows = [*self._wanted, *[[]] * height][:height]
        self._wanted = [_cropped([*row, *[_BLANK] * width], width) for row in rows]
        self._shown = [[None] * width for _ in rows]
        self._touched = set(range(height))
        self._pen = None

    def paint(self, x: int, y: int, segments: Iterable[Segment]) -> None:
        if y >= len(self._wanted):
            return
        row = self._wanted[y]
        cells: list[Cell] = []
        # A row keeps most of its segments, and looking one up by its style is slow. Each is
        # stored with its cells, so that Python cannot reuse its id.
        before, known = self._segments.get(y, {}), {}
        for segment in segments:
            key = id(segment)
            known[key] = before.get(key) or (segment, cells_of(segment.text, segment.style))
            cells += known[key][1]
        self._segments[y] = known
        cells = _cropped(cells, max(0, len(row) - x))
        if not cells:
            return
        end = x + len(cells)
        # Half of a wide character can't be shown.
        if x and not row[x].text:
            row[x - 1] = Cell(" ", row[x].pen)
        if end < len(row) and not row[end].text:
            row[end] = Cell(" ", row[end].pen)
        row[x:end] = cells
        self._touched.add(y)

    def changes(self) -> str:
        """The output that brings the terminal up to date. The caller must send it."""
        rows = (y for y in sorted(self._touched) if self._wanted[y] != self._shown[y])
        runs = [run for y in rows for run in self._runs(y)]
        self._touched.clear()
        # A change of colour costs more than a jump. A large frame stays in reading order, which
        # looks better as it arrives, and so does one with characters that may spill over.
        if len(runs) <= _MOST_SORTED and all(run.regular for run in runs):
            runs.sort(key=lambda run: (run.pen.effects, run.pen.paper, run.pen.ink or "~"))
        out: list[str] = []
        row = column = -1
        for run in runs:
            jump = f"\x1b[{run.y + 1};{run.x + 1}H"
            if run.y != row or run.x < column:
                out.append(jump)
            elif run.x > column:
                out.append(f"\x1b[{run.x - column}C")
            out.append(self._switch_to(run.pen))
            # A terminal may draw an irregular character narrower, so its cells are cleared first.
            out.append(run.text if run.regular else f"{' ' * run.width}{jump}{run.text}")
            row, column = run.y if run.regular else -1, run.x + run.width
        return "".join(out)

    def _runs(self, y: int) -> list[_Run]:
        wanted, shown = self._wanted[y], self._shown[y]
        runs: list[_Run] = []
        # The comparison is lazy, so it sees the cells of `shown` that this loop forgets.
        for x in compress(count(), map(ne, wanted, shown)):
            cell, was = wanted[x], shown[x]
            if not cell.text:
                continue
            regular = cell.regular and (was is None or was.regular)
            if not regular:
                # A terminal may draw a joined emoji as its parts, over the cells that follow.
                reach = 2 * max(len(cell.text), len(was.text) if was else 0)
                shown[x : x + reach] = [None] * len(shown[x : x + reach])
            if not (regular and runs and runs[-1].takes(x, cell)):
                wide = x + 1 < len(wanted) and not wanted[x + 1].text
                runs.append(_Run(y, x, 1 + wide, cell.text, cell.pen, regular))
        shown[:] = wanted
        return runs

    def _switch_to(self, pen: Pen) -> str:
        now, codes = self._pen, []
        if now is None or (now.effects and now.effects != pen.effects):
            now, codes = _PLAIN, ["0"]
        ink = pen.ink or now.ink
        for old, new in zip(now, (pen.effects, ink, pen.paper), strict=True):
            if new and new != old:
                codes.append(new)
        if not codes:
            return ""
        self._pen = Pen(pen.effects, ink, pen.paper)
        return f"\x1b[{';'.join(codes)}m"
