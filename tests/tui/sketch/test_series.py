"""A fixed series of rounds, as another page runs it."""

from contextlib import asynccontextmanager

from honor_core.sketch.record import Ending
from honor_tui.progress.practice import Bests
from honor_tui.sketch.practice import BOT, PERSON
from honor_tui.sketch.series_screen import SeriesScreen, SetRound
from tests.support.app import running
from tests.support.sketching import LONG_STEPS_HOUSE, Clock, keys

ROUNDS = [SetRound(BOT, "cat", 11), SetRound(PERSON, "house", 12)]


@asynccontextmanager
async def series(**options):
    clock, told = Clock(), []
    async with running() as person:
        page = SeriesScreen(
            "Fox",
            ROUNDS,
            title="DAILY",
            on_round=lambda place, played: told.append((place, played)),
            on_end=lambda: told.append(type(person.page).__name__),
            clock=clock,
            **options,
        )
        person.app.push_screen(page)
        await person.see("DAILY")
        yield person, clock, told


async def test_a_series_plays_its_words_reports_each_round_and_closes():
    async with series(language="de") as (person, clock, told):
        await person.see("Round 1 of 2")
        await person.press(*"Katze", "enter")
        await person.see("+100 points")
        await person.press("enter")
        await person.see("H A U S")
        await keys(person, LONG_STEPS_HOUSE)
        while person.page.round:
            clock.now += 1
            person.page.advance()
        await person.see("Enter: go on. Space: draw on.")
        person.app.stray_keys.stop()
        await person.press("enter")
        await person.reach("HomePage")
        *rounds, end = told
        assert [(at, each.word, each.drawing.record.guessed) for at, each in rounds] == [
            (0, "cat", True),
            (1, "house", True),
        ]
        kept = person.app.progress.read().practice
        assert (end, kept.guessed, kept.had_guessed) == ("HomePage", ("cat",), ("house",))
        assert kept.bests == Bests()


async def test_a_series_goes_on_from_a_place_and_leaving_a_round_asks_and_gives_it_up():
    async with series(earlier=[70]) as (person, _, told):
        await person.see("Round 2 of 2   70 points")
        await person.see("You guess        ✓")
        await person.press("escape")
        await person.see("Leave now, and lose this round?")
        assert not told
        await person.press("escape")
        await person.reach("HomePage")
        (place, played), _ = told
        assert (place, played.points, played.drawing.record.ending) == (1, 0, Ending.GAVE_UP)
