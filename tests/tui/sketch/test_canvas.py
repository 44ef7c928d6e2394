"""The Canvas widget in a plain Textual app, and its painter with no app."""

import pytest
from textual import events
from textual.app import App
from textual.widgets import Input

from honor_core.sketch.marks import Mark, Tool
from honor_tui.kit.look import Depth, Look
from honor_tui.kit.surface import Surface
from honor_tui.sketch.canvas import Canvas
from honor_tui.sketch.canvas_painter import CanvasView, Cursor, paint_canvas
from tests.support.sketching import drag, drawing_in_practice, inked, keys
from tests.tui.sketch.test_tools import LINE, TOOLS

ASCII = Look(depth=Depth.NONE, ascii=True)
BORDER = Mark(Tool.BOX, ((0, 0), (55, 35)))
SIZES = [(0, 0), (1, 1), (0, 9), (9, 0), (27, 8), (56, 18), (57, 90), (500, 200)]


class Plain(App):
    def __init__(self, *widgets):
        super().__init__()
        self.widgets, self.drawn, self.other_keys = widgets, [], []

    def compose(self):
        yield from self.widgets

    def on_canvas_drawn(self, event):
        self.drawn.append(event.mark)

    def on_key(self, event):
        self.other_keys.append(event.key)

    def send_keys(self, names):
        for name in names.split():
            self.post_message(events.Key(name, name if len(name) == 1 else None))

    def send_drag(self, first, *rest):
        """All at once, as the reports of a fast drag arrive over a network."""
        moves = [(events.MouseMove, cell) for cell in rest]
        for kind, (x, y) in (events.MouseDown, first), *moves, (events.MouseUp, rest[-1]):
            self.post_message(kind(None, x, y, 0, 0, 1, False, False, False))


async def settle(pilot):
    await pilot.pause()
    await pilot.pause()


def painted(view, size, look=ASCII):
    surface = Surface(*size)
    paint_canvas(surface, view, look)
    return surface.text().splitlines()


def test_the_painter_centres_the_largest_picture_that_fits():
    rows = painted(CanvasView.of([BORDER]), (60, 20))
    assert rows[1] == "  #" + '"' * 54 + "#  " and rows[18] == "  #" + "m" * 54 + "#  "
    assert painted(CanvasView.of([BORDER]), (112, 36))[0] == "#" * 112


def test_the_painter_shows_the_cursor_and_the_caption():
    rows = painted(CanvasView(cursor=Cursor((3, 4)), caption="Wait"), (56, 18))
    assert (rows[2].index("+"), rows[8].strip()) == (3, "Wait")


@pytest.mark.parametrize("look", [Look(), ASCII])
@pytest.mark.parametrize("size", SIZES)
def test_the_painter_stays_inside_any_size(size, look):
    surface = Surface(*size)
    paint_canvas(surface, CanvasView(preview=BORDER, cursor=Cursor((55, 35)), caption="Hi"), look)
    assert [len(row) for row in surface.rows] == [size[0]] * size[1]


@pytest.mark.parametrize("tool", TOOLS)
async def test_every_tool_works_by_key_and_posts_its_marks(tool):
    pressed, _, picture = TOOLS[tool]
    app = Plain(canvas := Canvas())
    async with app.run_test() as pilot:
        app.send_keys(f"{pressed} f5")
        await settle(pilot)
        assert inked(canvas.marks) == picture
        assert (tuple(app.drawn), app.other_keys) == (canvas.marks, ["f5"])


async def test_css_sizes_it_and_a_fast_drag_may_end_outside_it():
    app = Plain(Input(), canvas := Canvas(tool="line", colour=2))
    canvas.set_styles("width: 58; height: 20; border: round red;")
    async with app.run_test() as pilot:
        assert (canvas.surface.width, canvas.surface.height, canvas.cursor) == (56, 18, None)
        app.send_drag((51, 5), (70, 5))
        await settle(pilot)
        assert inked(canvas.marks) == {(x, 2): 2 for x in range(50, 56)}
        assert canvas.has_focus and app.mouse_captured is None


async def test_it_takes_keys_at_any_size():
    app = Plain(canvas := Canvas([BORDER]))
    async with app.run_test() as pilot:
        for canvas.styles.width, canvas.styles.height in SIZES:
            await pilot.pause()
            canvas.focus()
            await pilot.pause()
            app.send_keys("space space")
        await settle(pilot)
        assert canvas.surface.width == 500 and inked(canvas.marks)[28, 16] == 1


async def test_its_attributes_and_its_keys_stay_in_step():
    app = Plain(canvas := Canvas())
    async with app.run_test() as pilot:
        canvas.tool, canvas.colour, canvas.thickness, canvas.step = Tool.BOX, 3, 2, 8
        app.send_keys("space c space x k g")
        await settle(pilot)
        assert canvas.marks == (Mark(Tool.BOX, ((28, 16), (36, 24)), 3, 2),)
        assert (canvas.tool, canvas.thickness, canvas.step) == (Tool.ERASER, 1, 1)
        canvas.marks = [BORDER]
        canvas.undo()
        assert canvas.view.pixels == CanvasView().pixels
        canvas.redo()
        assert canvas.view.pixels == CanvasView.of([BORDER]).pixels


async def test_a_read_only_canvas_is_not_drawn_on_and_passes_keys_on():
    app = Plain(canvas := Canvas([BORDER], read_only=True))
    async with app.run_test() as pilot:
        app.send_keys("space n")
        app.send_drag((20, 8), (30, 8))
        canvas.clear()
        await settle(pilot)
        assert (canvas.marks, canvas.cursor, app.other_keys) == ((BORDER,), None, ["space", "n"])


@pytest.mark.parametrize(
    ("name", "value"), [("tool", "undo"), ("colour", 9), ("thickness", 0), ("step", 3)]
)
def test_a_bad_value_is_refused_with_the_choices(name, value):
    with pytest.raises(ValueError, match=f"{name} can't be .* Choose from"):
        setattr(Canvas(), name, value)


async def test_in_a_round_a_key_acts_once_even_after_a_click_on_the_canvas():
    async with drawing_in_practice() as person:
        await drag(person, (28, 16))
        await keys(person, "space right right")
        assert inked(person.page.query_one(Canvas).marks) == LINE
