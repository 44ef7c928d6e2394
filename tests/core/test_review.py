"""Chances, mistakes and luck."""

from dataclasses import replace

import pytest

from honor_core.amulet import GAME as AMULET
from honor_core.amulet.cards import heap_of
from honor_core.game import LEVELS, Choice, Over, Setup, Transition
from honor_core.house_rules import settle
from honor_core.review import placings, review
from honor_core.simulation import play_game
from honor_core.sticky_pit import GAME as PIT
from scripts.chances.measure import tenths, widest_gap
from tests.support import amulet, sticky_pit


def transitions(game, state, answers):
    for given in answers:
        need, answer = game.need(state), game.parse(given) if isinstance(given, str) else given
        state, events = game.apply(state, answer)
        yield Transition(need, answer, state, events)


def reviewed(game, state, *answers):
    return review(game, state, transitions(game, state, answers))


@pytest.mark.parametrize(
    ("game", "seats", "given"),
    [
        (AMULET, 2, {}),
        (AMULET, 3, {"length": 28, "spinner": 8, "amulets": 3}),
        (AMULET, 4, {"length": 35, "spinner": 3, "sketch": "on"}),
        (AMULET, 2, {"length": 84, "amulets": 3, "sketch": "on"}),
        (PIT, 4, {}),
        (PIT, 4, {"goal": "diamond", "passing": "free"}),
    ],
)
def test_every_turn_has_chances_that_add_up_and_end_with_the_winner(game, seats, given):
    rules = settle(game.house_rules, given)
    outcome = play_game(game, rules, (*LEVELS, "easy")[:seats], 1, 0.6)
    start = game.start(Setup(rules, (None,) * seats))
    made = list(transitions(game, start, outcome.answers))
    told = review(game, start, made)
    assert len(told.chances) == outcome.turns
    for chances in told.chances:
        assert len(chances) == seats and min(chances) >= 0 and sum(chances) == pytest.approx(1)
    assert told.chances[-1][outcome.winner] == 1
    assert sum(told.luck) == pytest.approx(0, abs=1e-9)
    costs = [mistake.cost for mistake in told.mistakes]
    assert costs == sorted(costs, reverse=True)
    for mistake in told.mistakes:
        move = made[mistake.answer]
        assert (move.need.seat, move.answer) == (mistake.seat, mistake.played)
        assert mistake.better in move.need.options and mistake.better != mistake.played
        assert game.turn(made[mistake.answer - 1].state) == mistake.turn
    placed = placings(game, made[-1].state, seats)
    assert (placed[0].seat, placed[0].place) == (outcome.winner, 1) and placed[1].place == 2


def one_short():
    """Seat 0 wins with a 1 or a 2, and with nothing else. Seat 2 is one short too."""
    pawns = {0: "H8 G8 H7 E8", 2: "A1 B1 A2 F2"}
    state = sticky_pit.position(pawns, claims={0: 2, 2: 0}, goal="diamond", free=True, car="D3")
    assert [roll for roll in range(1, 7) if winning_move(state, roll)] == [1, 2]
    return state


def winning_move(state, roll):
    rolled = sticky_pit.after(state, roll)
    wins = (o for o in rolled.options if isinstance(PIT.need(PIT.apply(rolled, o)[0]), Over))
    return next(wins, None)


def test_needing_a_1_or_2_and_rolling_6_5_3_4_is_bad_luck():
    state = one_short()
    # Nobody moves, and only the bus drives, which keeps to other roads.
    rivals_wait = (1, "pass", 2) * 3
    answers = [each for roll in (6, 5, 3, 4) for each in (roll, "pass", 2, *rivals_wait)]
    answers[-6:] = [3, "F2-C2"]
    told = reviewed(PIT, state, *answers)
    assert told.chances[-1] == (0, 0, 1, 0)
    assert told.own_luck[0] == min(told.own_luck) < -0.1
    assert told.luck[0] == min(told.luck) < -0.1
    assert all(reviewed(PIT, state, roll).luck[0] < 0 for roll in (6, 5, 3, 4))
    assert reviewed(PIT, state, 1).luck[0] > 0


def test_luck_is_nothing_on_average():
    state = one_short()
    every = [reviewed(PIT, state, roll).luck for roll in range(1, 7)]
    assert [sum(luck) for luck in zip(*every, strict=True)] == pytest.approx([0] * 4, abs=1e-9)


def test_a_missed_win_is_a_mistake_and_the_win_is_none():
    state = one_short()
    win = winning_move(state, 1)
    other = next(option for option in sticky_pit.after(state, 1).options if option != win)
    (mistake,) = reviewed(PIT, state, 1, other).mistakes
    assert (mistake.turn, mistake.seat, mistake.better) == (1, 0, win) and mistake.cost > 0.03
    assert not reviewed(PIT, state, 1, win).mistakes


@pytest.mark.parametrize("rules", [{}, {"sketch": "on"}, {"amulets": 3}])
def test_cards_that_a_seat_could_not_see_do_not_change_the_verdict(rules):
    """The pile has no order until a card is drawn, so what is hidden is where each card is."""
    state = amulet.position(46, "amulet owl owl", others=(44,), **rules).spin(4).state
    assert isinstance(AMULET.need(state), Choice)
    verdicts, chances = set(), set()
    for held in ("mr-ages tractor jenner", "amulet amulet jenner", "dragon dragon dragon"):
        hand = amulet.cards(held)
        counts = zip(state.pile, heap_of(state.hands[1]), heap_of(hand), strict=True)
        pile = tuple(left + back - out for left, back, out in counts)
        other = replace(state, hands=(state.hands[0], hand), pile=pile)
        options = AMULET.need(other).options
        verdicts.add(tuple(reviewed(AMULET, other, option).mistakes for option in options))
        chances.add(AMULET.judge().chances(other))
    (verdict,) = verdicts
    assert any(verdict) and len(chances) == 3


def test_what_chance_brings_afterwards_does_not_change_the_verdict():
    state = amulet.position(8, "amulet tractor owl", others=(9,)).draw("dragon").state
    verdicts = set()
    for number in (1, 3, 6):
        verdicts.add(reviewed(AMULET, state, "discard amulet", number).mistakes)
    ((mistake,),) = verdicts
    assert str(mistake.played) == "discard amulet"


def test_those_who_got_equally_far_share_a_place():
    state = amulet.position(9, "owl owl owl", others=(20, 9, 3)).state
    placed = [(each.place, each.seat, each.reached) for each in placings(AMULET, state, 4)]
    assert placed == [(1, 1, "space 20"), (2, 0, "space 9"), (2, 2, "space 9"), (4, 3, "space 3")]


def test_the_measure_of_the_chances_counts_each_seat_in_its_tenth():
    found = tenths([((0.75, 0.25), 0), ((0.75, 0.25), 1), ((1.0, 0.0), 0)])
    assert found == {0: (0, 0, 1), 2: (0.25, 0.5, 2), 7: (0.75, 0.5, 2), 9: (1, 1, 1)}
    assert widest_gap(found) == 0.25
