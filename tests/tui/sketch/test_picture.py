"""The picture's cells, at each zoom and in each kind of terminal."""

import pytest

from honor_core.sketch.canvas import Canvas
from honor_core.sketch.marks import Mark, Tool
from honor_tui.kit.look import Depth, Look
from honor_tui.sketch.layout import arrange
from honor_tui.sketch.local_canvas import LocalCanvas
from honor_tui.sketch.picture import cells_at, render

NO_COLOUR = Look(depth=Depth.NONE)
FILLED_BOX = (Mark(Tool.BOX, ((0, 1), (5, 6))), Mark(Tool.FILL, ((2, 3),), 4))


def text(marks, look, zoom=2):
    return render(bytes(Canvas(marks).pixels), zoom, look).text()


@pytest.mark.parametrize(
    ("look", "rows"),
    [
        (NO_COLOUR, ["▄▄▄▄▄▄", "█░░░░█", "█░░░░█", "▀▀▀▀▀▀"]),
        (Look(depth=Depth.NONE, ascii=True), ["mmmmmm", "#::::#", "#::::#", '""""""']),
        (Look(depth=Depth.BASIC, ascii=True), ["mmmmmm", "#    #", "#    #", '""""""']),
    ],
)
def test_a_fill_never_swallows_its_outline(look, rows):
    assert [row[:6] for row in text(FILLED_BOX, look).splitlines()[:4]] == rows


def test_without_colour_a_coloured_line_shows_on_paper_and_on_a_fill():
    line = Mark(Tool.LINE, ((3, 0), (3, 35)), 2)
    assert text([line], NO_COLOUR).splitlines()[5][:6] == "   █  "
    assert text([Mark(Tool.FILL, ((0, 0),), 6), line], NO_COLOUR).splitlines()[5][:6] == "░░░█░░"


@pytest.mark.parametrize("zoom", range(1, 7))
def test_every_upright_line_is_as_thick_as_the_next(zoom):
    lines = ([Mark(Tool.LINE, ((x, 0), (x, 35)))] for x in range(56))
    widths = {text(line, NO_COLOUR, zoom).splitlines()[0].count("█") for line in lines}
    assert widths == {(zoom + 1) // 2}


@pytest.mark.parametrize("depth", [Depth.TRUE, Depth.EXTENDED, Depth.BASIC])
def test_the_paper_and_the_eight_inks_all_differ(depth):
    look = Look(depth=depth)
    cells = (render(bytes([ink]) * 56 * 36, 2, look).rows[0][0] for ink in range(10))
    assert len({look.style(ink).bgcolor for _, ink in cells}) == 10


def test_the_parts_fit_and_never_overlap_at_any_size():
    for width in range(80, 260, 7):
        for height in range(22, 80):
            places = arrange(width, height)
            parts = [places.banner, places.frame, places.side, places.prompt]
            assert places.paper.size == cells_at(places.zoom)
            assert all(part.right <= width and part.bottom <= height for part in parts)
            assert min(min(part.offset) for part in parts) >= 0
            assert not any(a.overlaps(b) for a in parts for b in parts if a is not b)


def test_a_local_canvas_follows_marks_that_grow_shrink_or_change():
    box, fill = FILLED_BOX
    local = LocalCanvas()
    for marks in [box], [box, fill], [box], [fill], []:
        local.follow(marks)
        assert local.canvas.pixels == Canvas(marks).pixels


def test_the_drawers_copy_keeps_marks_that_are_not_yet_reported_back():
    local = LocalCanvas()
    for mark in FILLED_BOX:
        local.add(mark)
    local.follow(FILLED_BOX[:1], ahead=True)
    assert local.canvas.pixels == Canvas(FILLED_BOX).pixels
