"""The board, who starts, moving and passing."""

import pytest

from honor_core.errors import IllegalAnswerError, MalformedChoiceError, UsageError
from honor_core.game import Roll
from honor_core.sticky_pit import GAME
from honor_core.sticky_pit import events as ev
from honor_core.sticky_pit.board import CORNERS, DIAMONDS, ROADS, SQUARES, square
from honor_core.sticky_pit.refusals import why_stuck
from tests.support.sticky_pit import WON, after, new_game, options, play, position


def names(squares):
    return " ".join(map(str, sorted(squares)))


def test_the_board_starts_with_each_seat_on_its_corner():
    state = new_game()
    corners = ["A1 B1 A2 B2", "G1 H1 G2 H2", "G7 H7 G8 H8", "A7 B7 A8 B8"]
    assert [names(pawns) for pawns in state.pawns] == corners == [names(c) for c in CORNERS]
    assert names(DIAMONDS[2]) == "F6 G6 H6 F7 G7 H7 F8 G8 H8"
    assert {s for s in SQUARES if str(s)[0] in "DE" or str(s)[1] in "45"} == ROADS
    assert state.traffic == (square("H5"), square("D8"))


def test_whoever_wears_the_most_colours_starts():
    assert GAME.need(new_game((2, 0, 7, 3))) == Roll(2, 6, "die")


def test_those_who_do_not_say_roll_for_their_colours():
    state = new_game((4, None, 0, None))
    assert (GAME.need(state), GAME.turn(state)) == (Roll(1, 6, "start"), 0)
    assert GAME.need(after(state, 3, 5)) == Roll(3, 6, "die")
    assert GAME.need(after(state, 3, 2)) == Roll(0, 6, "die")


def test_only_those_who_tie_for_most_roll_off_until_one_is_ahead():
    state, events = play(new_game((5, 1, None, 5)), 5, 6, 2, 6, 1, 4)
    assert [e for e in events if isinstance(e, ev.Tied)] == [
        ev.Tied((0, 2, 3), 5),
        ev.Tied((0, 3), 6),
    ]
    assert events[-1] == ev.Started(3)
    assert (state.seat, state.turn) == (3, 1)


@pytest.mark.parametrize("colours", [(10, 0, 0, 0), (-1, 0, 0, 0), (1, 2, 3)])
def test_a_wrong_set_up_is_refused(colours):
    with pytest.raises(UsageError):
        new_game(colours)


def test_play_passes_in_seat_order():
    assert GAME.need(after(position(seat=3), 1, "B7-C6", 1)) == Roll(0, 6, "die")


def test_a_pawn_goes_exactly_the_roll_in_any_of_eight_directions():
    state = after(position({0: "A1 B1 A2 E3"}), 1)
    assert {o[3:] for o in options(state) if o.startswith("E3")} == {
        *("D2", "E2", "F2", "D3", "F3", "D4", "E4", "F4")
    }


def test_a_pawn_jumps_pawns_and_vehicles_and_stays_on_the_board():
    state = after(position(bus="A4"), 5)
    assert {o for o in options(state) if o.startswith("A1")} == {"A1-A6", "A1-F1", "A1-F6"}


@pytest.mark.parametrize(
    ("roll", "choice", "rule"),
    [
        (1, "A1-B2", "There is a pawn on B2"),
        (6, "A1-G1", "There is a pawn on G1"),
        (3, "A1-A4", "The bus is on A4"),
        (3, "A1-D1", "The car is on D1"),
        (3, "A1-C3", "You rolled 3 and must go exactly that far. C3 is 2 away"),
        (2, "A1-C2", "one straight line"),
        (1, "G2-F3", "You have no pawn on G2"),
        (1, "pass", "You may pass only if no move gets nearer"),
        (1, "ask 1", "Move a pawn"),
    ],
)
def test_an_illegal_choice_names_its_rule(roll, choice, rule):
    with pytest.raises(IllegalAnswerError, match=rule):
        after(position(bus="A4", car="D1"), roll, choice)


@pytest.mark.parametrize("answer", [0, 7, True, 1.0, None, WON, GAME.parse("pass")])
def test_only_a_face_of_the_die_answers_a_roll(answer):
    with pytest.raises(IllegalAnswerError):
        GAME.apply(position(), answer)


@pytest.mark.parametrize("text", ["", "A1", "A1-I9", "ask 4", "place", "A1-B2-C3", "ask ٢"])
def test_nonsense_is_malformed(text):
    with pytest.raises(MalformedChoiceError):
        GAME.parse(text)


NEARLY = {0: "G8 H8 H7 F7", 2: "A3 B3 C3 C2"}


def test_a_player_may_pass_when_no_move_is_beneficial_or_make_any_move():
    state = after(position(NEARLY, claims={0: 2, 2: 0}), 3)
    assert {"pass", "F7-C7"} <= options(state)


def test_a_player_with_a_beneficial_move_may_make_another_but_not_pass():
    state = after(position(NEARLY, claims={0: 2, 2: 0}), 1)
    assert {"F7-G7", "F7-E7"} <= options(state)
    assert "pass" not in options(state)


def test_with_no_claim_a_move_is_beneficial_towards_any_diamond_that_is_open():
    pawns = {0: "G8 H8 H7 F7", 1: "A6 H1 G2 H2", 2: "F3 A3 B3 C3"}
    closed = position(pawns, claims={1: 3, 2: 1})
    assert "pass" in options(after(closed, 3))
    assert "pass" not in options(after(closed._replace(claims=(None, None, 1, None)), 3))


def test_with_no_legal_move_a_player_passes_and_still_rolls_for_traffic():
    state = after(position({0: "D4 E4 D5 E5"}), 6)
    assert options(state) == {"pass"}
    assert "off the board" in why_stuck(state, square("D4"))
    assert GAME.need(after(state, "pass")) == Roll(0, 6, "traffic")


def test_free_passing_allows_a_pass_at_any_time():
    assert "pass" in options(after(new_game(passing="free"), 3))
    assert "pass" not in options(after(new_game(), 3))


def test_with_the_whole_diamond_as_goal_a_move_within_it_is_not_beneficial():
    pawns = {0: "F6 F7 F8 A1", 1: "A2 B1 B2 H1", 2: "A3 B3 C3 C2"}
    assert "pass" in options(after(position(pawns, claims={0: 2}, goal="diamond"), 1))
    assert "pass" not in options(after(position(pawns, claims={0: 2}), 1))
