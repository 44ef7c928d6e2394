"""Rounds with a bot in either role, on a simulated clock."""

import re

import pytest

from honor_core.sketch.guessable import guessable_words
from honor_core.sketch.record import Ending
from honor_tui.cli import main
from honor_tui.sketch.roles.choosing import search
from tests.support.app import running
from tests.support.sketching import (
    LONG_STEPS_HOUSE,
    click,
    drawing_in_practice,
    inked,
    keys,
    on_screen,
    practising,
)


def secret(person):
    return person.page.round._round.word


def ending(person):
    return person.page.rounds[-1].record.ending


async def test_practice_is_reached_from_home_takes_turns_and_leads_back():
    async with running() as person:
        await person.press("p")
        await person.see("Take turns")
        await keys(person, "down right down left down right enter")
        await person.see("Anvil draws, you guess")
        await person.see("Hints are off")
        assert person.page.round.view.seconds == 75
        await keys(person, "ctrl+g ctrl+g enter")
        await person.see("What will you draw for Anvil?")
        await keys(person, "escape escape")
        await person.reach("HomePage")


async def test_guessing_a_bots_picture():
    async with practising("guess") as person:
        word = secret(person)
        await person.wait(3)
        early = on_screen(person)
        await person.wait(27)
        await person.until(lambda: on_screen(person) == inked(person.page.round.view.marks))
        assert 0 < len(early) < len(on_screen(person))
        assert word.lower() not in person.text.lower()

        await person.press(*"[/x]", "enter")
        await person.see("✗ [/x]")
        await person.press(*"[/X]", "enter")
        await person.see("You have tried that one")
        await person.press(*word, "q", "enter")
        await person.see("is close!")
        await person.press("up", "backspace", "enter")
        await person.see("You got it in 30 s")
        await person.see("+83 points")
        assert re.search(r"You got +1 of 1", person.text)


async def test_letters_appear_the_timer_warns_and_the_time_runs_out():
    async with practising("guess", rules={"timer": 60}) as person:

        def letters():
            return len(re.findall("[A-Z]", person.rows[1][:58]))

        word = secret(person)
        await person.see("A letter in 30 s")
        full = person.text.count("━")
        await person.wait(29)
        await person.see(" 31 s")
        assert letters() == 0
        await person.wait(1)
        await person.until(lambda: letters() == 1)
        assert abs(person.text.count("━") - full / 2) <= 2
        await person.wait(19)
        await person.see(" 11 s")
        assert "Hurry" not in person.text
        await person.wait(1)
        await person.see("Hurry! 10 s")
        await person.wait(10)
        await person.see(f"The word was {word}.")
        assert (ending(person), person.page.points) == (Ending.TIME, 0)


async def test_a_guess_cut_off_by_the_clock_does_not_skip_the_answer():
    async with practising("guess", rules={"timer": 30}) as person:
        await person.type("fro")
        await person.wait(30)
        await person.press("g", "enter")
        assert person.on("PracticeScreen") and person.page.round is None
        await person.press("enter")
        assert person.page.round is not None


async def test_giving_up_asks_first_by_key_and_by_click():
    async with practising("guess") as person:
        await keys(person, "ctrl+g a ctrl+g")
        assert not person.page.rounds
        await click(person, "give up")
        await person.see("You gave up")


async def test_the_bot_guesses_a_house_while_it_is_being_drawn():
    async with drawing_in_practice() as person:
        await person.see("H O U S E")
        await keys(person, LONG_STEPS_HOUSE)
        await person.wait(30)
        await person.see("Rivet got it in")
        assert re.search("✓ house +right", person.text)
        assert re.search(r"Bot got +1 of 1", person.text)


async def test_after_done_the_picture_is_locked_and_the_bot_has_three_guesses():
    async with drawing_in_practice("bicycle", rules={"hints": "off"}) as person:
        await keys(person, f"{LONG_STEPS_HOUSE} enter enter")
        await person.see("three last guesses")
        marks = person.page.round.view.marks
        await keys(person, "n b left")
        await person.wait(8)
        record = person.page.rounds[0].record
        assert record.marks == marks and len(record.guesses) == 3 and not record.won


async def test_done_asks_first_and_can_be_taken_back():
    async with drawing_in_practice("bicycle") as person:
        await keys(person, f"{LONG_STEPS_HOUSE} enter")
        await person.see("Is the picture finished?")
        await keys(person, "left enter")
        assert not person.page.round.view.done
        await person.press("enter")
        await person.see("Space: draw on")
        marks = person.page.round.view.marks
        await keys(person, "space space left space")
        await person.wait(8)
        view = person.page.round.view
        assert not view.done and len(view.marks) > len(marks) and not person.page.rounds


async def test_an_easy_bot_makes_its_three_last_guesses_at_a_picture_that_fits_no_hint():
    async with drawing_in_practice("bicycle", level="easy") as person:
        await keys(person, f"{LONG_STEPS_HOUSE} enter enter")
        await person.wait(8)
        assert len(person.page.rounds[0].record.guesses) == 3


async def test_done_with_a_blank_canvas_warns_before_it_gives_the_round_away():
    async with drawing_in_practice() as person:
        await person.press("enter")
        await person.see("So little ink loses the round")
        assert not person.page.rounds
        await person.press("enter")
        await person.see("Too little ink")
        assert person.page.points == 0


async def test_a_blank_canvas_is_warned_of_and_ends_the_round_at_half_time():
    async with drawing_in_practice() as person:
        await person.wait(40)
        await person.see("A bare sheet in 5 s")
        await person.wait(5)
        assert ending(person) is Ending.BLANK


async def test_a_word_is_taken_by_enter_arrow_digit_or_click_and_none_is_offered_twice():
    async with practising("draw") as person:
        offered = []
        for pressed, place in ("enter", 0), ("down enter", 1), ("3", 2), (None, 1):
            offers = person.page.round.view.offers
            offered += offers
            await (keys(person, pressed) if pressed else click(person, "│  2   "))
            await person.see("pen down")
            assert secret(person) == offers[place]
            await keys(person, "enter enter enter")
        assert len(set(offered)) == 12


async def test_a_drawer_can_search_the_bots_words_but_not_go_outside_them():
    async with practising("draw") as person:
        await person.press("tab")
        await person.see(f"{len(guessable_words())} of {len(guessable_words())}")
        await person.press(*"zeitgeist", "enter")
        await person.see("doesn't know that word")
        await person.press("ctrl+u", *"ca", "right")
        await person.see(f"Enter: draw {search('ca')[1]}.")
        await person.press("ctrl+u", *"Bikes", "enter")
        assert secret(person) == "bicycle"


def test_each_known_word_is_the_first_thing_found_under_its_own_name():
    assert [word for word in guessable_words() if search(word)[0] != word] == []


@pytest.mark.parametrize(
    ("flags", "said"),
    [(["--level", "genius"], "easy, medium, hard"), (["--rule", "timer=5"], "30 to 180")],
)
def test_a_wrong_call_says_what_is_allowed(flags, said, capsys):
    assert main(["sketch", *flags]) == 2
    assert said in capsys.readouterr().err
