from collections import Counter

import pytest

from honor_core import simulation
from honor_core.amulet import GAME
from honor_core.house_rules import settle
from honor_core.series import Tally, game_seed, seating
from honor_core.simulation import Outcome, play_game
from honor_core.sketch.record import Record


@pytest.mark.parametrize("entries", [2, 3, 4])
def test_each_run_of_games_puts_every_entry_in_every_seat(entries):
    for first in range(0, 24, entries):
        run = [seating(entries, number) for number in range(first, first + entries)]
        assert all(sorted(seat) == list(range(entries)) for seat in zip(*run, strict=True))


def test_24_games_of_four_go_through_every_order():
    assert len({seating(4, number) for number in range(24)}) == 24


def test_neighbouring_seeds_share_no_game():
    assert len({game_seed(seed, number) for seed in range(5) for number in range(50)}) == 250


def test_a_win_goes_to_the_entry_and_not_to_the_seat():
    tally = Tally()
    tally.count(Outcome(0, 30, 0, ()), seated=(2, 0, 1))
    tally.count(Outcome(None, 50, 0, ()), seated=(0, 1, 2))
    assert (tally.wins, tally.unfinished) == ({2: 1}, 1)


def test_the_median_and_the_percentile():
    tally = Tally(games=20, lengths=Counter(range(1, 21)))
    assert (tally.median, tally.percentile(95)) == (10.5, 19)
    assert Tally(games=3, lengths=Counter([4, 9, 100])).median == 9


def test_the_interval_is_wilsons():
    tally = Tally(games=100, wins=Counter({0: 50}))
    assert tally.interval(0) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert tally.interval(1) == pytest.approx((0, 0.0370), abs=1e-4)


@pytest.mark.parametrize("rate", [0, 1])
def test_the_guess_rate_settles_each_round(rate):
    rules = settle(GAME.house_rules, {"sketch": "on"})
    outcome = play_game(GAME, rules, ["medium", "medium"], 1, rate)
    coins = [answer.won for answer in outcome.answers if hasattr(answer, "won")]
    assert coins == [bool(rate)] * outcome.rounds != []


def test_without_a_guess_rate_the_bots_really_draw():
    rules = settle(GAME.house_rules, {"sketch": "on", "length": 28})
    outcome = play_game(GAME, rules, ["medium", "easy"], 1)
    records = [answer for answer in outcome.answers if isinstance(answer, Record)]
    assert len({record.word for record in records}) == outcome.rounds > 0
    assert all(record.marks for record in records)


def test_a_game_that_goes_on_too_long_is_called_off(monkeypatch):
    monkeypatch.setattr(simulation, "MAX_TURNS", 5)
    outcome = play_game(GAME, settle(GAME.house_rules, {}), ["easy", "easy"], 1)
    assert (outcome.winner, outcome.turns) == (None, 5)
