from datetime import date

from honor_tui.progress import dailies
from honor_tui.progress.dailies import Dailies, DailyResult


def may(day):
    return date(2026, 5, day)


def played(*days, before=None):
    after = before or Dailies()
    for day in days:
        after = after.with_result(may(day) if isinstance(day, int) else day, DailyResult(100))
    return after


def test_a_streak_lasts_through_the_next_day_and_then_ends():
    three = played(10, 11, 12)
    assert [three.streak(may(day)) for day in (12, 13, 14)] == [3, 3, 0]
    again = played(14, before=three)
    assert (again.streak(may(14)), again.longest_streak) == (1, 3)


def test_a_daily_played_by_its_date_is_outside_the_streak():
    filled = played(10, 12).with_result(may(11), DailyResult(300, on_the_day=False))
    assert (filled.streak(may(12)), filled.streak(may(14))) == (1, 0)
    assert filled.results[may(11)].score == 300


def test_the_first_score_of_a_day_stands():
    twice = played(10).with_result(may(10), DailyResult(700))
    assert (twice.results[may(10)].score, twice.best, twice.streak(may(10))) == (100, 100, 1)


def test_a_clock_that_jumps_back_breaks_no_streak():
    three = played(10, 11, 12)
    assert three.streak(may(11)) == three.streak(date(1970, 1, 1)) == 3
    assert played(2, 13, before=three).streak(may(13)) == 4


def test_days_played_with_the_clock_behind_leave_no_gap_when_it_is_put_right():
    behind = played(10, 11, 12, 2, 3)
    assert played(15, before=behind).streak(may(15)) == 4
    assert played(16, before=behind).streak(may(16)) == 1


def test_a_clock_that_comes_back_from_the_future_finds_the_streak_again():
    assert played(10, 11, date(2031, 1, 1), 12, 13).streak(may(13)) == 4


def test_results_outside_the_streak_are_dropped_first(monkeypatch):
    monkeypatch.setattr(dailies, "MOST_RESULTS", 3)
    full = played(10, 12).with_result(may(11), DailyResult(300, on_the_day=False))
    after = played(13, before=full)
    assert (sorted(after.results), after.best) == ([may(10), may(12), may(13)], 300)
