"""Doodle's rules, a round with several guessers, and the bots that race in one."""

from statistics import median

import pytest

from honor_core.chance import Stream
from honor_core.doodle import GAME
from honor_core.errors import IllegalAnswerError, UsageError
from honor_core.game import GroupResult, Ranking, Setup, Skip
from honor_core.house_rules import settle
from honor_core.seats import read_seats
from honor_core.series import seating
from honor_core.sketch.bot_race import play_race
from honor_core.sketch.marks import Mark, Tool
from honor_core.sketch.matching import gives_away
from honor_core.sketch.record import Ending
from honor_core.sketch.round import Round, RoundRules
from honor_core.sketch.scoring import places
from honor_core.sketch.vocabulary import alternatives, known_words


def start(seats, **rules):
    return GAME.start(Setup(settle(GAME.house_rules, rules), (None,) * seats))


def race(*guessers):
    round_ = Round("sword", (), b"", RoundRules(90, True), guessers=guessers)
    round_.draw([Mark(Tool.BOX, ((5, 5), (30, 25)))])
    return round_


@pytest.mark.parametrize(("seats", "laps"), [(2, 2), (8, 2), (9, 1), (24, 1)])
def test_there_are_two_laps_or_one_above_eight_players(seats, laps):
    assert (start(seats).laps, start(seats, laps="10").laps) == (laps, 10)


def test_bad_terms_are_explained():
    with pytest.raises(UsageError, match="auto or 1 to 10"):
        start(2, laps=11)
    with pytest.raises(UsageError, match="2 to 24 seats"):
        read_seats(GAME, ["easy"] * 25)
    with pytest.raises(UsageError, match="one person at each keyboard"):
        read_seats(GAME, "you,you")


@pytest.mark.parametrize(
    ("result", "scores"),
    [
        (GroupResult("cat", ((2, 0), (1, 45_000), (3, 90_000))), (108, 100, 175, 50)),
        (GroupResult("cat", ((2, 9_001),), (1, 3)), (54, 0, 164, 0)),
        (GroupResult("cat", ((2, 0),), (1,)), (87, 0, 175, 0)),
        (GroupResult("cat", ((2, 0),)), (87, 0, 175, 0)),
        (GroupResult("cat", (), (1, 2, 3)), (0, 0, 0, 0)),
        (GroupResult(skipped=Skip.SILENT), (0, 0, 0, 0)),
    ],
)
def test_a_round_is_scored(result, scores):
    assert GAME.apply(start(4), result)[0].scores == scores


@pytest.mark.parametrize(
    "result",
    [
        GroupResult("cat", ((0, 1),)),
        GroupResult("cat", ((3, 1),)),
        GroupResult("cat", ((1, 1),), (1,)),
        GroupResult("cat", ((1, 2), (2, 1))),
        GroupResult("cat", ((1, 90_001),)),
        GroupResult("cat", ((1, 1),), skipped=Skip.BLANK),
    ],
)
def test_an_impossible_round_is_refused(result):
    with pytest.raises(IllegalAnswerError):
        GAME.apply(start(3), result)


def test_a_late_seat_draws_at_the_end_of_the_lap_and_a_tie_is_shared():
    state, drawers = start(2), []
    while not isinstance(need := GAME.need(state), Ranking):
        drawers.append(need.drawer)
        state = GAME.add_seat(state) if len(drawers) == 2 else state
        times = ((3 - need.drawer, 0),) if need.drawer else ()
        state, events = GAME.apply(state, GroupResult("cat", times))
    assert drawers == [0, 1, 2, 0, 1, 2]
    assert (need.winner, need.winners, places(need.scores)) == (1, (1, 2), (3, 1, 1))
    assert GAME.describe(events[-1], "ABC") == "B and C share the win, with 524 points each."


@pytest.mark.parametrize(("first", "deadline"), [(10, 40), (75, 90)])
def test_the_first_right_guess_leaves_at_most_thirty_seconds(first, deadline):
    round_ = race(1, 2, 3)
    for seat, at in ((1, first), (2, first + 5)):
        round_.advance(at)
        round_.guess(seat, "sword")
    assert (round_.deadline, round_.ending) == (deadline, None)
    round_.advance(deadline)
    assert round_.ending is Ending.GUESSED and round_.guess(3, "sword") is None


def test_a_race_ends_when_everyone_who_is_left_has_it():
    round_ = race(1, 2, 3)
    round_.guess(1, "sword"), round_.give_up(2)
    assert round_.ending is None
    round_.expect((1, 2))
    assert round_.ending is Ending.GUESSED


def test_clearing_a_picture_that_was_guessed_takes_nobodys_points():
    round_ = race(1, 2)
    round_.advance(40), round_.guess(1, "sword"), round_.draw([Mark(Tool.CLEAR, ())])
    round_.advance(45)
    assert round_.ending is None


@pytest.mark.parametrize(
    ("word", "line", "held"),
    [
        ("sword", "it is a sword", True),
        ("sword", "the SWORD'S hilt", True),
        ("sword", "s w o r d, obviously", True),
        ("sword", "nice swrod there", True),
        ("sword", "a swordfish maybe", True),
        ("ice cream", "so much cream on it", True),
        ("bicycle", "get on your bikes", True),
        ("猫", "これは猫です", True),
        ("sword", "well drawn, no idea", False),
        ("cat", "I can see that it is scattered", False),
    ],
)
def test_a_line_gives_the_word_away(word, line, held):
    assert gives_away(line, word, alternatives(word)) == held


def test_easy_leaves_a_newcomer_time_and_hard_is_a_race():
    levels, rules = dict(enumerate(("easy", "medium", "hard"))), RoundRules(90, True)
    records = [play_race(word, levels, rules, Stream(word)) for word in known_words()[::8]]
    easy, medium, hard = (
        median(g.millis / 1000 for record in records for g in record.guesses if g.seat == seat)
        for seat in levels
    )
    assert 6 < hard < 15 < medium < 28 < easy


def test_a_series_seats_24_bots():
    assert sorted(seating(24, 1000)) == list(range(24))
