"""A real save, stepped through on the real boards."""

from dataclasses import replace
from functools import cache

import pytest

from honor_core.house_rules import settle
from honor_core.registry import find_game
from honor_core.simulation import play_game
from honor_net.storage.saved_game import load_game
from honor_net.storage.sim_saves import save_bot_game
from honor_tui.replay import screen
from honor_tui.replay.positions import Positions
from honor_tui.replay.screen import ReplayScreen
from honor_tui.start import ShowPage
from tests.support.app import running
from tests.support.sketching import click, inked, on_screen

GAMES = {
    "amulet": (("easy", "medium"), {"length": 28}),
    "sticky-pit": (("easy",) * 4, {"goal": "diamond"}),
}


@pytest.fixture(scope="module")
def saves(tmp_path_factory):
    @cache
    def saved(game_id):
        game, (seats, given) = find_game(game_id), GAMES[game_id]
        rules = settle(game.house_rules, given)
        path = tmp_path_factory.mktemp("saves") / "game.honor"
        save_bot_game(path, game, rules, seats, 2, play_game(game, rules, seats, 2).answers)
        return load_game(path)

    return saved


def replaying(saved, **options):
    return running(ShowPage(lambda: ReplayScreen(saved)), **options)


async def still(person):
    await person.reach("ReplayScreen")
    await person.until(lambda: all(worker.is_finished for worker in person.app.workers))
    await person.settle()
    return person.text


@pytest.mark.parametrize("game_id", GAMES)
async def test_stepping_back_shows_what_stepping_forward_showed(saves, game_id):
    async with replaying(saves(game_id)) as person:
        seen = [await still(person)]
        await person.press("left")
        assert await still(person) == seen[0]
        for _ in range(25):
            await person.press("right")
            seen.append(await still(person))
        assert len(set(seen)) == len(seen)
        for text in reversed(seen[:-1]):
            await person.press("left")
            await person.until(lambda text=text: person.text == text)


@pytest.mark.parametrize("game_id", GAMES)
def test_the_stops_tell_every_line_and_picture_once(saves, game_id):
    saved = saves(game_id)
    positions = Positions(saved)
    assert positions.stops[-1].told == sum(len(step.lines(None)) for step in saved.steps)
    assert positions.drawings == [step.drawing for step in saved.steps if step.drawing]
    assert (positions.stops[-1].shown, positions.turns) == (
        len(saved.steps) - 1,
        saved.steps[-1].turn,
    )


async def test_jumping_by_turn_by_number_to_the_ends_and_by_click(saves):
    saved = saves("amulet")
    turns = saved.steps[-1].turn
    async with replaying(saved) as person:
        await person.see("The start")
        await person.press("1", "0", "enter")
        await person.see(f"Turn 10 of {turns}")
        await person.press("down", "down", "up")
        await person.see(f"Turn 11 of {turns}")
        await person.press("j", *"999", "enter")
        await person.see(f"Type a number from 0 to {turns}")
        await person.press("escape", "end", "right")
        await person.see(("Puddle (easy) won", "Rivet (medium) won")[saved.winner])
        await person.press("l")
        await person.see(f"Turn {turns}")
        await person.press("escape")
        await click(person, "━" * 60)
        await person.see("The start")
        await person.press("end", "home")
        assert person.page.place == 0


async def test_a_drawing_is_a_stop_in_both_directions(saves):
    saved = saves("sticky-pit")
    record = next(step.drawing.record for step in saved.steps if step.drawing)
    async with replaying(saved) as person:
        await person.reach("ReplayScreen")
        for pressed in ["d"], ["left", "right"], ["right", "left"]:
            await person.press(*pressed)
            await still(person)
            await person.see(f"The word was {record.word}.")
            assert on_screen(person) == inked(record.marks)
        await person.press("g")
        await person.reach("GalleryScreen")


async def test_it_plays_by_itself_through_the_pictures_to_the_end(saves, monkeypatch):
    monkeypatch.setattr(screen, "_PAUSE", 0)
    monkeypatch.setattr(screen, "GLANCE_SECONDS", 0)
    async with replaying(saves("sticky-pit")) as person:
        await person.reach("ReplayScreen")
        await person.press("space")
        await person.see("won. Space plays it from the start")
        assert person.page.panel.role.record == person.page.positions.drawings[-1].record


async def test_a_key_in_mid_animation_pauses_and_counts(saves):
    async with replaying(saves("amulet"), motion=True) as person:
        await person.reach("ReplayScreen")
        await person.press("5", "enter", "space")
        await person.see("Playing")
        await person.press("space")
        await person.see("Paused")
        page, start = person.page, person.page.place
        await person.press("right", "right", "right", "left")
        await still(person)
        assert page.place == start + 2
        scene = page.board.scene
        assert scene.view == page.positions.saved.steps[page.stop.shown].view(scene.viewer)


async def test_hands_are_shown_only_once_the_game_is_over(saves):
    saved = saves("amulet")
    async with replaying(saved) as person:
        await person.reach("ReplayScreen")
        await person.press("5", "enter", "v", "v")
        await person.see("the hand of Rivet")
        assert "Rivet·m" in person.text
        assert person.page.board.scene.viewer == 1
    seats = (replace(saved.seats[0], mine=True), saved.seats[1])
    unfinished = replace(saved, steps=saved.steps[:30], seats=seats, finished=False, winner=None)
    async with replaying(unfinished) as person:
        await person.see("unfinished")
        for _ in range(8):
            await person.press("down", "v")
            assert person.page.board.scene.viewer == 0
        await person.press("end")
        await person.see("The save ends here")
