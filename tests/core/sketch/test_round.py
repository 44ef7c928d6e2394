"""The rules of a round, with no table and no screen."""

import pytest

from honor_core.chance import Stream
from honor_core.sketch.bot_round import guess_round
from honor_core.sketch.marks import MAX_POINTS, Mark, Tool
from honor_core.sketch.record import BLANK_PIXELS, MAX_GUESSES, Ending, Guess, Record, Verdict
from honor_core.sketch.round import Round, RoundRules

BEGAN = 1000
GUESSER = 2
BOX = Mark(Tool.BOX, ((5, 5), (30, 30)))


def started(*marks, hints=True):
    round_ = Round("bicycle", ["bike"], b"salt", RoundRules(60, hints), BEGAN)
    assert round_.draw(marks)
    return round_


def line(pixels):
    return Mark(Tool.LINE, ((0, 0), (pixels - 1, 0)))


def test_a_right_guess_ends_the_round_and_the_record_has_each_guess_with_its_picture():
    round_ = started(BOX)
    round_.guess(GUESSER, "car")
    round_.draw([line(5)])
    round_.guess(GUESSER, "bicycel")
    assert round_.record(GUESSER) is None
    round_.advance(BEGAN + 12)
    round_.guess(GUESSER, "Bikes")
    guesses = (
        Guess("car", Verdict.WRONG, 1),
        Guess("bicycel", Verdict.CLOSE, 2),
        Guess("Bikes", Verdict.RIGHT, 2),
    )
    assert round_.record(GUESSER) == Record("bicycle", (BOX, line(5)), guesses, Ending.GUESSED, 12)


def test_time_runs_out_at_the_deadline_and_a_late_call_does_not_lengthen_the_round():
    round_ = started(BOX)
    round_.advance(BEGAN + 59.99)
    assert round_.ending is None
    round_.advance(BEGAN + 60)
    assert (round_.ending, round_.timed_out) == (Ending.TIME, True)
    late = started(BOX)
    late.advance(BEGAN + 500)
    assert late.record(GUESSER).seconds == 60


@pytest.mark.parametrize(
    ("pixels", "ending"), [(BLANK_PIXELS - 1, Ending.BLANK), (BLANK_PIXELS, None)]
)
def test_too_little_ink_ends_the_round_at_half_time_or_when_the_drawer_is_done(pixels, ending):
    waited, finished = started(line(pixels)), started(line(pixels))
    waited.advance(BEGAN + 29.99)
    assert waited.ending is None
    waited.advance(BEGAN + 30)
    finished.finish_drawing()
    assert (waited.ending, finished.ending, waited.timed_out) == (ending, ending, False)


def test_a_picture_cleared_after_half_time_is_blank_only_at_full_time():
    round_ = started(BOX)
    round_.advance(BEGAN + 30)
    round_.draw([Mark(Tool.CLEAR)])
    round_.advance(BEGAN + 59)
    assert round_.ending is None
    round_.advance(BEGAN + 60)
    assert (round_.ending, round_.timed_out) == (Ending.BLANK, True)


@pytest.mark.parametrize(
    ("end", "ending"),
    [(Round.give_up, Ending.GAVE_UP), (Round.accept_spoken_guess, Ending.GUESSED)],
)
def test_an_ending_outranks_a_blank_picture_and_nothing_changes_it(end, ending):
    round_ = started()
    end(round_)
    assert not round_.draw([BOX])
    assert round_.guess(GUESSER, "bicycle") is None
    round_.advance(BEGAN + 60)
    round_.finish_drawing()
    round_.give_up()
    round_.accept_spoken_guess()
    assert round_.record(GUESSER) == Record("bicycle", (), (), ending, 0)


def test_a_finished_picture_takes_no_marks_but_guessing_goes_on():
    round_ = started(BOX)
    round_.finish_drawing()
    assert not round_.draw([line(3)])
    assert round_.guess(GUESSER, "bike") == Guess("bike", Verdict.RIGHT, 1)


def test_marks_that_would_overfill_the_picture_are_refused_together():
    round_ = started(Mark(Tool.PEN, ((0, 0),) * (MAX_POINTS - 1)))
    assert not round_.draw([Mark(Tool.UNDO), Mark(Tool.REDO)])
    assert round_.draw([Mark(Tool.UNDO)])
    assert len(round_.picture.marks) == 2


def test_each_seat_has_its_own_guesses_and_its_own_limit():
    round_ = started(BOX)
    for number in range(MAX_GUESSES):
        assert round_.guess(0, f"thing {number}")
    assert round_.guess(0, "bicycle") is None
    assert round_.guess(1, "car")
    assert [len(round_.guesses(seat)) for seat in range(3)] == [MAX_GUESSES, 1, 0]


@pytest.mark.parametrize(("hints", "blanks"), [(True, [7, 6, 5, 5]), (False, [0, 0, 0, 0])])
def test_following_next_change_shows_each_hint_and_reaches_the_end(hints, blanks):
    round_ = started(BOX, hints=hints)
    seen = [(0, round_.hint.count("_"))]
    for _ in range(3):
        round_.advance(round_.next_change)
        seen.append((round_.seconds, round_.hint.count("_")))
    assert seen == list(zip([0, 30, 45, 60], blanks, strict=True))
    assert round_.next_change is None


def test_house_rules_are_read_with_their_defaults():
    assert RoundRules.of({}) == RoundRules(90, hints=True)
    assert RoundRules.of({"timer": 45, "hints": "off"}) == RoundRules(45, hints=False)


def test_a_bot_that_is_shown_a_blank_picture_wins_as_it_would_at_a_table():
    assert guess_round("cat", [line(3)], "hard", 90, True, Stream(1)).ending is Ending.BLANK
