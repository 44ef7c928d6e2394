"""Sticky Pit from the first roll to the last, by keys alone."""

from collections import Counter

from honor_core.sticky_pit import events as ev
from honor_core.sticky_pit.state import Phase
from honor_tui.kit.lines import wrap
from honor_tui.sticky_pit.guide import GUIDE
from tests.support.app import playing, running
from tests.support.sticky_pit_board import state_of


def happened(person, kind):
    return [e for step in person.table.steps for e in step.events(None) if isinstance(e, kind)]


async def draw_a_box(person):
    await person.press("enter")
    await person.until(lambda: person.table.status.round.started)
    await person.press("b", "space", *["right"] * 3, *["down"] * 3, "space", "enter")


async def test_a_whole_game_with_choices_of_ones_own_and_a_round_in_each_role():
    done = Counter()
    rules = {"goal": "diamond"}
    async with playing("sticky-pit", "you,easy,easy,easy", seed=3, rules=rules) as person:
        while (wanted := await person.next_go()) != "end":
            done["goes"] += 1
            assert done["goes"] < 1000
            view, phase = person.table.status.round, state_of(person).phase
            if wanted == "round" and view.drawing:
                await draw_a_box(person)
            elif wanted == "offer" and phase is Phase.MOVE and done["own"] < 3:
                await person.press("tab", "right")
                picker = person.board.picker
                chosen, steps = picker.current, len(person.table.steps)
                done["own"] += chosen != picker.suggestion
                await person.press("enter")
                await person.until(lambda: len(person.table.steps) > steps)  # noqa: B023
                assert person.table.steps[steps].transition.answer == chosen
            else:
                await person.take_suggestion()
        rounds = happened(person, ev.Guessed)
        assert done["own"] == 3
        assert any(each.seat == 0 for each in rounds)
        assert any(each.drawer == 0 for each in rounds)
        winner = person.table.status.names[state_of(person).winner]
        await person.see("You win" if winner == "Fox" else winner)


async def take_the_guide(person, stray=0):
    """Returns the titles of the lessons. The first `stray` moves are not the suggested ones."""
    await person.press("l")
    await person.choose("Sticky Pit")
    titles = []
    for _ in range(600):
        wanted = await person.next_go()
        if wanted == "end":
            await person.see(GUIDE.farewell[:20])
            return titles
        if wanted == "lesson":
            titles.append(person.page.step_player.lesson_runner.lesson.title)
            await person.see(titles[-1])
        elif wanted == "offer" and stray and state_of(person).phase is Phase.MOVE:
            stray -= 1
            await person.press("tab")
        await person.take_suggestion()
    raise AssertionError(f"The guide did not end:\n{person.text}")


async def test_the_guide_shows_a_claim_the_bus_and_the_pit_in_three_turns():
    async with running() as person:
        assert await take_the_guide(person) == [lesson.title for lesson in GUIDE.lessons]
        assert [hit.seat for hit in happened(person, ev.PawnHit)] == [0]
        assert [each.seat for each in happened(person, ev.Guessed)] == [0]
        assert state_of(person).turn == 10


async def test_a_learner_who_goes_their_own_way_still_meets_every_lesson():
    async with running() as person:
        titles = await take_the_guide(person, stray=2)
        assert sorted(titles) == sorted(lesson.title for lesson in GUIDE.lessons)


def test_each_lesson_fits_its_two_rows():
    assert {len(wrap(lesson.text, 76)) for lesson in GUIDE.lessons} == {2}
