"""Claims, the two rulings against blocking, and winning."""

import pytest

from honor_core.errors import IllegalAnswerError
from honor_core.game import Over, Roll
from honor_core.sticky_pit import GAME
from honor_core.sticky_pit import events as ev
from honor_core.sticky_pit.board import square
from honor_core.sticky_pit.claims import open_diamonds
from honor_core.sticky_pit.refusals import why_stuck
from tests.support.sticky_pit import after, options, play, position


def test_landing_in_an_open_diamond_claims_it():
    state, events = play(position(), 4, "B2-F6")
    assert state.claims == (2, None, None, None)
    assert events[-1] == ev.Claimed(0, 2)


def test_nobody_claims_their_own_diamond_or_one_that_is_claimed():
    assert after(position(), 1, "B2-C3").claims[0] is None
    state = after(position({1: "F7 H1 G2 H2"}, claims={1: 2}), 4, "B2-F6")
    assert state.claims == (None, 2, None, None)


def test_a_claim_stays_while_a_pawn_does_whatever_the_others_invade():
    state = after(position({0: "F6 F2 F3 B1"}, claims={0: 2}), 4, "B1-F1")
    assert state.claims[0] == 2


def test_a_claim_lapses_with_the_last_pawn_and_another_is_made_at_once():
    before = position({0: "F6 A1 B1 A2"}, claims={0: 2})
    assert after(before, 1, "F6-F5").claims[0] is None
    assert play(before, 3, "F6-F3")[1][-2:] == [ev.ClaimLapsed(0, 2), ev.Claimed(0, 1)]


def test_of_several_diamonds_the_one_with_most_pawns_is_claimed():
    assert after(position({0: "F3 C6 C7 A1"}), 2, "A1-C3").claims[0] == 3


def test_on_a_tie_the_first_in_seat_order_after_their_own_is_claimed():
    state = position({2: "F3 C6 C3 H8"}, seat=2, free=True)
    assert after(state, 1, "pass").claims[2] == 3


def test_claims_wait_for_the_players_own_move():
    state = position({0: "F6 A1 B1 A2", 1: "F7 H1 G2 H2"}, claims={0: 2})
    state = after(state, 1, "F6-E6", 2)
    assert state.claims == (None, None, None, None)
    assert after(state, 1, "H2-H3").claims == (None, 2, None, None)


def test_a_claim_may_not_leave_the_last_player_only_their_own_diamond():
    assert open_diamonds((None, 2, 0, None), 0) == (3,)
    state = position({1: "F7 H1 G2 H2", 2: "C3 H8 G8 H7"}, claims={1: 2, 2: 0})
    assert after(state, 4, "B2-F2").claims[0] is None
    assert after(state, 4, "B2-B6").claims[0] == 3


def test_no_move_ends_on_a_corner_claimed_by_another_but_the_rest_is_free():
    pawns = {0: "E5 F5 G5 A1", 1: "F8 H1 G2 H2", 2: "H8 A3 B3 C3"}
    state = after(position(pawns, claims={1: 2}), 2)
    assert "F5-F7" in options(state)
    with pytest.raises(IllegalAnswerError, match="G7 is on a corner that a rival has claimed"):
        after(state, "E5-G7")
    assert "H8-G7" not in options(after(position(pawns, claims={1: 2}, seat=2), 1))


READY = {1: "A1 B1 C1 C2", 0: "B2 F6 F7 F8"}


@pytest.mark.parametrize("free", [False, True])
def test_once_a_claimant_has_all_four_in_a_pawn_on_the_corner_must_move(free):
    state = after(position(READY, claims={0: 2, 1: 0}, free=free), 2)
    assert options(state) == {"B2-D2", "B2-B4", "B2-D4"}
    for choice in ("F6-D6", "pass"):
        with pytest.raises(IllegalAnswerError, match="you must move B2"):
            after(state, choice)
    assert "you must move B2" in why_stuck(state, square("F6"))


def test_a_visitor_on_the_corner_must_move_too():
    pawns = {1: "A1 B1 C1 C2", 0: "F3 F6 F7 F8", 3: "B2 A7 A8 B8"}
    state = after(position(pawns, claims={1: 0}, seat=3), 2)
    assert {option[:2] for option in options(state)} == {"B2"}


def test_with_three_in_the_diamond_nobody_has_to_move():
    state = after(position({**READY, 1: "A1 B1 C1 E2"}, claims={0: 2, 1: 0}), 2)
    assert "F6-D6" in options(state)


def test_if_the_roll_cannot_move_the_blocker_the_turn_is_ordinary():
    pawns = {1: "B1 A2 B2 C1", 0: "A1 F6 F7 F8"}
    assert "F6-E6" in options(after(position(pawns, claims={0: 2, 1: 0}), 1))


AWAY = "A3 B3 C3 C2"


def test_filling_the_claimed_corner_wins_before_the_traffic_moves():
    state, events = play(position({0: "G8 H8 H7 F7", 2: AWAY}, claims={0: 2}), 1, "F7-G7")
    assert (GAME.need(state), events[-1]) == (Over(0), ev.Won(0, 2))
    with pytest.raises(IllegalAnswerError, match="over"):
        after(state, 2)


def test_a_corner_wins_only_once_it_is_claimed_which_a_pass_can_do():
    pawns = {0: "G8 H8 H7 G7", 2: AWAY}
    assert GAME.need(after(position(pawns, free=True), 1, "pass")) == Over(0)
    closed = position({**pawns, 1: "F6 H1 G2 H2"}, claims={1: 2}, free=True)
    assert GAME.need(after(closed, 1, "pass")) == Roll(0, 6, "traffic")


@pytest.mark.parametrize(
    ("goal", "need"), [("diamond", Over(0)), ("corner", Roll(0, 6, "traffic"))]
)
def test_with_the_diamond_as_goal_any_four_of_its_squares_win(goal, need):
    state = position({0: "F6 F7 F8 G5"}, claims={0: 2}, goal=goal)
    assert GAME.need(after(state, 1, "G5-G6")) == need
