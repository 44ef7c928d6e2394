"""This machine's copy of the picture, kept in step with a list of marks."""

from collections.abc import Sequence

from honor_core.sketch.canvas import Canvas
from honor_core.sketch.marks import Mark


class LocalCanvas:
    def __init__(self) -> None:
        self.canvas = Canvas()
        self.marks: list[Mark] = []

    def add(self, mark: Mark) -> None:
        self.marks.append(mark)
        self.canvas.apply(mark)

    def follow(self, marks: Sequence[Mark], *, ahead: bool = False) -> None:
        """Show these marks. With `ahead`, keep any later ones that the list does not have yet."""
        shared = min(len(marks), len(self.marks))
        agrees = list(marks[:shared]) == self.marks[:shared]
        if not agrees or (len(marks) < len(self.marks) and not ahead):
            self.canvas, self.marks = Canvas(), []
        else:
            # The very same objects compare far faster than equal ones, the next time.
            self.marks[:shared] = marks[:shared]
        for mark in marks[len(self.marks) :]:
            self.add(mark)
