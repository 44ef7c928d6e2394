"""A picture is a list of marks, and the same list gives the same pixels everywhere."""

from enum import StrEnum

from honor_core.frozen import frozen

__all__ = ["COLOURS", "HEIGHT", "MAX_POINTS", "WIDTH", "Mark", "Point", "Tool"]

WIDTH = 56
HEIGHT = 36
COLOURS = 8
"""Inks are numbered 1 to 8, and 0 is bare paper. Ink 1 is the ordinary dark pen."""
MAX_POINTS = 20_000
"""The most that one picture may hold. A mark counts as its points, and at least one."""

Point = tuple[int, int]


class Tool(StrEnum):
    PEN = "pen"
    """Joins its points with lines."""
    ERASER = "eraser"
    MORE = "more"
    """Continues the last pen or eraser stroke, so that one undo takes back all of it."""
    LINE = "line"
    BOX = "box"
    ELLIPSE = "ellipse"
    """Like the line and the box, it has two points: opposite corners."""
    FILL = "fill"
    UNDO = "undo"
    REDO = "redo"
    CLEAR = "clear"


@frozen
class Mark:
    tool: Tool
    points: tuple[Point, ...] = ()
    colour: int = 1
    width: int = 1
    """1 or 2."""

    @property
    def cost(self) -> int:
        """What the mark counts towards `MAX_POINTS`."""
        return max(1, len(self.points))
