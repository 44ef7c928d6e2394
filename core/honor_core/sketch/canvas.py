"""Turns marks into pixels.

Every mark is accepted, whatever it holds, and takes a bounded time for each of its points.
A mark that changes no pixel is not a step for undo, and leaves redo as it was.
"""

from collections import deque
from collections.abc import Iterable

from honor_core.sketch.marks import COLOURS, HEIGHT, WIDTH, Mark, Point, Tool
from honor_core.sketch.shapes import outline

__all__ = ["UNDO_DEPTH", "Canvas", "outline"]

UNDO_DEPTH = 500
"""How many steps undo can take back. Each holds a copy of the picture."""

_AREA = WIDTH * HEIGHT
_BLANK = bytes(_AREA)
# A set of pixels is one integer, with the top left pixel as its highest bit.
_NOT_LEFT_EDGE = int(("0" + "1" * (WIDTH - 1)) * HEIGHT, 2)
_NOT_RIGHT_EDGE = _NOT_LEFT_EDGE << 1
_DIGIT_IF = [b"0" * ink + b"1" + b"0" * (255 - ink) for ink in range(COLOURS + 1)]
_BYTE_OF_DIGIT = bytes.maketrans(b"01", b"\0\1")


class Canvas:
    def __init__(self, marks: Iterable[Mark] = ()) -> None:
        self.pixels = bytearray(_AREA)
        """Row by row from the top left: 0 for paper, else the ink. Always the same object."""
        self._past: deque[bytes] = deque(maxlen=UNDO_DEPTH)
        self._undone: list[bytes] = []
        self._stroke: Mark | None = None
        self._step_kept = False
        for mark in marks:
            self.apply(mark)

    @property
    def inked(self) -> int:
        return _AREA - self.pixels.count(0)

    @property
    def can_undo(self) -> bool:
        return bool(self._past)

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def apply(self, mark: Mark) -> None:
        if mark.tool is Tool.MORE and (last := self._stroke):
            mark = Mark(last.tool, last.points[-1:] + mark.points, last.colour, last.width)
        else:
            self._step_kept = False
        self._stroke = mark if mark.tool in (Tool.PEN, Tool.ERASER, Tool.MORE) else None

        before = bytes(self.pixels)
        if mark.tool is Tool.UNDO:
            if self._past:
                self._undone.append(before)
                self.pixels[:] = self._past.pop()
        elif mark.tool is Tool.REDO:
            if self._undone:
                self._past.append(before)
                self.pixels[:] = self._undone.pop()
        else:
            self._paint(mark)
            if not self._step_kept and self.pixels != before:
                self._past.append(before)
                self._undone.clear()
                self._step_kept = True

    def _paint(self, mark: Mark) -> None:
        ink = 0 if mark.tool is Tool.ERASER else min(max(mark.colour, 0), COLOURS)
        if mark.tool is Tool.CLEAR:
            self.pixels[:] = _BLANK
        elif mark.tool is Tool.FILL and mark.points:
            self._fill(mark.points[0], ink)
        else:
            for x, y in outline(mark):
                self.pixels[y * WIDTH + x] = ink

    def _fill(self, start: Point, ink: int) -> None:
        """Spreads across edges but not corners, so that a diagonal line holds it in."""
        x, y = start
        if not (0 <= x < WIDTH and 0 <= y < HEIGHT):
            return
        old = self.pixels[y * WIDTH + x]
        same = int(self.pixels.translate(_DIGIT_IF[old]), 2)
        region, grown = 0, 1 << (_AREA - 1 - y * WIDTH - x)
        while grown != region:
            region = grown
            sideways = (region >> 1 & _NOT_LEFT_EDGE) | (region << 1 & _NOT_RIGHT_EDGE)
            grown = (region | sideways | region << WIDTH | region >> WIDTH) & same
        ones = int.from_bytes(f"{region:b}".encode().translate(_BYTE_OF_DIGIT))
        self.pixels[:] = (int.from_bytes(self.pixels) ^ ones * (old ^ ink)).to_bytes(_AREA)
