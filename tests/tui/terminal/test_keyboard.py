"""From the bytes that a terminal sends to the text that is typed or the shortcut that runs."""

import pytest

from honor_tui.kit.base_app import BaseApp
from honor_tui.kit.field import Field
from honor_tui.kit.keys import Key, dispatch
from honor_tui.kit.page import Page
from honor_tui.terminal.keyboard import Keyboard
from tests.support.app import Person

PHRASE = "今日は天気がいいので散歩に行きましょう" * 3


def read(*chunks):
    keyboard = Keyboard()
    return [event for chunk in chunks for event in keyboard.read(chunk.encode())]


def typed(*chunks):
    field = Field()
    for event in read(*chunks):
        field.press(event)
    return field.text


def report(text):
    return f"\x1b[0;;{':'.join(str(ord(char)) for char in text)}u"


@pytest.mark.parametrize(
    ("sent", "text"),
    [
        ("\x1b[32;;12495:12531:12496:12540:12464u", "ハンバーグ"),
        (report(PHRASE), PHRASE),
        (PHRASE, PHRASE),
        ("привет, γεια", "привет, γεια"),
        ("\x1b[1077:1045:116;2;1045u", "Е"),
        ("\x1b[97;2u\x1b[97;65u\x1b[97;66u\x1b[49:33;2u\x1b[32;2u", "AAa! "),
        ("\x1b[97;1:1;97u\x1b[97;1:2;97u\x1b[97;1:3u", "aa"),
        ("\x1b[57400;129u\x1b[57413;129u\x1b[57409;129u", "1+."),
        ("AB\x1b[127;2u", "A"),
        (report("👩🏽\u200d🚀"), "👩🏽\u200d🚀"),
    ],
)
def test_text_is_typed_as_it_was_meant_however_its_bytes_are_split(sent, text):
    assert typed(sent) == text
    assert typed(*sent) == text


@pytest.mark.parametrize("code", [57358, 57360, *range(57441, 57455)])
def test_a_modifier_alone_is_no_key(code):
    assert [event.key for event in read(f"\x1b[{code};2u", "x")] == ["x"]


@pytest.mark.parametrize(
    ("sent", "key"),
    [
        ("\x1b[27u", "escape"),
        ("\x1b[27;129u", "escape"),
        ("\x1b[13u", "enter"),
        ("\x1b[57414u", "enter"),
        ("\x1b[9;2u", "shift+tab"),
        ("\x1b[57417;2u", "shift+left"),
        ("\x1b[1;130D", "shift+left"),
        ("\x1b[99;69u", "ctrl+c"),
        ("\x1b[1489::99;5u", "ctrl+c"),
        ("\x1b[122::121;5u", "ctrl+z"),
    ],
    ids=repr,
)
def test_a_report_names_its_key(sent, key):
    assert [event.key for event in read(sent)] == [key]


@pytest.mark.parametrize(
    ("letters", "keys"),
    [
        ("йцукенгшщзхъфывапролдячсмить", "qwertyuiop[]asdfghjklzxcvbnm"),
        ("іїў", "s]o"),
        ("ςερτυθιοπασδφγηξκλζχψωβνμ", "wertyuiopasdfghjklzxcvbnm"),
        ("ЕРΤΗ", "thth"),
        ("ЦΔ", "WD"),
    ],
)
@pytest.mark.parametrize("send", [str, report])
def test_a_letter_runs_the_shortcut_that_is_on_its_key(letters, keys, send):
    ran = []
    table = [Key(" ".join("abcdefghijklmnopqrstuvwxyz[]WD"), "", ran.append, named=True)]
    for event in read(*map(send, letters)):
        dispatch(table, event)
    assert "".join(ran) == keys


class Typing(Page):
    def __init__(self):
        super().__init__()
        self.line, self.ran = Field(), []

    def field(self):
        return self.line

    def keys(self):
        return [Key("t ctrl+g", "run", self.ran.append, named=True)]


@pytest.mark.parametrize(
    ("ctrl_u", "ctrl_g"),
    [
        ("\x15", "\x07"),
        ("\x1b[1075;5u", "\x1b[1087;5u"),
        ("\x1b[1075::117;5u", "\x1b[1087::103;5u"),
        ("\x1b[952;5u", "\x1b[947;5u"),
    ],
    ids=["plain", "cyrillic", "cyrillic with its base key", "greek"],
)
async def test_ctrl_keys_work_while_a_field_gets_the_real_letters(ctrl_u, ctrl_g):
    app, page = BaseApp(), Typing()
    async with app.run_test() as pilot:
        await app.push_screen(page)
        for event in read("old", ctrl_u, "еτ", ctrl_g, "."):
            app.post_message(event)
        await Person(app, pilot).until(lambda: page.line.text.endswith("."))
    assert (page.line.text, page.ran) == ("еτ.", ["ctrl+g"])


def test_a_report_of_half_a_surrogate_pair_types_nothing():
    assert typed("\x1b[0;;55296u", "x") == "x"
