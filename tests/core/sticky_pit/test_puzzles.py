"""The puzzles that ship, their reasons, and the builder's copy of the rules."""

from collections import Counter
from itertools import product
from textwrap import wrap

import pytest

from honor_core.sticky_pit import GAME
from honor_core.sticky_pit.actions import parse
from honor_core.sticky_pit.board import FACES, square
from honor_core.sticky_pit.puzzles.pool import POOL_PATH, graded, id_of, lines_of
from honor_core.sticky_pit.puzzles.puzzle import GRADES, from_line, to_line
from honor_core.sticky_pit.puzzles.reasons import Theme, after, arrived, danger, reasons
from honor_core.sticky_pit.rules import roll_for_traffic, roll_to_move
from honor_core.sticky_pit.state import State
from honor_core.sticky_pit.traffic import Traffic
from honor_tui.daily.pool import FOLDER
from scripts.puzzles import finding, judging, playouts

NAMES = ("You", "Cleo", "Ben", "Ada")
POOL = [puzzle for grade in GRADES for puzzle in graded(grade)]
DAILY = list(map(from_line, lines_of(FOLDER / "puzzles.tsv")))


def position(roll, *pawns, claims=(None,) * 4, bus="H5", car="D8"):
    own = tuple(tuple(map(square, names.split())) for names in pawns)
    state = State(pawns=own, claims=claims, traffic=Traffic(square(bus), square(car)))
    return roll_to_move(state, roll)[0]


def told(state, better, worse):
    return dict(reasons(state, parse(better), parse(worse), NAMES))


def test_there_are_hundreds_with_plenty_of_each_grade_and_none_is_a_daily():
    assert len({id_of(puzzle) for puzzle in POOL + DAILY}) == len(POOL) + len(DAILY)
    assert len(POOL) >= 500 and min(Counter(puzzle.grade for puzzle in POOL).values()) >= 40
    assert sorted(map(to_line, POOL)) == sorted(lines_of(POOL_PATH))


def test_each_has_a_clear_answer_with_a_reason_and_is_more_than_taking_a_pawn_home():
    for puzzle in POOL + DAILY:
        state, best = puzzle.state, puzzle.best
        assert set(puzzle.chances) == set(state.options)
        second, first = sorted(puzzle.chances.values())[-2:]
        assert first - second >= 5
        assert arrived(after(state, puzzle.obvious)) >= arrived(after(state, best))
        assert len(wrap(reasons(state, best, puzzle.obvious, NAMES)[0].text, 78)) <= 2


def test_a_puzzle_is_a_position_of_its_game_and_has_its_grade():
    for puzzle in POOL[::25]:
        assert puzzle.state in finding.positions(puzzle.game)
        assert puzzle.obvious in finding.looking_better(puzzle.state, puzzle.best)
        assert judging.grade(puzzle) == puzzle.grade


def test_the_builder_plays_by_the_real_rules_as_the_medium_bot_does():
    for puzzle, dice in zip(POOL[::12], playouts.dice_for("test", 50), strict=False):
        playouts.check(puzzle.state, puzzle.obvious, dice)


def test_a_lead_must_be_both_large_and_beyond_chance():
    def lead(won, lost, games):
        return playouts.np.array([1] * won + [-1] * lost + [0] * (games - won - lost))

    assert judging.clearly_ahead(lead(200, 100, 2000))
    assert not judging.clearly_ahead(lead(99, 0, 2000))
    assert not judging.clearly_ahead(lead(30, 20, 100))


def test_the_risk_that_a_reason_gives_is_what_every_run_of_the_traffic_comes_to():
    moves = [(p.state, move) for p in POOL for move in (p.best, p.obvious)]
    risky = (moved for each in moves if danger(moved := GAME.apply(*each)[0]))
    for moved, _ in zip(risky, range(4), strict=False):
        hits = 0
        for rolls in product(FACES, repeat=4):
            state = moved
            for turn, roll in enumerate(rolls):
                if not state.in_pit(seat := (moved.seat + turn) % 4):
                    state = roll_for_traffic(state._replace(seat=seat), roll)[0]
            hits += state.in_pit(moved.seat) > 0
        assert danger(moved) == pytest.approx(100 * hits / 6**4, abs=1)


def test_a_reason_names_the_rolls_that_win():
    rivals = "A6 B6 C6 C7", "A3 B3 C3 C2", "F6 G6 H6 F7"
    state = position(1, "G1 H2 G2 E3", *rivals, claims=(1, 3, 0, 2))
    assert told(state, "G1-H1", "G1-F1")[Theme.FINISH] == (
        "After G1 to H1, a 2 wins next turn as the board stands. After G1 to F1, no roll does."
    )
    assert Theme.FINISH not in told(state, "G1-F1", "G1-H1")


def test_a_reason_names_the_rival_who_is_held_up():
    pawns = "A1 C1 F1 F2", "A6 B6 C6 C7", "A2 B1 B2 A4", "F6 G6 H6 F7"
    state = position(2, *pawns, claims=(1, 3, 0, 2))
    assert told(state, "F1-H1", "A1-C3")[Theme.BLOCK] == (
        "F1 to H1 holds Ben up. As the board stands, Ben wins next turn with a 3 after A1 to C3, "
        "and with no roll after F1 to H1."
    )
    assert Theme.BLOCK not in told(state, "A1-C3", "F1-H1")
