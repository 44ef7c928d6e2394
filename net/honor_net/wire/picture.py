"""Marks as bytes: a style byte, a 16-bit count of points, then a signed byte for each x and y."""

import struct
from collections.abc import Iterable

from honor_core.sketch.marks import COLOURS, MAX_POINTS, Mark, Tool
from honor_net.errors import MalformedError

# The protocol fixes these numbers, whatever order the enum is in.
_TOOLS = (
    *(Tool.PEN, Tool.ERASER, Tool.MORE, Tool.LINE, Tool.BOX),
    *(Tool.ELLIPSE, Tool.FILL, Tool.UNDO, Tool.REDO, Tool.CLEAR),
)
_HEAD = struct.Struct(">BH")


def fit(mark: Mark) -> Mark:
    """The nearest mark that the wire can carry, so that every peer draws the same one."""
    points = tuple((max(-128, min(127, x)), max(-128, min(127, y))) for x, y in mark.points)
    return Mark(mark.tool, points, max(1, min(COLOURS, mark.colour)), max(1, min(2, mark.width)))


def pack_marks(marks: Iterable[Mark]) -> bytes:
    packed = bytearray()
    for mark in marks:
        style = _TOOLS.index(mark.tool) << 4 | (mark.colour - 1) << 1 | (mark.width - 1)
        packed += _HEAD.pack(style, len(mark.points))
        packed += bytes(value & 0xFF for point in mark.points for value in point)
    return bytes(packed)


def unpack_marks(packed: bytes) -> tuple[Mark, ...]:
    marks = []
    offset = cost = 0
    try:
        while offset < len(packed):
            style, count = _HEAD.unpack_from(packed, offset)
            if (cost := cost + max(1, count)) > MAX_POINTS:
                raise MalformedError(f"its picture has more than {MAX_POINTS:,} points")
            values = struct.unpack_from(f"{2 * count}b", packed, offset + _HEAD.size)
            points = tuple(zip(values[::2], values[1::2], strict=True))
            marks.append(Mark(_TOOLS[style >> 4], points, (style >> 1 & 7) + 1, (style & 1) + 1))
            offset += _HEAD.size + 2 * count
    except (struct.error, IndexError):
        raise MalformedError("its picture is damaged") from None
    return tuple(marks)
