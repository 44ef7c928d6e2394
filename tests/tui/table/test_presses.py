"""A turn is one press to roll, and one for each real choice."""

import asyncio
from itertools import pairwise
from unittest.mock import patch

import pytest

from honor_core.game import Choice, Roll
from honor_core.sticky_pit.actions import PASS
from honor_core.sticky_pit.state import Phase
from honor_net.errors import NotNowError
from honor_tui.kit.stray_keys import HABIT_SECONDS
from honor_tui.settings import load_settings
from honor_tui.table.own_steps import Countdown
from tests.support.app import playing
from tests.support.party import party, whoever_is_asked
from tests.support.sticky_pit import position
from tests.support.sticky_pit_board import go, state_of, table_at

ROLLS_FOR_ME = {"auto_roll": True}
SHORT = {"length": 28}
BOXED_IN = position({0: "D4 E4 D5 E5"})
"""No pawn can go 6 squares."""


def own_steps(table, seats=(0,)):
    """The turn and the need of each roll and choice of those seats, but for the deal."""
    return [
        (before.turn, before.need)
        for before, step in pairwise(table.steps)
        if step.transition and isinstance(before.need, Choice | Roll) and before.need.seat in seats
        if not getattr(before.need, "automatic", False)
    ]


def real_choices(steps):
    return [need for _, need in steps if isinstance(need, Choice) and len(need.options) > 1]


async def presses_to_the_end(person):
    """The turn and the need of each Enter on the board. Pictionary's keys are left out."""
    presses = []
    while (wanted := await person.next_go()) != "end":
        if wanted in ("offer", "cover"):
            presses.append((person.board.scene.turn, person.board.scene.need))
        await person.take_suggestion()
    return presses


@pytest.mark.parametrize(
    ("game", "seats", "rules", "counts"),
    [
        ("amulet", "you,medium", {}, (32, 23, 5)),
        ("sticky-pit", "you,medium,medium,medium", {"goal": "diamond"}, (32, 22, 10)),
    ],
)
async def test_the_presses_of_a_whole_game(game, seats, rules, counts):
    """`counts` are in docs/playing.md: the steps, the presses, and those with automatic rolls."""
    async with playing(game, seats, rules=rules) as person:
        presses = await presses_to_the_end(person)
        steps, end = own_steps(person.table), person.table.state_hash
    assert real_choices(presses) == real_choices(steps)
    others = [turn for turn, need in presses if turn and not real_choices([(turn, need)])]
    assert len(others) == len(set(others))
    async with playing(game, seats, rules=rules, settings=ROLLS_FOR_ME) as person:
        fewest = await presses_to_the_end(person)
        assert person.table.state_hash == end
    assert [need for _, need in fewest] == real_choices(steps)
    assert (len(steps), len(presses), len(fewest)) == counts


async def test_at_one_keyboard_the_key_that_uncovers_a_hand_also_rolls():
    async with playing("amulet", "you,you", rules=SHORT) as person:
        while await person.next_go() != "cover" or person.board.scene.turn < 1:
            await person.press("enter")
        turn, seat = person.board.scene.turn, person.board.scene.covered
        assert "hand and begin." in person.text
        await person.press("enter")
        await person.until(
            lambda: (turn, seat) in [(t, n.seat) for t, n in own_steps(person.table, [seat])]
        )


@pytest.mark.parametrize("auto_roll", [False, True])
async def test_at_one_keyboard_no_hand_is_shown_without_its_owners_key(auto_roll):
    settings = {"auto_roll": auto_roll}
    async with playing("amulet", "you,you", rules=SHORT, settings=settings) as person:
        board, player, allowed, covers = person.board, person.page.step_player, {None}, 0
        show = board.show

        def checked(scene):
            assert scene.viewer in allowed
            show(scene)

        board.show = checked
        while (wanted := await person.next_go()) != "end":
            if wanted == "cover":
                allowed, covers = {None, board.scene.covered}, covers + 1
                assert not (auto_roll and player.uncovering_goes_on)
            else:
                assert len(board.offer.need.options) > 1
            await person.press("enter")
        assert covers


async def test_a_forced_pass_names_the_helpful_rolls_and_no_key_hurries_it():
    async with table_at(BOXED_IN, 6, 1, reading=1000) as person:
        await person.press("enter")
        await person.see("You rolled 6. No pawn can move that far, so you pass.")
        assert "A 1, 2, 3 or 4 would have helped." in person.text
        await person.press("enter", "space", "x", "+")
        countdown = person.page.step_player.countdown
        assert countdown.ends > asyncio.get_running_loop().time() + 500
        countdown.ends = 0
        person.page.step_player.wake()
        await person.until(lambda: state_of(person).seat == 1)
        assert [step.transition.answer for step in person.table.steps[1:]] == [6, PASS, 1]


@pytest.mark.parametrize(("stop", "go_on"), [("ctrl+p", "ctrl+p"), ("escape", "escape")])
async def test_nothing_goes_by_itself_in_a_pause_or_under_the_menu(stop, go_on):
    async with table_at(BOXED_IN, 6, reading=1000) as person:
        player = person.page.step_player
        await person.press("enter")
        await person.see("would have helped")
        await person.press(stop)
        await person.until(lambda: player.countdown is None and player.settled)
        assert state_of(person).phase is Phase.MOVE
        with patch("honor_tui.table.own_steps.READING_SECONDS", 0):
            await person.press(go_on)
            await person.until(lambda: state_of(person).seat == 1)


async def test_an_enter_from_habit_makes_no_choice():
    async with playing("sticky-pit", "you,you,you,you", settings=ROLLS_FOR_ME) as person:
        await person.until(lambda: person.board.offer)
        await person.settle()
        offer = person.board.offer
        await person.press("enter", "space")
        assert person.board.offer is offer
        person.pause(HABIT_SECONDS)
        await go(person, "enter")
        # Whoever moves the cursor has seen the choice.
        await person.until(lambda: person.board.offer)
        await go(person, "tab", "enter")


async def test_the_menu_turns_automatic_rolls_on_in_the_middle_of_a_turn():
    async with table_at(position(), 3) as person:
        await person.press("escape")
        await person.pick("Roll for me")
        await person.press("right", "escape")
        await person.see("You rolled 3.")
        assert load_settings().auto_roll


async def test_a_step_that_the_table_refuses_is_offered_and_the_reason_given():
    async with table_at(position(), 3) as person:
        await go(person, "enter")
        with patch.object(person.table, "roll", side_effect=NotNowError("The disk is full.")):
            await go(person, "enter")
            await person.press("enter")
            await person.see("The disk is full.")
        await go(person, "enter")
        assert state_of(person).seat == 1


async def test_someone_who_walks_away_with_automatic_rolls_is_nudged_at_a_choice(monkeypatch):
    monkeypatch.setattr("honor_net.peer.seat_control.NUDGE_AFTER", 0.0)
    async with party() as room:
        fox, hen = await room.two_players("amulet", rules=SHORT)
        for person in (fox, hen):
            person.page.step_player.auto_roll = True
            person.page.step_player.wake()

        def chooser():
            offered = (p for p in (fox, hen) if p.board.offer)
            return next((p for p in offered if isinstance(p.board.offer.need, Choice)), None)

        await fox.until(chooser)
        away = chooser()
        other = hen if away is fox else fox
        await other.until(lambda: other.table.status.need == away.table.status.need)
        await other.see("N nudge")
        await other.press("n")
        await away.see("nudged you")
        assert away.table.status.deadline is not None


async def test_another_players_pause_stops_a_step_that_was_about_to_go_by_itself():
    async with party() as room:
        fox, hen = await room.two_players("amulet", rules=SHORT)
        roller = await whoever_is_asked(fox, hen)
        other, player = hen if roller is fox else fox, roller.page.step_player
        with patch(
            "honor_tui.table.step_player.Countdown",
            lambda step, forced, _: Countdown(step, forced, 1000),
        ):
            player.auto_roll = True
            player.wake()
            await roller.until(lambda: player.countdown)
            before = own_steps(roller.table, roller.table.status.my_seats)
            await other.press("ctrl+p")
            await other.see("You paused the game")
            await roller.until(lambda: player.countdown is None)
        assert own_steps(roller.table, roller.table.status.my_seats) == before
        await other.press("ctrl+p")
        await roller.until(lambda: own_steps(roller.table, roller.table.status.my_seats) != before)
