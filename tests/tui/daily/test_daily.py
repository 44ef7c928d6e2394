"""The daily and the puzzles, through their screens."""

from contextlib import asynccontextmanager
from dataclasses import replace
from datetime import date, timedelta
from time import monotonic

import pytest

from honor_core.sketch.answers import answers_for
from honor_core.sticky_pit.puzzles.pool import graded, id_of
from honor_core.sticky_pit.puzzles.reasons import reasons, spoken
from honor_net.storage.folders import progress_path
from honor_tui.cli import main
from honor_tui.daily.attempt import Attempt
from honor_tui.daily.card import paint_parts
from honor_tui.daily.pool import Subject, daily_for
from honor_tui.kit.look import Look
from honor_tui.kit.surface import Surface
from honor_tui.progress.dailies import DailyResult
from honor_tui.progress.puzzles import Puzzles
from honor_tui.progress.store import ProgressStore
from honor_tui.puzzles.ladder import next_puzzle
from tests.support.app import running
from tests.support.sketching import LONG_STEPS_HOUSE, Clock, keys

TODAY = date(2027, 3, 9)
YESTERDAY = TODAY - timedelta(1)


@pytest.fixture(autouse=True)
def fixed_date(monkeypatch):
    class Fixed(date):
        today = staticmethod(lambda: TODAY)

    for module in ("daily.page", "home.solo"):
        monkeypatch.setattr(f"honor_tui.{module}.date", Fixed)


def attempt_with(*points, day=TODAY, today=TODAY):
    attempt = Attempt(ProgressStore(), day, today)
    for place, each in enumerate(points):
        assert attempt.begin_round(place)
        attempt.end_round(place, each)
    return attempt


@asynccontextmanager
async def at_the_daily(**options):
    async with running(**options) as person:
        await person.press("d")
        await person.reach("DailyPage")
        yield person


async def play(person, move):
    person.board.picker.current = move
    await person.press("enter")
    if person.page.played is None:
        await person.press("enter")


async def test_a_round_has_the_pool_s_picture_and_word_and_quitting_it_gives_no_second_try():
    first = daily_for(TODAY).to_guess[0]
    async with at_the_daily(language="de") as person:
        await person.press("enter")
        await person.see("Round 1 of 6")
        await person.paste(first.answers.name_in("de"))
        await person.press("enter")
        await person.see("Enter: next round")
        assert person.page.rounds[0].record.marks == first.marks
        await person.press("enter")
        await person.see("Round 2 of 6")
    async with running() as person:
        await person.see("Go on with it")
        await person.press("d")
        await person.see("so far")
        won, left = person.page.attempt.parts
        assert won >= 50 and left == 0
        await person.press("enter")
        await person.see("Round 3 of 6")


async def test_a_round_that_another_window_has_begun_is_not_shown():
    async with at_the_daily() as person:
        await person.press("enter")
        await person.see("Round 1 of 6")
        await person.paste(daily_for(TODAY).to_guess[0].answers.word)
        await person.press("enter")
        await person.see("Enter: next round")
        assert attempt_with().begin_round(1)
        await person.press("enter")
        await person.reach("DailyPage")
        assert len(person.page.attempt.parts) == 2


async def test_a_score_that_only_equals_the_best_is_not_called_the_best_yet():
    for back, points in enumerate((90, 90, 50)):
        day = TODAY - timedelta(back)
        attempt_with(*[points] * 6, day=day, today=day).end_puzzle(True)
    async with at_the_daily() as person:
        await person.see("points out of 700.")
        assert "best yet" not in person.text


async def test_the_puzzle_ends_it_with_a_streak_and_a_line_that_gives_nothing_away():
    attempt_with(*[50] * 6, day=YESTERDAY, today=YESTERDAY).end_puzzle(False)
    attempt_with(90, 0, 70, 60, 60, 0)
    async with at_the_daily() as person:
        copied = []
        person.app.copy_to_clipboard = copied.append
        await person.press("enter")
        await person.reach("DailyPuzzlePage")
        await play(person, daily_for(TODAY).puzzle.best)
        await person.see("Right!")
        line = "Honor daily 2027-03-09: 380/700, guess ✓✗✓ draw ✓✓✗ puzzle ✓, streak 2"
        assert person.app.daily_line == line
        await person.press("enter")
        await person.see("Your best yet!")
        await person.press("enter")
        assert copied == [line] and line in person.text and person.on("DailyPage")
        await person.press("escape")
        await person.see("Done: 380")
        assert "2-day streak" in person.text


def test_a_long_answer_widens_its_box_and_is_not_broken():
    surface, answers = Surface(80, 22), ["bird", "skateboard", "radioactive", *["hand"] * 4]
    paint_parts(surface, 0, [50] * 7, answers, Look())
    assert "│skateboard││radioactive│" in "".join(glyph for glyph, _ in surface.rows[3])


def test_a_daily_is_scored_once():
    first, second = attempt_with(*[50] * 6), attempt_with()
    first.end_puzzle(False)
    before = first.dailies
    second.end_puzzle(True)
    second.end_round(0, 100)
    assert not second.begin_round(0) and not second.begin_round(7)
    assert second.dailies == before and (before.best, before.begun) == (300, {})


def test_a_round_keeps_its_points_though_another_window_finishes_the_daily_first():
    first = attempt_with(*[50] * 5)
    assert first.begin_round(5)
    attempt_with().end_puzzle(True)
    first.end_round(5, 80)
    assert attempt_with().result == DailyResult(430, (50, 50, 50, 50, 50, 80, 100))
    assert first.dailies.best == 430


async def test_with_the_clock_put_back_the_streak_shows_and_that_date_can_be_played():
    for day in (TODAY + timedelta(1), TODAY + timedelta(2)):
        attempt_with(*[50] * 6, day=day, today=day).end_puzzle(False)
    async with at_the_daily() as person:
        await person.see("Streak 2")
        await person.see("Enter start")


async def test_the_bot_thinks_aloud_and_a_picture_can_be_finished_once_it_is_guessed(monkeypatch):
    house = Subject(answers_for("house", ("de",), built_in=True), ())
    daily = replace(daily_for(TODAY), to_draw=(house,) * 3)
    monkeypatch.setattr("honor_tui.daily.page.daily_for", lambda _: daily)
    attempt = attempt_with(0, 0, 0)
    async with at_the_daily(language="de") as person:
        await person.press("enter")
        await person.see("H A U S")
        clock = person.page.round.clock = Clock()
        clock.now, thoughts = monotonic(), set()
        await keys(person, LONG_STEPS_HOUSE)
        while round_ := person.page.round:
            thoughts.add(round_.thought)
            clock.now += 0.5
            person.page.advance()
        assert "Wait... I think I know!" in thoughts
        await person.see("Space: draw on.")
        parts = attempt.parts
        person.app.stray_keys.stop()
        await person.press("space")
        await person.see("Finish your picture")
    assert attempt.parts == parts and parts[3] >= 50


def test_an_earlier_daily_is_outside_the_streak():
    attempt = attempt_with(*[50] * 6, day=YESTERDAY)
    attempt.end_puzzle(True)
    assert attempt.dailies.streak(TODAY) == 0
    assert attempt.line_to_share(ascii=True) == (
        "Honor daily 2027-03-08: 400/700, guess +++ draw +++ puzzle +"
    )


@pytest.mark.parametrize(
    ("given", "said"),
    [
        ("9999-01-01", "not out yet"),
        ("2026-02-30", "There is no date 2026-02-30"),
        ("0000-01-01", "There is no date"),
        ("25/12/2026", "is not a date"),
        ("", "is not a date"),
    ],
)
def test_a_future_or_malformed_date_is_refused(given, said, capsys):
    assert main(["daily", "--date", given]) == 2
    assert said in capsys.readouterr().err


async def test_a_damaged_progress_file_is_reported_and_kept():
    progress_path().parent.mkdir(parents=True, exist_ok=True)
    progress_path().write_text("{")
    async with running() as person:
        for route in ("", "d", "escape z"):
            await person.press(*route.split())
            await person.until(lambda: "damaged" in person.text)
        await play(person, person.page.puzzle.best)
    assert progress_path().read_text() == "{"


async def test_puzzles_suggest_nothing_give_one_try_and_a_reason_and_get_harder():
    async with running() as person:
        await person.press("z")
        await person.see("Find the best move")
        page, missed = person.page, person.page.puzzle
        assert "suggested" not in person.text
        await person.press("enter")
        assert page.played is None
        await play(person, missed.obvious)
        await person.see(f"Not the best. {spoken(missed.best)} wins")
        why = reasons(missed.state, missed.best, missed.obvious, page.board.names)[0].text
        assert why in " ".join(person.text.split())
        page.board.take(missed.best)
        await person.settle()
        assert page.played == missed.obvious
        for _ in range(3):
            await person.press("enter")
            assert page.board.picker.current == page.puzzle.state.options[0]
            assert page.puzzle.grade == 1 and page.puzzle != missed
            await play(person, page.puzzle.best)
        await person.see("Level up!")
        await person.press("enter")
        assert page.puzzle.grade == 2
        await person.press("escape")
        await person.see("Lv 2, 3 solved")


def test_when_a_grade_runs_out_its_misses_come_back_and_then_the_rest_in_turn():
    first, second, *rest = names = list(map(id_of, graded(5)))
    progress, seen = Puzzles((first, *rest), (second,), level=15), []
    for _ in names:
        seen.append(id_of(next_puzzle(progress)))
        progress = progress.with_answer(seen[-1], True)
    assert (seen, progress.level) == ([second, first, *rest], 15)
