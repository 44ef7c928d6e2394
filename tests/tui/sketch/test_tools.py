"""Every tool, by keyboard and by mouse, checked in the marks sent and on the screen."""

import pytest
from textual import events

from honor_core.sketch import live_picture
from honor_core.sketch.guesser import impressions
from honor_core.sketch.marks import WIDTH
from tests.support.sketching import (
    DOOR,
    LONG_STEPS_HOUSE,
    RIGHT,
    cell,
    click,
    drag,
    drawing_in_practice,
    inked,
    keys,
    mouse,
    on_screen,
    shows,
)


def area(left, top, right, bottom, ink=1):
    return {(x, y): ink for x in range(left, right + 1) for y in range(top, bottom + 1)}


def without(picture, gone):
    return {point: ink for point, ink in picture.items() if point not in gone}


LINE = area(28, 16, 36, 16)
BOX = without(area(28, 16, 36, 24), area(29, 17, 35, 23))
RING = {
    (28 + x, 16 + y): 1
    for y, row in enumerate([".###.", "#...#", "#...#", "#...#", ".###."])
    for x, dot in enumerate(row)
    if dot == "#"
}
A_LINE, A_BOX = [(28, 16), (36, 16)], [(28, 16), (36, 24)]
TOOLS = {
    "pen": ("space right right space down", [A_LINE], LINE),
    "thick pen": ("k space right right space", ["K thin", A_LINE], area(28, 16, 37, 17)),
    "line": (
        "l space down down right right space",
        ["L line", [(28, 16), (28, 24), (36, 24)]],
        {(28 + along, 16 + along): 1 for along in range(9)},
    ),
    "box": ("b space c c space", ["B box", A_BOX], BOX),
    "ellipse": ("o space c enter", ["O ellipse", [(28, 16), (32, 20)]], RING),
    "fill": (
        "b space c c space q f 6 space",
        ["B box", A_BOX, "F fill", "6    7", [(32, 20)]],
        BOX | area(29, 17, 35, 23, 6),
    ),
    "eraser": (
        "space right right x space left",
        [A_LINE, "X eraser", [(36, 16), (32, 16)]],
        area(28, 16, 31, 16),
    ),
    "undo": (
        "space right right space space down down u",
        [A_LINE, [(36, 16), (36, 20), (36, 24)], "U undo"],
        LINE,
    ),
    "redo": ("space right right u r", [A_LINE, "U undo", "R redo"], LINE),
    "clear": ("space right right n space", [A_LINE, "N clear", [(36, 16)]], {(36, 16): 1}),
    "undone clear": ("space right right n u", [A_LINE, "N clear", "U undo"], LINE),
}


def drawn(person):
    return inked(person.page.round.view.marks)


@pytest.mark.parametrize("tool", TOOLS)
async def test_a_tool_by_keyboard(tool):
    pressed, _, picture = TOOLS[tool]
    async with drawing_in_practice() as person:
        await keys(person, pressed)
        assert drawn(person) == picture
        await person.until(lambda: shows(person, picture))


@pytest.mark.parametrize("tool", TOOLS)
async def test_a_tool_by_mouse(tool):
    _, moves, picture = TOOLS[tool]
    async with drawing_in_practice() as person:
        for move in moves:
            await (click(person, move) if isinstance(move, str) else drag(person, *move))
        assert drawn(person) == picture
        await person.until(lambda: on_screen(person) == picture)


async def test_eight_colours_by_key_and_by_click():
    async with drawing_in_practice() as person:
        await keys(person, "g g")
        for ink in range(1, 9):
            await keys(person, f"{ink} space space right")
        for ink, label in enumerate(["1    2", "2    3", "3    4", "4  │", "5    6"], 1):
            await click(person, label)
            await drag(person, (ink, 0))
        picture = {(27 + ink, 16): ink for ink in range(1, 9)} | {(n, 0): n for n in range(1, 6)}
        assert drawn(person) == picture
        await person.until(lambda: on_screen(person) == picture)


async def test_every_direction_step_and_shift():
    async with drawing_in_practice() as person:
        pen = person.page.panel.canvas.pen
        for pressed, place in [
            ("q", (24, 12)),
            ("e", (28, 8)),
            ("c", (32, 12)),
            ("z", (28, 16)),
            ("w a", (24, 12)),
            ("s d", (28, 16)),
            ("shift+right C", (30, 17)),
            ("shift+left Q", (28, 16)),
            ("g pagedown", (36, 24)),
            ("g home", (35, 23)),
            ("g up", (35, 21)),
        ]:
            await keys(person, pressed)
            assert pen.cursor == place, pressed


async def test_the_cursor_stops_at_the_edge_and_comes_back_on_its_grid():
    async with drawing_in_practice() as person:
        await keys(person, "space" + " right" * 9)
        assert drawn(person) == area(28, 16, 55, 16)
        await keys(person, "left")
        assert person.page.panel.canvas.pen.cursor == (52, 16)


@pytest.mark.parametrize("pressed", [LONG_STEPS_HOUSE, f"{LONG_STEPS_HOUSE} {DOOR}"])
async def test_the_house_in_the_help_is_a_house(pressed):
    assert len(LONG_STEPS_HOUSE.split()) <= 20
    async with drawing_in_practice() as person:
        await keys(person, pressed)
        pixels = person.page.panel.canvas.picture.canvas.pixels
        assert next(iter(impressions(pixels))) == "house"


async def test_a_shape_is_only_a_preview_until_it_is_finished():
    async with drawing_in_practice() as person:
        await keys(person, "b space c c")
        await person.until(lambda: shows(person, BOX))
        assert drawn(person) == {}
        await keys(person, "escape")
        await person.until(lambda: shows(person, {}))
        assert person.page.round is not None


async def test_a_fast_drag_leaves_no_gaps_and_is_clipped_at_the_edge():
    async with drawing_in_practice() as person:
        await drag(person, (0, 0), (30, 30), (70, 30))
        assert drawn(person) == {(n, n): 1 for n in range(31)} | area(30, 30, WIDTH - 1, 30)


async def test_a_drag_that_ends_over_a_tool_does_not_take_it():
    async with drawing_in_practice() as person:
        await drag(person, (50, 2), (61, 2))
        assert person.page.panel.canvas.pen.tool == "pen"


async def test_the_right_button_erases_and_gives_the_tool_back():
    async with drawing_in_practice() as person:
        await drag(person, *A_LINE)
        await drag(person, (36, 16), (32, 16), button=RIGHT)
        await drag(person, (0, 0))
        assert drawn(person) == area(28, 16, 31, 16) | {(0, 0): 1}


async def test_a_click_to_fill_beside_a_line_fills_the_paper():
    async with drawing_in_practice() as person:
        await keys(person, "b space c c space f 2")
        await drag(person, (32, 16))
        assert drawn(person) == BOX | area(29, 17, 35, 23, 2)


async def test_a_lost_release_does_not_leave_the_pen_drawing():
    async with drawing_in_practice() as person:
        await mouse(person, events.MouseDown, *cell(person, (4, 4)))
        await mouse(person, events.MouseMove, *cell(person, (40, 20)), 0)
        await drag(person, (8, 8))
        assert drawn(person) == {(4, 4): 1, (8, 8): 1}


@pytest.mark.parametrize("size", [(120, 40), (200, 60)])
async def test_the_mouse_finds_the_same_pixels_on_a_larger_terminal(size):
    async with drawing_in_practice(size=size) as person:
        assert person.page.panel.places.paper.width > WIDTH
        await keys(person, "b")
        await drag(person, *A_BOX)
        assert drawn(person) == BOX


async def test_resizing_in_mid_stroke_loses_nothing_and_adds_nothing():
    async with drawing_in_practice() as person:
        await keys(person, "space right")
        await person.pilot.resize_terminal(40, 10)
        await person.see("more room")
        await person.pilot.resize_terminal(80, 24)
        await person.see("pen is down")
        await keys(person, "right")
        assert drawn(person) == LINE

        await mouse(person, events.MouseDown, *cell(person, (0, 0)))
        await mouse(person, events.MouseMove, *cell(person, (8, 0)))
        await person.pilot.resize_terminal(120, 40)
        await person.until(lambda: person.page.panel.places.zoom == 3)
        await mouse(person, events.MouseMove, *cell(person, (4, 8)))
        await mouse(person, events.MouseUp, *cell(person, (12, 8)))
        assert drawn(person) == LINE | area(0, 0, 8, 0) | area(4, 8, 12, 8)


async def test_a_full_picture_says_so_and_keeps_what_it_has(monkeypatch):
    monkeypatch.setattr(live_picture, "MAX_POINTS", 3)
    async with drawing_in_practice() as person:
        await keys(person, "space right right down")
        await person.see("points that one can hold")
        assert drawn(person) == LINE
        assert shows(person, LINE)
