"""The widgets in a plain Textual app, with no table."""

import re
import runpy
import subprocess
import sys
from contextlib import asynccontextmanager
from dataclasses import replace
from pathlib import Path

import pytest
from textual import on
from textual.app import App
from textual.widgets import Input

from honor_core.amulet.cards import Card
from honor_tui import widgets
from honor_tui.amulet.animation import Flight, Place
from honor_tui.kit.board import Board
from honor_tui.kit.lines import text_of
from honor_tui.kit.surface import Surface
from honor_tui.widgets import AmuletBoard, Canvas, Countdown, Hand, Spinner, StickyPitBoard
from tests.support.amulet import position
from tests.support.amulet_board import BoardApp, offer_of, scene_of
from tests.support.app import Person

ROOT = Path(__file__).parents[2]


class Plain(App):
    def __init__(self, *children):
        super().__init__()
        self.animation_level = "none"
        self.shown, self.heard = children, []

    def compose(self):
        yield from self.shown

    @on(Board.Chosen, "#it")
    @on(Board.Rolled, "#it")
    @on(Hand.Highlighted)
    @on(Hand.Selected)
    @on(Spinner.Pressed)
    @on(Spinner.Stopped)
    def note(self, message):
        details = (getattr(message, name, "") for name in ("action", "card", "value"))
        self.heard.append(f"{type(message).__name__} {''.join(map(str, details))}".strip())


@asynccontextmanager
async def running(app, size=(80, 24)):
    async with app.run_test(size=size) as pilot:
        person = Person(app, pilot)
        await person.settle()
        yield person


async def hear(person, *messages):
    await person.until(lambda: len(person.app.heard) >= len(messages))
    await person.settle()
    assert person.app.heard == list(messages)
    person.app.heard.clear()


def hand_of_four():
    return position(32, "tractor jenner amulet").draw("brutus")


@pytest.mark.parametrize("name", widgets.__all__)
async def test_each_mounts_with_no_arguments_and_takes_any_size_from_css(name):
    widget = getattr(widgets, name)()
    async with running(Plain(widget), (130, 40)) as person:
        assert widget.has_focus == (name != "Countdown")
        await person.until(lambda: len({cell for row in widget.surface.rows for cell in row}) > 1)
        for size in ((0, 0), (1, 1), (7, 5), (52, 33), (130, 40)):
            widget.styles.width, widget.styles.height = size
            await person.until(lambda: widget.size == size or not size[0])  # noqa: B023
            assert len(person.rows) == 40
            assert widget.surface.region.size == size or not size[0]


def test_all_six_are_exported_and_the_program_starts_without_them():
    assert len(widgets.__all__) == 6
    code = "import sys, honor_tui.cli, honor_tui.app; sys.exit('honor_tui.widgets' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


@pytest.mark.parametrize(("make", "target"), [(AmuletBoard, "Spinner"), (StickyPitBoard, None)])
async def test_a_new_board_offers_its_first_roll_by_key_by_click_and_by_action(make, target):
    board = make(id="it")
    async with running(Plain(board)) as person:
        await person.see("Circle")
        assert board.region == person.page.region and "(L: all)" not in person.text
        await person.press("enter")
        await hear(person, "Rolled")
        await person.pilot.click(target, offset=(2, 2) if target else (56, 8))
        await hear(person, "Rolled")
        board.take(board.actions()[0].value)
        await hear(person, "Rolled")


async def test_a_board_follows_its_attributes_and_answers_once_by_keys_and_mouse():
    board, match = AmuletBoard(id="it"), hand_of_four()
    async with running(Plain(board)) as person:
        board.scene, board.journal = scene_of(match), ["Fox drew a card."]
        assert board.offer is None
        board.offer = offer_of(match)
        await person.see("Fox drew a card.")
        assert board.query_one(Hand).cards == match.view.hand
        await person.press("right", "enter")
        await hear(person, "Chosen discard jenner")
        for _ in range(2):
            await person.click("8 ahead")
        await hear(person, "Chosen discard brutus")
        await person.press("s")
        assert text_of(board.remark) and person.app.heard == []


async def test_the_risk_is_an_attribute_that_its_key_also_sets():
    board = StickyPitBoard()
    async with running(Plain(board)) as person:
        board.risk = True
        await person.see("%")
        await person.press("r")
        await person.until(lambda: "%" not in person.text)
        assert not board.risk


async def test_a_board_leaves_an_input_its_keys_and_lets_the_focus_go():
    field, board, match = Input(), AmuletBoard(id="it"), hand_of_four()
    board.scene, board.offer = scene_of(match), offer_of(match)
    async with running(Plain(field, board)) as person:
        await person.press("a", "tab", "tab", "a", "shift+tab", "d")
        await hear(person, "Chosen play amulet")
        assert field.has_focus and field.value.endswith("d")


async def test_on_a_page_a_board_never_takes_the_focus_and_a_key_acts_once():
    async with running(BoardApp(hand_of_four())) as person:
        await person.click("16 ahead")
        await person.until(lambda: person.board.hand.cursor == 1)
        await person.click("START")
        assert not person.page.focus_chain and person.app.focused is None
        await person.press("right", "enter")
        assert person.page.answers == ["play amulet"]


@pytest.mark.parametrize("size", [(80, 19), (120, 35), (52, 33)])
async def test_the_board_and_its_children_show_what_the_painter_paints_as_a_card_flies(size):
    board = AmuletBoard()
    flights = [Flight(0, None, Place.PILE, Place.HAND, step / 4) for step in range(5)]
    flights += [replace(flight, seat=2) for flight in flights]
    async with running(Plain(board), size) as person:
        frames = set()
        for flight in (*flights, None):
            board.painter.animation.flight = flight
            board.painter.animation.needle = flight and flight.progress
            board.repaint()
            whole = Surface(*size)
            board.painter.paint(whole)
            await person.until(lambda: person.text == whole.text())  # noqa: B023
            frames.add(person.text)
        assert len(frames) >= 9


async def test_a_hand_works_by_keys_and_mouse_and_follows_its_attributes():
    hand = Hand()
    async with running(Plain(hand)) as person:
        await person.press("left", "enter", "2", "9")
        await hear(person, "Highlighted amulet", "Selected amulet", "Highlighted dragon")
        for _ in range(2):
            await person.click("Owl")
        await hear(person, "Highlighted owl", "Selected owl")
        hand.cursor = 2
        hand.cards, hand.notes = [Card.TRACTOR], ["next"]
        await person.see("next")
        assert hand.cursor == 0 and "Owl" not in person.text
        assert person.rows[1][1] == "1", "its key"
        hand.cards = []
        await person.press("right", "enter")
        await hear(person)


async def test_a_spinner_spins_by_key_and_mouse_or_leaves_the_number_to_the_app():
    spinner = Spinner()
    async with running(Plain(spinner)) as person:
        for press in (person.press("enter"), person.pilot.click(Spinner)):
            await press
            await person.until(lambda: len(person.app.heard) == 2)
            await hear(person, "Pressed", f"Stopped {spinner.value}")
        spinner.auto_spin, spinner.sides = False, 8
        await person.see("8")
        await person.press("space")
        await hear(person, "Pressed")
        await spinner.spin_to(7)
        await hear(person, "Stopped 7")
        with pytest.raises(ValueError, match="shows 1 to 8, not 9"):
            spinner.value = 9


async def test_the_example_is_played_from_a_card_to_the_end_of_the_time():
    app = runpy.run_path(str(ROOT / "examples/widgets.py"))["DrawACard"]()
    app.animation_level, now = "none", [0.0]
    async with running(app) as person:
        canvas, countdown = app.query_one(Canvas), app.query_one(Countdown)
        countdown.clock = lambda: now[0]
        await person.press("down", "enter")
        await person.until(lambda: app.query_one(Spinner).has_focus)
        await person.press("enter")
        await person.see("Draw Tractor")
        await person.until(lambda: canvas.has_focus)
        assert countdown.remaining == 10 * app.query_one(Spinner).value
        await person.press("space", "right", "down")
        marks = canvas.marks
        now[0] += 60
        countdown.tick()
        await person.see("Time is up!")
        assert len(marks) >= 2 and canvas.read_only


async def test_the_examples_in_the_manual_run(monkeypatch, capsys):
    section = (ROOT / "docs/api.md").read_text("utf-8").partition("## Widgets")[2]
    apps = []
    monkeypatch.setattr(App, "run", lambda app: apps.append(app))
    for code in re.findall(r"```python\n(.*?)```", section, re.DOTALL):
        exec(code, {"__name__": __name__})
    assert capsys.readouterr().out.endswith("Roll for who starts\nRolled\n")
    async with running(apps[0]) as person:
        await person.press("enter")
        await person.until(
            lambda: [n.message for n in apps[0]._notifications] == ["You played Owl."]
        )
