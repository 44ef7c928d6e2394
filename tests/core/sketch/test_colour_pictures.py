from hashlib import sha256
from importlib.resources import files

from honor_core.chance import Stream
from honor_core.sketch.artist import draw, paint, placed
from honor_core.sketch.bot_round import drawing_seconds
from honor_core.sketch.canvas import Canvas
from honor_core.sketch.colouring import BLACK, PIXELS_A_MARK, copied, fills_within
from honor_core.sketch.guessable import first_words, guessable_words
from honor_core.sketch.guesser import impressions
from honor_core.sketch.marks import COLOURS, HEIGHT, MAX_POINTS, WIDTH, Mark, Tool
from honor_core.sketch.pictures import PixelPicture, drawable_words, every_picture
from honor_core.sketch.record import BLANK_PIXELS

DATA = files("honor_core.sketch") / "data"
FIRST_RELEASE_BYTES = 112_021


def inked(marks):
    pixels = Canvas(marks).pixels
    return {(at % WIDTH, at // WIDTH): ink for at, ink in enumerate(pixels) if ink}


def is_coloured(picture):
    if isinstance(picture, PixelPicture):
        return all(max(map(max, rows)) > BLACK for rows in picture.versions)
    return max(*picture.fills, *picture.inks) > BLACK


def test_450_words_of_the_table_are_drawn_in_colour_and_add_under_a_megabyte():
    rows = (DATA / "words.tsv").read_text(encoding="utf-8").splitlines()[1:]
    assert set(first_words()) <= drawable_words() <= {r.split("\t")[1].split("|")[0] for r in rows}
    assert all(map(every_picture, drawable_words()))
    assert sum(any(map(is_coloured, every_picture(word))) for word in drawable_words()) >= 450
    size = sum(len((DATA / name).read_bytes()) for name in ("pictures.tsv", "pixel-pictures.tsv"))
    assert size - FIRST_RELEASE_BYTES < 1_000_000


def test_every_pixel_picture_fits_the_canvas_and_its_inks():
    for word in drawable_words():
        for picture in every_picture(word):
            for rows in picture.versions if isinstance(picture, PixelPicture) else ():
                assert len(rows) <= HEIGHT and {len(row) for row in rows} == {len(rows[0])}, word
                assert len(rows[0]) <= WIDTH and max(map(max, rows)) <= COLOURS, word


def test_the_outline_is_first_the_fills_are_last_and_none_leaks():
    for word in sorted(drawable_words() - set(first_words()))[::6]:
        for picture in every_picture(word):
            if not isinstance(picture, PixelPicture):
                continue
            wanted = placed(picture, Stream(word))
            marks = copied(wanted, Stream(word))
            assert inked(marks) == wanted and len(wanted) > 2 * BLANK_PIXELS, word
            assert (marks[0].tool, marks[0].colour) == (Tool.PEN, BLACK)
            is_fill = [mark.tool is Tool.FILL for mark in marks]
            assert is_fill == sorted(is_fill)
            assert all(0 < len(m.points) <= PIXELS_A_MARK and m.colour for m in marks)
            assert sum(mark.cost for mark in marks) < MAX_POINTS / 10
            assert drawing_seconds(marks, 30) <= 12


def test_any_pixels_are_copied_exactly():
    for seed in range(3):
        chance = Stream(seed)
        blocks = [[chance.below(4) for _ in range(HEIGHT)] for _ in range(WIDTH)]
        side = 1 + 2 * seed
        every = {(x, y): blocks[x // side][y // side] for x in range(WIDTH) for y in range(HEIGHT)}
        wanted = {at: ink for at, ink in every.items() if ink}
        assert inked(copied(wanted, chance)) == wanted


def test_only_what_lines_enclose_is_filled():
    lines = [
        Mark(Tool.BOX, ((2, 2), (20, 20))),
        Mark(Tool.BOX, ((4, 4), (8, 8))),
        Mark(Tool.PEN, ((30, 2), (30, 20), (40, 20), (40, 2))),
    ]
    for small in 0, 4:
        pixels = inked([*lines, *fills_within(Canvas(lines).pixels, 2, small)])
        assert [pixels.get(at, 0) for at in ((15, 15), (6, 6), (35, 15), (0, 0))] == [
            2,
            small,
            0,
            0,
        ]


def test_a_picture_differs_each_time_and_a_seed_gives_the_same_marks_everywhere():
    drawings = [draw("pizza", Stream(n)) for n in range(10)]
    assert len(set(drawings)) == 10
    assert len({bytes(Canvas(marks).pixels) for marks in drawings}) >= 8
    numbers = [(mark.colour, mark.points) for marks in drawings for mark in marks]
    assert sha256(repr(numbers).encode()).hexdigest()[:12] == "615927d893f6"


def test_the_guessing_bot_names_nine_in_ten_finished_pictures_of_its_words():
    right = [
        word in list(impressions(Canvas(paint(picture, Stream(word))).pixels))[:3]
        for word in guessable_words()
        for picture in every_picture(word)
    ]
    assert sum(right) >= 0.9 * len(right)
