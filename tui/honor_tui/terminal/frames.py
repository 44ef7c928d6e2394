"""Keeps what the app wants on the screen and what the terminal shows, and sends the difference.

Painting and sending are apart, so any number of frames can be painted while a slow link is busy,
and only the last is sent.
"""

from collections.abc import Iterable

from rich.segment import Segment

from honor_tui.terminal.cells import DEFAULT_INK, DEFAULT_PAPER, Cell, Pen, cells_of

_PLAIN = Pen("", DEFAULT_INK, DEFAULT_PAPER)
_BLANK = Cell(" ", _PLAIN._replace(ink=None))


class Frames:
    def __init__(self) -> None:
        self._wanted: list[list[Cell]] = []
        self._shown: list[list[Cell | None]] = []
        self._touched: set[int] = set()
        self._pen: Pen | None = None

    def resize(self, width: int, height: int) -> None:
        """Also takes it that the terminal now shows anything at all."""
        rows = [*self._wanted, *[[]] * height][:height]
        self._wanted = [[*row, *[_BLANK] * width][:width] for row in rows]
        self._shown = [[None] * width for _ in rows]
        self._touched = set(range(height))
        self._pen = None

    def paint(self, x: int, y: int, segments: Iterable[Segment]) -> None:
        if y >= len(self._wanted):
            return
        row = self._wanted[y]
        cells: list[Cell] = []
        for text, style, _ in segments:
            cells += cells_of(text, style)
        del cells[max(0, len(row) - x) :]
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
        """What brings the terminal up to date. From here on it is taken to have been sent."""
        out: list[str] = []
        for y in sorted(self._touched):
            if self._wanted[y] != self._shown[y]:
                self._send_row(y, out)
        self._touched.clear()
        return "".join(out)

    def _send_row(self, y: int, out: list[str]) -> None:
        wanted, shown = self._wanted[y], self._shown[y]
        cursor = None
        for x, cell in enumerate(wanted):
            if cell == shown[x] or not cell.text:
                continue
            if cursor is None:
                out.append(f"\x1b[{y + 1};{x + 1}H")
            elif cursor != x:
                out.append(f"\x1b[{x - cursor}C")
            out.append(self._switch_to(cell.pen))
            was = shown[x]
            if not cell.regular or (was and not was.regular):
                # A terminal may draw a joined emoji as its parts, over the cells that follow.
                reach = 2 * max(len(cell.text), len(was.text) if was else 0)
                shown[x : x + reach] = [None] * len(shown[x : x + reach])
            if cell.regular:
                out.append(cell.text)
                cursor = x + 1
            else:
                # Or it may draw it narrower, so its cells are cleared first.
                width = 2 if x + 1 < len(wanted) and not wanted[x + 1].text else 1
                out.append(f"{' ' * width}\x1b[{y + 1};{x + 1}H{cell.text}")
                cursor = None
        shown[:] = wanted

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
