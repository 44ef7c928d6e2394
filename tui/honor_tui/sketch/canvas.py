"""The `Canvas` widget: a picture that is drawn with the keys or the mouse."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from textual import events
from textual.message import Message
from textual.reactive import var

from honor_core.sketch.marks import COLOURS, HEIGHT, WIDTH, Mark, Point, Tool
from honor_tui.kit.keys import Key, dispatch
from honor_tui.kit.painted import Painted
from honor_tui.kit.surface import Surface
from honor_tui.sketch.canvas_painter import CanvasView, Cursor, Viewport, paint_canvas
from honor_tui.sketch.local_canvas import LocalCanvas
from honor_tui.sketch.pen import FREEHAND, SHAPES, STEPS, DrawingPen
from honor_tui.sketch.toolbox import marking_keys, move_keys, tool_keys

__all__ = ["Canvas"]

_RIGHT_BUTTON = 3
_Value = TypeVar("_Value")


class Canvas(Painted, can_focus=True):
    """A picture of 56x36 pixels, shown as large as fits. 56x18 cells show every pixel.

    A drag with the mouse uses the tool, and a drag with the right button erases. With focus:

    - The arrows or W A S D move the cursor, and Q E Z C move it diagonally.
    - Space puts the pen down or lifts it, starts or finishes a shape, or fills.
    - P L B O F X choose the pen, line, box, ellipse, fill or eraser, and 1 to 8 a colour.
    - K changes the thickness, and G the step. U undoes, R redoes and N clears.

    Other keys go on to the app. It posts `Canvas.Drawn` and `Canvas.PenChanged`.
    `Mark` and `Tool` are in `honor_core.sketch.marks`.
    """

    marks: var[Sequence[Mark]] = var((), init=False)
    """The picture, as a tuple of all that was drawn, with undo and redo. Assign to replace it."""
    tool = var(Tool.PEN, init=False)
    """The pen, line, box, ellipse, fill or eraser: a `Tool`, or its name."""
    colour = var(1, init=False)
    """1 to 8, as in `honor_tui.sketch.inks.PAINTS`. A change swaps the eraser for the pen."""
    thickness = var(1, init=False)
    """The width of a line: 1 or 2 pixels."""
    step = var(4, init=False)
    """How far a key moves the cursor: 1, 2, 4 or 8 pixels."""
    read_only = var(False, init=False)
    """Nothing can be drawn, and there is no cursor. `marks` can still be assigned."""
    caption = var("", init=False)
    """A line of text in the middle of the paper. It is no part of the picture."""

    @dataclass
    class Drawn(Message):
        """A mark was added. Each step of a stroke is a mark, and so are undo, redo and clear."""

        canvas: "Canvas"
        mark: Mark

        @property
        def control(self) -> "Canvas":
            return self.canvas

    @dataclass
    class PenChanged(Message):
        """The tool, colour, thickness or step changed, or a drag began or ended."""

        canvas: "Canvas"

        @property
        def control(self) -> "Canvas":
            return self.canvas

    def __init__(
        self,
        marks: Iterable[Mark] = (),
        *,
        tool: Tool = Tool.PEN,
        colour: int = 1,
        read_only: bool = False,
        accept: Callable[[Mark], bool] | None = None,
        name: str | None = None,
        id: str | None = None,
        classes: str | None = None,
        disabled: bool = False,
    ) -> None:
        """`accept` is asked whether each new mark is to be added. The default is `can_draw`."""
        super().__init__(name=name, id=id, classes=classes, disabled=disabled)
        self.picture = LocalCanvas()
        self._accept = accept or self.can_draw
        self._drag: Viewport | None = None
        """Where the paper was on the screen at the last step of a drag."""
        self._tool_after_drag: Tool | None = None
        self.reset_pen()
        self.marks, self.colour, self.tool, self.read_only = tuple(marks), colour, tool, read_only

    def draw(self, mark: Mark) -> bool:
        """Add a mark as if the user had drawn it. Returns whether it was accepted."""
        count = len(self.marks)
        if self.read_only or not self._accept(mark):
            return False
        # `accept` may have passed the mark to something that has already reported it back.
        if len(self.marks) == count:
            self.picture.add(mark)
            self.marks = self.picture.marks
        self.post_message(self.Drawn(self, mark))
        return True

    def can_draw(self, mark: Mark) -> bool:
        """False for an undo or a redo when there is nothing to undo or redo."""
        canvas = self.picture.canvas
        return {Tool.UNDO: canvas.can_undo, Tool.REDO: canvas.can_redo}.get(mark.tool, True)

    def undo(self) -> None:
        self.pen.command(Tool.UNDO)

    def redo(self) -> None:
        self.pen.command(Tool.REDO)

    def clear(self) -> None:
        """Erase the whole picture. `undo` brings it back."""
        self.pen.command(Tool.CLEAR)

    def follow(self, marks: Sequence[Mark]) -> None:
        """Show a remote copy of the picture, but keep the latest marks if it only lacks those."""
        self.picture.follow(marks, ahead=True)
        self.marks = self.picture.marks

    def reset_pen(self) -> None:
        """Go back to a thin black pen in the middle of the paper."""
        self.end_drag()
        self.pen = DrawingPen(self.draw, self._pen_changed)
        self._move_keys, self._tool_keys = move_keys(self.pen), tool_keys(self.pen)
        self._pen_changed()

    @property
    def view(self) -> CanvasView:
        """What `paint_canvas` needs to paint this canvas."""
        pen = self.pen
        preview = pen.preview if pen.anchor else None
        return CanvasView(bytes(self.picture.canvas.pixels), preview, self.cursor, self.caption)

    @property
    def cursor(self) -> Cursor | None:
        """The keyboard's cursor, while it is shown."""
        pen = self.pen
        if self.read_only or pen.by_mouse or (self.can_focus and not self.has_focus):
            return None
        if pen.anchor or (pen.down and pen.tool is Tool.PEN):
            return Cursor(pen.cursor, pen.down)
        tip = pen.preview if pen.tool in FREEHAND else Mark(Tool.PEN, (pen.cursor,))
        return Cursor(pen.cursor, pen.down, tip)

    def paint(self, surface: Surface) -> None:
        paint_canvas(surface, self.view, self.look)

    def validate_marks(self, marks: Iterable[Mark]) -> tuple[Mark, ...]:
        return tuple(marks)

    def validate_tool(self, tool: str) -> Tool:
        _require("tool", tool, (*FREEHAND, *SHAPES, Tool.FILL))
        return Tool(tool)

    def validate_colour(self, colour: int) -> int:
        return _require("colour", colour, range(1, COLOURS + 1))

    def validate_thickness(self, thickness: int) -> int:
        return _require("thickness", thickness, (1, 2))

    def validate_step(self, step: int) -> int:
        return _require("step", step, STEPS)

    def watch_marks(self, marks: Sequence[Mark]) -> None:
        if list(marks) != self.picture.marks:
            self.pen.lift()
            self.picture.follow(marks)
        self.repaint()

    def watch_tool(self, tool: Tool) -> None:
        if tool is not self.pen.tool:
            self.pen.take(tool)

    def watch_colour(self, colour: int) -> None:
        if colour != self.pen.colour:
            self.pen.dip(colour)

    def watch_thickness(self, thickness: int) -> None:
        if thickness != self.pen.width:
            self.pen.change_width()

    def watch_step(self, step: int) -> None:
        if step != self.pen.step:
            self.pen.step = step
            self._pen_changed()

    def watch_read_only(self) -> None:
        self.end_drag()
        self.pen.lift()
        self.repaint()

    def watch_caption(self) -> None:
        self.repaint()

    def _pen_changed(self) -> None:
        pen = self.pen
        self.tool, self.colour, self.thickness = pen.tool, pen.colour, pen.width
        self.step = pen.step
        self.repaint()
        if self.is_mounted:
            self.post_message(self.PenChanged(self))

    def keys(self, extra: Iterable[Key] = ()) -> list[Key]:
        """The keys that work now, with any `extra` ones listed before those of the tools.

        A screen that dispatches these itself sets `can_focus` to False.
        """
        if self.read_only:
            return []
        mark, *shape = marking_keys(self.pen)
        return [mark, *self._move_keys, *shape, *extra, *self._tool_keys]

    def on_key(self, event: events.Key) -> None:
        if dispatch(self.keys(), event):
            event.stop()
            event.prevent_default()
            self.repaint()

    def on_focus(self) -> None:
        self.repaint()

    def on_blur(self) -> None:
        self.repaint()

    def post_message(self, message: Message) -> bool:
        # The handlers run too late for this: the rest of a fast drag is already on its way.
        if isinstance(message, events.MouseDown) and not (self.read_only or self.disabled):
            self.capture_mouse()
        elif isinstance(message, events.MouseUp):
            self.release_mouse()
        return super().post_message(message)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        viewport, pen = Viewport.fit(self.content_region), self.pen
        if self.read_only or not viewport.paper.contains_point(event.screen_offset):
            return
        self._drag = viewport
        self._restore_tool()
        if event.button == _RIGHT_BUTTON:
            self._tool_after_drag = pen.tool
            pen.take(Tool.ERASER)
        point = viewport.pixel_at(event.pointer_screen_x, event.pointer_screen_y)
        pen.press_at(self._fill_point(point, viewport.zoom) if pen.tool is Tool.FILL else point)
        self._pen_changed()

    def on_mouse_move(self, event: events.MouseMove) -> None:
        # A move with no button held means that the release was lost: it must not draw.
        if self._drag and event.button:
            self._drag_to(event)
            self.repaint()

    def on_mouse_up(self, event: events.MouseUp) -> None:
        if self._drag:
            self._drag_to(event)
            self.pen.release()
            self._drag = None
            self._restore_tool()
            self._pen_changed()

    def end_drag(self) -> None:
        """Abandon any drag, and release the mouse."""
        if self._drag:
            self._drag = None
            self.pen.lift()
            self._restore_tool()
            self.release_mouse()

    def _drag_to(self, event: events.MouseEvent) -> None:
        viewport = Viewport.fit(self.content_region)
        point = viewport.pixel_at(event.pointer_screen_x, event.pointer_screen_y)
        if viewport != self._drag:
            self._drag = viewport
            self.pen.jump_to(point)
        elif self.pen.tool is not Tool.FILL:
            self.pen.drag_to(point)

    def _restore_tool(self) -> None:
        if self._tool_after_drag:
            self.pen.take(self._tool_after_drag)
            self._tool_after_drag = None

    def _fill_point(self, point: Point, zoom: int) -> Point:
        """A cell may hold two pixels. If only the upper one is inked, the lower is filled."""
        x, y = point
        pixels = self.picture.canvas.pixels
        if zoom < 4 and y + 1 < HEIGHT:
            upper, lower = pixels[y * WIDTH + x], pixels[(y + 1) * WIDTH + x]
            return (x, y + 1) if upper and not lower else point
        return point


def _require(name: str, value: _Value, allowed: Sequence[object]) -> _Value:
    if value not in allowed:
        choices = ", ".join(map(str, allowed))
        raise ValueError(f"A canvas's {name} can't be {value!r}. Choose from {choices}.")
    return value
