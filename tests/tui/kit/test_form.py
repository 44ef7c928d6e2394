"""Forms, and the dialogs and text pages that are placed in the same way."""

import subprocess
import sys

import pytest
from textual import events
from textual.screen import ModalScreen

from honor_tui.kit.dialog import Dialog
from honor_tui.kit.field import Field
from honor_tui.kit.form import Form, Row
from honor_tui.kit.keys import Key
from honor_tui.kit.look import Depth, Look
from honor_tui.kit.page import Page
from honor_tui.kit.palette import FRAME
from honor_tui.kit.text_page import TextPage
from tests.support.kit import burst, showing


class Listing(Page):
    def __init__(self, rows):
        super().__init__()
        self.form = Form(lambda: rows)

    def widgets(self):
        return [self.form]

    def field(self):
        return self.form.row.field

    def keys(self):
        return self.form.keys()

    def paint(self, surface):
        self.form.paint(surface)


class Numbers(TextPage):
    def rows(self, width):
        return [f"[red]line {number}." for number in range(100)]


async def test_keys_typed_ahead_land_in_order_across_a_new_page_and_its_fields():
    first, second, sent = Field(), Field("old"), []
    send = Row("Second", field=second, run=lambda: sent.append((first.text, second.text)))
    page = Listing([Row("First", field=first), send])

    class Opening(Page):
        def keys(self):
            return [Key("o", "open", lambda: self.app.push_screen(page))]

    async with showing(Opening()) as person:
        burst(person, *"oabx", "backspace", "down", *"cd", "up", "e", "down", "enter")
        await person.until(lambda: sent)
        await person.until(lambda: second.has_focus)
        burst(person, "f", "up", "g", "down", "h", "enter")
        await person.until(lambda: len(sent) == 2)
    assert sent == [("abe", "cd"), ("abeg", "cdfh")]


async def test_clicks_run_a_row_change_a_value_and_place_a_caret():
    done, name = [], Field("Foxy")
    rows = [
        Row("Go", run=lambda: done.append("go")),
        Row("Size", "big", change=done.append, section="Heading"),
        Row("Name", field=name),
    ]
    async with showing(Listing(rows)) as person:
        for text in ("Heading", "Go", "◂", "big", "xy"):
            await person.click(text)
        await person.press("-")
        assert (done, name.text) == (["go", -1, 1], "Fo-xy")
        await person.see("▸ Name")


async def test_a_long_form_scrolls_with_its_fields():
    rows = [Row(f"Row {n}.", field=Field(f"text {n}."), section=None) for n in range(60)]
    rows = [Row("Only shown", section="Top"), *rows, Row("Last")]

    def in_step(number):
        shown = [row for row in person.rows if "Row " in row]
        matched = all(f"text {row.split('Row ')[1].split()[0]}" in row for row in shown)
        return f"▸ Row {number}." in person.text and len(shown) >= 20 and matched

    async with showing(Listing(rows)) as person:
        await person.until(lambda: in_step(0))
        assert person.rows[22].startswith("↓")
        await person.press(*["pagedown"] * 4)
        await person.until(lambda: in_step(59))
        assert person.rows[1].startswith("↑") and "Last" in person.rows[22]
        await person.press(*["pageup"] * 4)
        await person.until(lambda: in_step(0))
        assert "Top" in person.rows[1]


async def test_the_cursor_keeps_its_row_as_the_spacing_and_the_rows_change():
    rows = [Row(f"[b]Row {n}", run=print) for n in range(15)]
    async with showing(page := Listing(rows)) as person:
        await person.press("down", "down")
        await person.pilot.resize_terminal(100, 50)
        assert (await person.find("▸ [b]Row 2"))[1] == 5
        rows[2] = Row("Gone")
        page.repaint()
        await person.see("▸ [b]Row 1")
        rows.clear()
        page.repaint()
        await person.until(lambda: "Row" not in person.text)
        assert page.form.index == -1


@pytest.mark.parametrize("light", [False, True])
@pytest.mark.parametrize("depth", Depth)
async def test_a_dialog_fades_the_page_beneath_in_the_terminals_own_colours(depth, light):
    look = Look(depth, light, ascii=True)

    def style():
        return next(part.style for part in person.strips[1] if "Beneath" in part.text)

    async with showing(Listing([Row("Beneath", run=print)]), look) as person:
        await person.see("Beneath")
        bright = style()
        await person.app.push_screen(dialog := Dialog("[b]Title", "[i]Text"))
        await person.see("> OK")
        assert isinstance(dialog, ModalScreen) and person.text.isascii()
        assert "[b]Title" in person.text and "[i]Text" in person.text
        assert style() != bright and (look.shades or style() == look.style(FRAME))
        colours = [part.style.color for strip in person.strips for part in strip]
        assert max(colour.system for colour in colours) == bright.color.system
        await person.press("enter")
        assert style().color == bright.color


async def test_a_text_page_scrolls_by_keys_and_opens_where_it_is_told_to():
    page = Numbers()
    page.top = 10**9
    async with showing(page) as person:
        for key, first in [(None, 80), ("up", 79), ("pageup", 60), ("home", 0), ("space", 19)]:
            await person.press(*filter(None, [key]))
            assert f"[red]line {first}." in person.rows[2]
            assert ("↑ more" in person.text, "↓ more" in person.text) == (first > 0, first < 80)
        for place, first in [((40, 10), 22), ((1, 10), 25)]:
            wheel = events.MouseScrollDown(None, *place, 0, 0, 0, False, False, False)
            person.app.post_message(wheel)
            await person.until(lambda first=first: f"line {first}." in person.rows[2])
        await person.press("f1")
        await person.see("This help")


def test_the_table_page_imports_no_stock_widget_before_it_needs_one():
    code = (
        "import sys, honor_tui.app, honor_tui.pages.connecting, honor_tui.table.screen\n"
        "from honor_tui.kit.draft import Draft\n"
        "from honor_tui.registry import find_board\n"
        "Draft().set_open(False), find_board('amulet'), find_board('sticky-pit')\n"
        "print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    stock = ("field", "form", "dialog", "text_page")
    assert "honor_tui.kit.page" in loaded
    assert not {f"honor_tui.kit.{name}" for name in stock} & set(loaded)
