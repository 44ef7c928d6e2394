from hypothesis import given, settings
from hypothesis import strategies as st

from honor_core.sketch.canvas import UNDO_DEPTH, Canvas, outline
from honor_core.sketch.marks import COLOURS, HEIGHT, WIDTH, Mark, Tool

UNDO, REDO, CLEAR = Mark(Tool.UNDO), Mark(Tool.REDO), Mark(Tool.CLEAR)
on_canvas = st.tuples(st.integers(0, WIDTH - 1), st.integers(0, HEIGHT - 1))
anywhere = on_canvas | st.tuples(st.integers(), st.integers())
any_mark = st.builds(
    Mark,
    st.sampled_from(Tool),
    st.lists(anywhere, max_size=4).map(tuple),
    st.integers(-1, 300) | st.integers(1, COLOURS),
    st.integers(-1, 3),
)


def mark(tool, *points, **style):
    return Mark(tool, points, **style)


def corner(*marks, width=7, height=5):
    pixels = Canvas(marks).pixels
    return ["".join(str(ink or ".") for ink in pixels[y * WIDTH :][:width]) for y in range(height)]


def test_each_shape_has_its_exact_pixels():
    ends = (0, 0), (6, 4)
    assert corner(mark(Tool.LINE, *ends)) == ["1......", ".11....", "...1...", "....11.", "......1"]
    assert corner(mark(Tool.BOX, *ends, colour=3)) == ["3333333", *["3.....3"] * 3, "3333333"]
    assert corner(mark(Tool.ELLIPSE, *ends)) == [".11111.", *["1.....1"] * 3, ".11111."]
    assert corner(mark(Tool.PEN, (1, 1), (3, 1), width=2), height=3) == [
        ".......",
        ".1111..",
        ".1111..",
    ]


def test_the_eraser_is_wider_than_the_pen():
    page = mark(Tool.FILL, (0, 0))
    assert Canvas([page, mark(Tool.ERASER, (9, 9))]).inked == WIDTH * HEIGHT - 4
    assert Canvas([page, mark(Tool.ERASER, (9, 9), width=2)]).inked == WIDTH * HEIGHT - 16


@given(on_canvas, on_canvas)
def test_a_fast_drag_leaves_no_gap_and_is_the_same_in_both_directions(start, end):
    pixels = outline(mark(Tool.PEN, start, end))
    assert pixels == outline(mark(Tool.PEN, end, start)) >= {start, end}
    assert len(pixels) == 1 + max(abs(start[0] - end[0]), abs(start[1] - end[1]))
    for x, y in pixels - {max(start, end)}:
        assert pixels & {(x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)} - {(x, y)}


@given(st.integers(0, WIDTH - 3), st.integers(0, HEIGHT - 3))
def test_an_ellipse_touches_its_box_and_keeps_a_fill_out(across, down):
    ellipse = mark(Tool.ELLIPSE, (1, 1), (1 + across, 1 + down))
    xs, ys = zip(*outline(ellipse), strict=True)
    assert (min(xs), max(xs), min(ys), max(ys)) == (1, 1 + across, 1, 1 + down)
    pixels = Canvas([ellipse, mark(Tool.FILL, (0, 0), colour=2)]).pixels
    assert pixels[(1 + down // 2) * WIDTH + 1 + across // 2] != 2


def test_a_fill_stops_at_a_diagonal_and_does_not_wrap_round_the_edge():
    canvas = Canvas([mark(Tool.LINE, (0, 3), (3, 0)), mark(Tool.FILL, (0, 0), colour=2)])
    assert canvas.pixels.count(2) == 6
    for x, filled in (0, 10), (WIDTH - 1, WIDTH - 11):
        wall = mark(Tool.LINE, (10, 0), (10, HEIGHT))
        assert Canvas([wall, mark(Tool.FILL, (x, 5), colour=2)]).pixels.count(2) == filled * HEIGHT


def test_a_fill_on_ink_recolours_only_what_touches():
    marks = mark(Tool.LINE, (0, 0), (2, 0)), mark(Tool.LINE, (4, 0), (6, 0))
    assert corner(*marks, mark(Tool.FILL, (1, 0), colour=5), height=1) == ["555.111"]


def test_more_joins_on_in_its_strokes_style_and_is_undone_with_it():
    stroke = mark(Tool.PEN, (0, 0), colour=4), mark(Tool.MORE, (3, 0)), mark(Tool.MORE, (6, 0))
    assert corner(*stroke, height=1) == ["4444444"]
    assert Canvas([*stroke, UNDO]).inked == 0
    rubbed = mark(Tool.ERASER, (1, 0)), mark(Tool.MORE, (3, 0))
    assert corner(*stroke, *rubbed, height=1) == ["4....44"]


def test_more_after_an_undo_does_not_join_the_undone_stroke():
    assert corner(mark(Tool.PEN, (0, 0)), UNDO, mark(Tool.MORE, (6, 0)), height=1) == ["......1"]


def test_undo_takes_back_a_clear_and_new_ink_ends_redo():
    canvas = Canvas([mark(Tool.BOX, (0, 0), (2, 2)), CLEAR])
    assert (canvas.inked, canvas.can_undo, canvas.can_redo) == (0, True, False)
    canvas.apply(UNDO)
    assert (canvas.inked, canvas.can_redo) == (8, True)
    canvas.apply(mark(Tool.PEN, (9, 9)))
    canvas.apply(REDO)
    assert (canvas.inked, canvas.can_redo) == (9, False)


def test_a_mark_that_changes_nothing_is_no_step_to_undo():
    dot = mark(Tool.PEN, (1, 1))
    assert not Canvas([dot, dot, mark(Tool.ERASER, (30, 30)), UNDO]).can_undo


def test_undo_reaches_back_a_bounded_way():
    dots = [mark(Tool.PEN, (n % WIDTH, n // WIDTH)) for n in range(UNDO_DEPTH + 3)]
    assert Canvas([*dots, *[UNDO] * len(dots)]).inked == 3


def test_what_is_off_the_canvas_is_clipped_not_moved():
    far = 10**30
    assert outline(mark(Tool.LINE, (-far, -far), (far, far))) == {(n, n) for n in range(HEIGHT)}
    for tool in Tool.BOX, Tool.ELLIPSE, Tool.FILL:
        assert Canvas([mark(tool, (-far, -far), (far, far))]).inked == 0


@settings(max_examples=60)
@given(st.lists(any_mark, max_size=12))
def test_any_marks_give_a_valid_picture_that_undo_and_redo_restore(marks):
    canvas = Canvas(marks)
    picture, steps = bytes(canvas.pixels), 0
    assert len(picture) == WIDTH * HEIGHT and max(picture) <= COLOURS
    while canvas.can_undo:
        canvas.apply(UNDO)
        steps += 1
    assert canvas.inked == 0
    for _ in range(steps):
        canvas.apply(REDO)
    assert canvas.pixels == picture
