import pytest
from textual import events
from textual.app import App
from textual.widgets import Input

from honor_tui.kit.field import Field
from honor_tui.kit.look import Depth, Look
from honor_tui.kit.page import Page
from tests.support.app import Person
from tests.support.kit import OneField, burst, showing

FAMILY = "👨\u200d👩\u200d👧\u200d👦"


def edited(field, *steps):
    """A list names keys, and a string is typed."""
    for step in steps:
        for key in step:
            field.press(events.Key(key, key if isinstance(step, str) else None))
    return field.text


@pytest.mark.parametrize(
    ("steps", "text"),
    [
        ([["ctrl+left"], "X"], "one two Xthree"),
        ([["alt+left", "alt+left"], "X"], "one Xtwo three"),
        ([["home", "ctrl+right"], "X"], "one Xtwo three"),
        ([["ctrl+w"]], "one two "),
        ([["alt+backspace"]], "one two "),
        ([["home", "ctrl+delete"]], "two three"),
        ([["shift+left", "shift+left"], "X"], "one two thrX"),
        ([["ctrl+shift+left", "backspace"]], "one two "),
        ([["shift+home"], "X"], "X"),
        ([["ctrl+left", "ctrl+k"]], "one two "),
        ([["ctrl+z"]], "one two "),
        ([["ctrl+z", "ctrl+z"]], "one "),
        ([["ctrl+z", "ctrl+z", "ctrl+y"]], "one two "),
        ([["ctrl+u", "ctrl+z"], "!"], "one two three!"),
        ([["ctrl+z"], "four", ["ctrl+y"]], "one two four"),
        ([["ctrl+z"] * 9], ""),
    ],
    ids=str,
)
def test_words_are_jumped_selected_and_undone(steps, text):
    assert edited(Field(), "one two three", *steps) == text


def test_typing_replaces_prefilled_text_unless_the_caret_has_moved():
    assert edited(Field("Fox"), "Hen") == "Hen"
    assert edited(Field("Fox"), "Hen", ["ctrl+z"]) == "Fox"
    assert edited(Field("Fox"), ["right"], "y") == "Foxy"
    assert edited(Field("Full", limit=4), "Hen") == "Hen"


def test_undo_does_not_bring_back_a_line_that_was_sent():
    field = Field()
    edited(field, "my secret")
    assert field.take() == "my secret"
    assert edited(field, ["ctrl+z"]) == ""


def test_a_selection_takes_whole_clusters():
    field = Field()
    edited(field, f"a{FAMILY}b", ["left", "shift+left"])
    assert field.selected_text == FAMILY


async def test_a_paste_replaces_the_selection_and_becomes_one_line_of_plain_text():
    async with showing(OneField(field := Field("old"))) as person:
        await person.until(lambda: field.has_focus)
        await person.paste(" \n")
        await person.press("ctrl+v")
        assert field.text == "old"
        await person.paste(" [b]two[/b]\n\x1blines\n")
        assert field.text == "[b]two[/b] lines"
        await person.see("[b]two[/b] lines")


@pytest.mark.parametrize(
    ("text", "secret", "column", "result"),
    [
        ("abcdef", False, 2, "abXcdef"),
        (f"{FAMILY}abc", False, 3, f"{FAMILY}aXbc"),
        ("日本語", False, 3, "日X本語"),
        ("日本語", True, 2, "日本X語"),
        ("abc", False, 15, "abcX"),
    ],
)
async def test_a_click_places_the_caret(text, secret, column, result):
    async with showing(OneField(field := Field(text, secret=secret))) as person:
        await person.until(lambda: field.size)
        await person.pilot.click(offset=(4 + column, 3))
        await person.press("X")
        assert field.text == result


async def test_a_drag_selects():
    async with showing(OneField(field := Field("abcdef"))) as person:
        await person.until(lambda: field.size)
        await person.pilot.mouse_down(offset=(5, 3))
        await person.pilot.hover(offset=(8, 3))
        await person.pilot.mouse_up(offset=(8, 3))
        assert field.selected_text == "bcd"


async def test_the_terminals_cursor_is_at_the_caret_as_the_text_scrolls():
    async with showing(OneField(field := Field())) as person:
        await person.until(lambda: field.has_focus)
        for keys, shown, column in [
            ("日本", "日本", 4),
            (["left"], "日本", 2),
            (["end", *"abcdefghijklmnopqrstuvwxyz"], "hijklmnopqrstuvwxyz", 19),
            (["home"], "日本abcdefghijklmnop", 0),
        ]:
            await person.press(*keys)
            assert person.rows[3].strip() == shown
            assert person.app.cursor_position == (4 + column, 3)


async def test_the_caret_and_the_selection_show_in_ascii_with_no_colour():
    look = Look(Depth.NONE, ascii=True)
    async with showing(OneField(field := Field("Zoë")), look) as person:
        await person.until(lambda: field.has_focus)
        assert person.reversed_text() == "Zoe "
        await person.press("home")
        assert person.reversed_text() == "Z"
        assert all(part.style.color.is_default for part in person.strips[3])
        assert not field.cursor_blink


async def test_a_selection_is_cut_and_pasted():
    async with showing(OneField(field := Field("one two"))) as person:
        await person.press("end", "ctrl+shift+left", "ctrl+x", "ctrl+x", "home", "ctrl+v")
        assert field.text == "twoone "


async def test_a_password_is_never_shown_or_copied():
    async with showing(OneField(field := Field("hunter2", secret=True))) as person:
        await person.see("•••••••")
        await person.press("super+c", "ctrl+x")
        assert (field.text, person.app.clipboard) == ("", "")


async def test_one_field_moves_between_pages_with_its_text_and_caret():
    async with showing(OneField(field := Field()), Look(Depth.NONE)) as person:
        below = person.page
        await person.press(*"ac", "left")
        person.app.push_screen(above := OneField(field))
        burst(person, "b")
        await person.until(lambda: field.parent is above and field.has_focus and field.size)
        assert (person.rows[3].strip(), person.reversed_text()) == ("abc", "c")
        burst(person, "escape", "!")
        await person.until(lambda: field.parent is below and field.has_focus and field.size)
        await person.see("ab!c")


async def test_it_works_in_a_plain_textual_app():
    class Plain(App):
        def compose(self):
            yield Field("old")

    async with (app := Plain()).run_test() as pilot:
        await pilot.press(*"one two", "ctrl+z", "left", "backspace")
        assert isinstance(app.focused, Input) and app.focused.value == "on "
        await Person(app, pilot).see("on ")


async def test_a_stock_input_on_a_page_gets_its_editing_keys_and_the_look():
    class Stock(Page):
        def widgets(self):
            yield Input(select_on_focus=False)

    async with showing(page := Stock(), Look(light=True, ascii=True)) as person:
        (box := page.query_one(Input)).styles.layer = "front"
        box.focus()
        await person.until(lambda: box.has_focus)
        await person.press(*"café!", "backspace")
        await person.until(lambda: box.value == "café")
        _, y = await person.find("cafe")
        part = next(part for part in person.strips[y] if "cafe" in part.text)
        assert person.text.isascii() and part.style.bgcolor.triplet.hex == "#faf6ec"
