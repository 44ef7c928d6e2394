"""A picture while it is being drawn."""

from collections.abc import Iterable

from honor_core.sketch.canvas import Canvas
from honor_core.sketch.marks import MAX_POINTS, Mark


class LivePicture:
    """The marks so far. They are turned into pixels only when `canvas` is read."""

    def __init__(self) -> None:
        self.marks: tuple[Mark, ...] = ()
        self.done = False
        """The drawer has said that the picture is finished."""
        self._points = 0
        self._canvas = Canvas()
        self._painted = 0

    @property
    def canvas(self) -> Canvas:
        for mark in self.marks[self._painted :]:
            self._canvas.apply(mark)
        self._painted = len(self.marks)
        return self._canvas

    def add(self, marks: Iterable[Mark]) -> bool:
        """Add the marks. Return False, and add none, if they would exceed `MAX_POINTS`."""
        marks = tuple(marks)
        points = self._points + sum(mark.cost for mark in marks)
        if points > MAX_POINTS:
            return False
        self.marks, self._points = self.marks + marks, points
        return True
