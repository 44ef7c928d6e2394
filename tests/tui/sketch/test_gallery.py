import re
from xml.etree import ElementTree

from honor_core.sketch.marks import Mark, Tool
from honor_core.sketch.record import Ending
from honor_tui.sketch.gallery import GalleryScreen
from honor_tui.sketch.inks import PAINTS
from honor_tui.sketch.svg import as_svg, save_svg
from honor_tui.start import ShowPage
from tests.support.app import running
from tests.support.sketching import click, drawing_of, inked, on_screen, seats_named

SVG = "{http://www.w3.org/2000/svg}"
BOX = [Mark(Tool.BOX, ((2, 2), (20, 20))), Mark(Tool.FILL, ((5, 5),), 2)]
RING = [Mark(Tool.ELLIPSE, ((4, 4), (30, 30)), 6), Mark(Tool.CLEAR), Mark(Tool.UNDO)]
DRAWINGS = [
    drawing_of("crate", BOX),
    drawing_of("[/x] 猫", RING, ending=Ending.TIME),
    *(drawing_of(word, BOX) for word in ("tile", "stamp", "window")),
]


def gallery(may_save=True, **options):
    seats = seats_named("Fox", "Hen")
    return running(ShowPage(lambda: GalleryScreen(DRAWINGS, seats, may_save=may_save)), **options)


async def test_the_wall_pages_and_a_picture_opens_by_key_or_click():
    async with gallery() as person:
        await person.see("4 of 5 guessed")
        assert "window" not in person.text
        await person.press("down", "down")
        await person.see("window")
        await person.press("up", "left", "enter")
        await person.see("Hen didn't get it")
        await person.see("The word was [/x] 猫.")
        assert on_screen(person) == inked(RING)
        await person.press("escape")
        await person.until(
            lambda: "4 of 5 guessed" in person.text and "Pictures" not in person.text
        )
        await click(person, "crate")
        await person.until(lambda: "Hen got it" in person.text and on_screen(person) == inked(BOX))


async def test_a_picture_can_be_watched_again_and_any_key_skips_that():
    async with gallery(motion=True, settings={"speed": "slow"}) as person:
        await person.press("space")
        await person.see("Any key skips")
        await person.press("s")
        await person.see("The word was crate")
        assert "Saved" not in person.text and on_screen(person) == inked(BOX)


async def test_saving_writes_new_files_and_says_where(honor_home):
    async with gallery() as person:
        await person.press("s", "s", "o")
        await person.see("Saved as")
        files = list((honor_home / "pictures").iterdir())
        cards = [len(ElementTree.parse(file).findall(f"{SVG}g")) for file in files]
        assert sorted(cards) == [1, 5, 5]
        assert files[cards.index(1)].name in re.sub(r"\s", "", person.text)


async def test_a_folder_that_cannot_be_made_is_reported(honor_home):
    async with gallery() as person:
        (honor_home / "pictures").write_text("in the way")
        await person.press("s")
        await person.see("Can't save in")
        assert (honor_home / "pictures").read_text() == "in the way"


async def test_a_guest_cannot_save(honor_home):
    async with gallery(may_save=False) as person:
        await person.see("crate")
        await person.press("s", "o")
        assert "save" not in person.text.lower()
        assert not (honor_home / "pictures").exists()


def test_the_svg_holds_the_pictures_own_pixels():
    inks = {paint.colour.light: ink for ink, paint in enumerate(PAINTS)}
    pixels = {}
    for path in ElementTree.fromstring(as_svg(DRAWINGS[:1], ["Fox", "Hen"])).iter(f"{SVG}path"):
        for x, y, length in re.findall(r"M(\d+) (\d+)h(\d+)", path.get("d")):
            pixels |= {(int(x) + n, int(y)): inks[path.get("fill")] for n in range(int(length))}
    assert pixels == inked(BOX)


def test_words_and_names_stay_text_in_the_svg():
    word, name = "</text><script>&'\"", "<b>\x1b]Fox\ufffe"
    root = ElementTree.fromstring(as_svg([drawing_of(word, BOX)], [name, "Hen"]))
    texts = [text.text for text in root.iter(f"{SVG}text")]
    assert texts == [word, "Drawn by <b>]Fox. Hen got it in 12 s."]


def test_a_file_is_never_overwritten(tmp_path):
    (tmp_path / "sheet.svg").write_text("mine")
    assert save_svg("new", tmp_path, "sheet") == tmp_path / "sheet-2.svg"
    assert (tmp_path / "sheet.svg").read_text() == "mine"
