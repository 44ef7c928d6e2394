"""Each text field of the app is a real `Input`, with all the editing that goes with it."""

import pytest
from textual.widgets import Input

from honor_tui.pages.connecting import password_dialog
from honor_tui.settings import load_settings
from tests.support.app import running
from tests.support.kit import burst
from tests.support.rounds import across_a_broker


async def edits_fully(person):
    field = person.page.field()
    await person.until(lambda: person.app.focused is field and field.has_focus and field.size)
    assert isinstance(field, Input)
    # A password is all one word, so that no jump shows where its spaces are.
    select = ["shift+left"] * 2 if field.secret else ["ctrl+shift+left"]
    await person.press(*"ab cd", *select, *"xy")
    assert field.text == "ab xy"
    await person.press("ctrl+z")
    assert field.text == "ab cd"
    x, y = field.region.offset
    await person.pilot.click(offset=(x + 1, y))
    await person.press("-")
    await person.see("•" * 6 if field.secret else "a-b cd")
    assert field.text == "a-b cd"
    await person.until(lambda: person.app.cursor_position == (x + 2, y))


@pytest.mark.parametrize(
    ("keys", "label"),
    [
        (["j"], "Invite"),
        (["j"], "Your name"),
        (["s"], "Name"),
        (["w"], "Broker"),
        (["enter"], "Name"),
        (["h", "enter", "enter", "down", "enter"], "Password"),
    ],
    ids=str,
)
async def test_a_field_in_a_form(keys, label):
    async with running(settings={"broker": "old.example.org"}) as person:
        await person.press(*keys)
        await person.pick(label)
        await edits_fully(person)


@pytest.mark.parametrize("label", ["Add words", "Add a file"])
async def test_the_fields_of_a_word_list(label):
    async with running() as person:
        await person.press("right", "enter")
        await person.pick("Word list")
        await person.press("enter")
        await person.reach("WordsPage")
        await person.pick(label)
        await edits_fully(person)


async def test_the_password_in_a_dialog():
    async with running() as person:
        await person.app.push_screen(password_dialog("Why", print))
        await edits_fully(person)


async def test_chat_at_the_board():
    async with across_a_broker("drawer", in_round=False) as (person, _, _):
        await person.press("t")
        await edits_fully(person)
        await person.press("escape")
        await person.until(lambda: not person.page.query(Input))
        assert person.app.focused is None


async def test_the_drawers_word():
    async with across_a_broker("drawer") as (person, _, _):
        await person.see("What will you draw")
        await person.press("tab")
        await edits_fully(person)


async def test_a_guess_and_the_chat_beside_it():
    async with across_a_broker("guesser") as (person, _, drawer):
        drawer.pick_word("quokka")
        await person.see("Your guess")
        await edits_fully(person)
        await person.press("tab")
        await edits_fully(person)


async def test_a_name_typed_ahead_of_its_page_replaces_the_old_one():
    async with running() as person:
        burst(person, "s", *"Hen", "enter")
        await person.until(lambda: load_settings().name != "Fox")
        assert load_settings().name == "Hen"


async def test_the_public_name_goes_to_the_next_form_and_back():
    async with running() as person:
        await person.press("h", "enter", "enter")
        await person.pick("Public name")
        await person.type("den")
        await person.choose("The internet")
        await person.pick("Public name")
        await person.press("s", "escape")
        await person.pick("Public name")
        field = person.page.field()
        await person.until(lambda: field.parent is person.page and field.has_focus)
        await person.type("!")
        await person.see("dens!")
