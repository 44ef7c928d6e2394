import subprocess
import sys

import pytest
from rich.cells import cell_len

from honor_core.errors import HonorError
from honor_core.registry import find_game
from honor_net.errors import PasswordError
from honor_tui.registry import all_tiles
from honor_tui.settings import load_settings
from honor_tui.start import OpenTable
from tests.support.app import plan_for, playing, running


async def test_enter_alone_leads_a_newcomer_into_a_guided_game_and_then_a_real_one():
    async with running(first_run=True) as person:
        await person.see("First time here?")
        await person.press("enter")
        await person.see("New to Amulet?")
        await person.press("enter")
        await person.see("guided game")
        assert await person.next_go() == "lesson"
        await person.see("Lesson 1 of")
        assert person.table.save is None
        await person.play_to_the_end()
        await person.press("enter", "enter")
        await person.until(lambda: person.on("TablePage") and person.table.save)
        assert await person.next_go() == "offer"
    assert load_settings().offered == ("amulet",)


@pytest.mark.parametrize(
    ("keys", "kinds", "sketch"),
    [
        ([], ["person", "easy", "medium"], "off"),
        (["right"], ["person", "easy", "medium", "medium"], None),
        (["right"] * 2, ["person", "easy", "easy", "medium"], None),
        (["right"] * 3, ["person", "easy", "medium"], "on"),
    ],
)
async def test_each_tile_starts_its_game_with_the_defaults(keys, kinds, sketch):
    async with running() as person:
        await person.press(*keys, "enter", "enter")
        await person.reach("TablePage")
        assert [seat.kind for seat in person.table.status.seats] == kinds
        assert person.table.status.rules.get("sketch") == sketch


async def test_a_tile_that_does_not_fit_is_a_sign_and_the_others_stay_put():
    async with running() as person:
        await person.see("more ▸")
        await person.press("right", "right", "right")
        await person.see("Amulet + Pictionary ▸")
        assert all_tiles()[3].blurb in person.text and "Race past six perils." in person.text


def test_each_tile_says_how_many_can_play():
    for tile in all_tiles():
        assert tile.players == f"1-{find_game(tile.game_id).seat_counts[-1]}"


@pytest.mark.parametrize("size", [(80, 24), (120, 36), (200, 55)])
async def test_every_tile_and_the_whole_menu_are_in_sight_and_a_click_opens_one(size):
    async with running(size=size) as person:
        await person.see("New today!")
        for text in (
            "1-4 players",
            "1-24 players",
            "Puzzles",
            "Practice",
            "Q Quit",
            "against bots",
        ):
            assert text in person.text
        await person.click("Opponents")
        await person.reach("OpponentsPage")


async def test_set_up_takes_seats_names_pieces_colours_rules_and_words(tmp_path):
    (tmp_path / "words.txt").write_text("quince\nmedlar\nsloe\n")
    async with running() as person:
        await person.click("Sticky Pit")
        await person.pick("Name")
        await person.press("ctrl+u", *"Vixen?", "down", "left", "down", "left")
        await person.pick("Seat 2")
        await person.press("left", "down", *"Hen")
        await person.pick("Goal")
        await person.press("right")
        await person.choose("Word list")
        await person.pick("Add a file")
        await person.paste(str(tmp_path / "missing.txt"))
        await person.press("enter")
        assert person.on("WordsPage") and "missing.txt" in person.page.error
        await person.press("ctrl+u")
        await person.paste(str(tmp_path / "words.txt"))
        await person.press("enter")
        await person.see("3 words: quince, medlar, sloe")
        await person.press("enter", "enter")
        await person.reach("TablePage")
        status = person.table.status
    first, second = status.seats[:2]
    assert (first.name, first.piece, first.answer) == ("Vixen?", 3, 9)
    assert (second.name, second.mine, second.answer) == ("Hen", True, None)
    assert (status.rules["goal"], status.own_words) == ("diamond", 3)
    assert load_settings().name == "Vixen?"


async def test_a_game_that_was_left_is_resumed_and_then_counts_in_the_record():
    async with playing("amulet", "you,easy", rules={"length": 28}) as person:
        for _ in range(5):
            await person.next_go()
            await person.press("enter")
        await person.next_go()
        left_at, save = person.table.state_hash, person.table.save
        await person.press("escape")
        await person.choose("Leave the table")
        await person.press("r")
        await person.see("at turn")
        await person.press("enter")
        await person.reach("TablePage")
        assert (person.table.state_hash, person.table.save) == (left_at, save)
        await person.play_to_the_end()
        won = person.table.status.need.winner == 0
        await person.choose("Home")
        await person.press("g")
        await person.see(f"won {int(won)} of 1")
        await person.press("enter")
        await person.reach("ReplayScreen")


async def test_a_wrong_invite_is_explained_and_stays_to_be_corrected():
    async with running() as person:
        await person.press("j", "enter")
        await person.see("Paste the invite first")
        await person.paste("127.0.0.1/ABCD-EFGH")
        await person.press("enter")
        await person.see("16 letters and digits")
        assert "127.0.0.1/ABCD-EFGH" in person.text


async def test_a_table_that_fails_to_open_says_why_and_returns_to_the_form(monkeypatch):
    async def unreachable(*_):
        raise HonorError("Can't reach [/x] the broker.\nAsk the host.")

    monkeypatch.setattr("honor_net.opening.join_room", unreachable)
    async with running() as person:
        await person.press("j")
        await person.paste("127.0.0.1/ABCD-EFGH-JKMN-PQRS")
        await person.press("enter")
        await person.see("Can't reach [/x] the broker.")
        await person.press("enter")
        await person.reach("JoinPage")
        await person.see("ABCD-EFGH-JKMN-PQRS")


async def test_a_password_is_asked_for_until_it_is_right_and_is_never_shown():
    from honor_net import opening

    async def with_password(password, pilot):
        if password != "sesame":
            raise PasswordError("The broker turned us away.")
        return await opening.play(plan_for("amulet", "you,easy"), pilot)

    start = OpenTable(lambda pilot: with_password("", pilot), with_password=with_password)
    async with running(start) as person:
        for password in ("barley", "sesame"):
            await person.until(lambda: person.on("Dialog") and "turned us away" in person.text)
            await person.type(password)
            await person.see("••••••")
            assert password not in person.text
            await person.press("enter")
        await person.reach("TablePage")


async def test_a_failure_of_the_command_lines_own_table_ends_the_app():
    async def gone(_):
        raise HonorError("That table is gone.")

    async with running(OpenTable(gone)) as person:
        await person.until(lambda: person.app.failure)
    assert str(person.app.failure) == "That table is gone."


ROUTES = [
    ("", "Sticky Pit"),
    ("?", "New here?"),
    ("enter", "House rules"),
    ("h enter enter", "same network, or the internet?"),
    ("h enter enter down enter", "No broker"),
    ("j", "Your name"),
    ("w", "Public tables"),
    ("r", "No game is waiting"),
    ("g", "No games yet"),
    ("o", "Puddle"),
    ("d", "One try at each"),
    ("z", "Find the best move"),
    ("l", "Learn which game?"),
    ("u enter", "AMULET"),
    ("s", "Window title"),
]


@pytest.mark.parametrize(("size", "ascii"), [((80, 24), True), ((120, 40), False)])
async def test_every_page_opens_fills_the_terminal_and_leads_back(size, ascii):
    async with running(size=size, ascii=ascii) as person:
        for keys, shown in ROUTES:
            await person.press(*keys.split())
            await person.see(shown)
            assert {cell_len(row) for row in person.rows} == {size[0]}
            assert person.text.isascii() == ascii
            assert "…" not in person.text
            for _ in person.app.screen_stack[2:]:
                await person.press("escape")
            assert person.on("HomePage")


def test_the_home_screen_loads_nothing_slow():
    script = """
import asyncio, sys
from honor_tui.app import HonorApp
async def main():
    async with HonorApp().run_test() as pilot:
        await pilot.pause()
        print(type(pilot.app.screen).__name__, *sys.modules)
asyncio.run(main())
"""
    done = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, timeout=90
    )
    page, *loaded = done.stdout.split()
    assert page == "HomePage"
    slow = {"numpy", "amqtt", "aiomqtt", "asyncssh", "psutil", "nacl", "honor_net.table"}
    assert not slow & set(loaded)
