"""The pen: a tool, a colour and a cursor. It turns keys and mouse movements into marks."""

from collections.abc import Callable

from honor_core.sketch.marks import HEIGHT, WIDTH, Mark, Point, Tool
from honor_tui.kit.form import cycle

STEPS = (1, 2, 4, 8)
FREEHAND = (Tool.PEN, Tool.ERASER)
SHAPES = (Tool.LINE, Tool.BOX, Tool.ELLIPSE)


class DrawingPen:
    def __init__(
        self, send: Callable[[Mark], bool], changed: Callable[[], None] = lambda: None
    ) -> None:
        """`send` returns whether a mark was accepted.

        `changed` is called after a change of tool, colour, width or step.
        """
        self._send, self._changed = send, changed
        self.tool = Tool.PEN
        self.colour = 1
        self.width = 1
        self.step = 4
        self.down = False
        """A pen or an eraser is on the paper."""
        self.anchor: Point | None = None
        """The first point of a shape that is being placed."""
        self._at = (WIDTH // 2, 16)
        self._stroking = False
        self.by_mouse = False

    @property
    def cursor(self) -> Point:
        # Keys go one pixel past the far edges, so that long steps come back on the same grid.
        x, y = self._at
        return (x, y) if self.by_mouse else (min(x, WIDTH - 1), min(y, HEIGHT - 1))

    @property
    def preview(self) -> Mark:
        """The mark that pressing or releasing the tool here would make."""
        if self.anchor:
            return self._mark(self.tool, self.anchor, self.cursor)
        return self._mark(Tool.ERASER if self.tool is Tool.ERASER else Tool.PEN, self.cursor)

    def take(self, tool: Tool) -> None:
        anchor = self.anchor
        self.lift()
        self.tool = tool
        self.anchor = anchor if tool in SHAPES else None
        self._changed()

    def dip(self, colour: int) -> None:
        self.colour = colour
        if self.tool is Tool.ERASER:
            self.take(Tool.PEN)
        self._stroking = False
        self._changed()

    def change_width(self) -> None:
        self.width = 3 - self.width
        self._stroking = False
        self._changed()

    def change_step(self) -> None:
        self.step = cycle(STEPS, self.step, 1)
        self._changed()

    def command(self, tool: Tool) -> None:
        """Undo, redo or clear."""
        self.lift()
        self._send(Mark(tool))

    def lift(self) -> None:
        """End a stroke, or drop a shape that is not yet drawn."""
        self.down = self._stroking = False
        self.anchor = None

    def walk(self, dx: int, dy: int, *, fine: bool = False) -> None:
        """Move a step, by key."""
        self.use_keys()
        step = 1 if fine else self.step
        x, y = self.cursor if step == 1 else self._at
        self._go((max(0, min(x + dx * step, WIDTH)), max(0, min(y + dy * step, HEIGHT))))

    def tap(self) -> None:
        """The space bar: press if the tool is up, and let go if it is down."""
        self.use_keys()
        if self.down or self.anchor:
            self.release()
        else:
            self._press()

    def use_keys(self) -> None:
        if self.by_mouse:
            x, y = self._at
            self._at = max(0, min(x, WIDTH - 1)), max(0, min(y, HEIGHT - 1))
            self.by_mouse = False

    def press_at(self, point: Point) -> None:
        self.lift()
        self._at, self.by_mouse = point, True
        self._press()

    def drag_to(self, point: Point) -> None:
        self.by_mouse = True
        self._go(point)

    def jump_to(self, point: Point) -> None:
        """Continue from here with no line from the last point, as after a resize."""
        self._at, self._stroking = point, False

    def release(self) -> None:
        if self.anchor:
            self._send(self.preview)
        self.lift()

    def _press(self) -> None:
        if self.tool in SHAPES:
            self.anchor = self.cursor
        elif self.tool is Tool.FILL:
            self._send(self._mark(Tool.FILL, self.cursor))
        else:
            self.down = self._stroking = self._send(self._mark(self.tool, self.cursor))

    def _go(self, point: Point) -> None:
        start, self._at = self.cursor, point
        if self.down and self.cursor != start:
            # Drags skip cells, and the canvas joins the points of a stroke with lines.
            if self._stroking:
                mark = self._mark(Tool.MORE, self.cursor)
            else:
                mark = self._mark(self.tool, start, self.cursor)
            self.down = self._stroking = self._send(mark)

    def _mark(self, tool: Tool, *points: Point) -> Mark:
        return Mark(tool, points, self.colour, self.width)
