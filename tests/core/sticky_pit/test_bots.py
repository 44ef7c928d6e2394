"""The three levels, the data that hard ships with, and hints."""

import subprocess
import sys
from math import comb

import pytest

from honor_core.chance import Stream
from honor_core.errors import UsageError
from honor_core.game import LEVELS
from honor_core.sticky_pit import GAME
from honor_core.sticky_pit.actions import Ask
from honor_core.sticky_pit.board import CORNERS, ROADS, SQUARES, Goal, square
from honor_core.sticky_pit.bots import layouts
from honor_core.sticky_pit.bots.hard import shipped_weights
from honor_core.sticky_pit.bots.routes import features, routes
from honor_core.sticky_pit.hints import reason
from honor_core.sticky_pit.risk import hit_chances
from tests.support.sticky_pit import NAMES, WON, after, new_game, position, transitions

AWAY = "A3 B3 C3 C2"


def picks(level, state):
    return {str(GAME.bot(level).choose(state, state.options, Stream(seed))) for seed in range(12)}


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("free", [False, True])
@pytest.mark.parametrize(
    ("goal", "pawns", "move"),
    [("corner", "G8 H8 H7 D4", "D4-G7"), ("diamond", "G8 H8 H7 C6", "C6-F6")],
)
def test_every_level_takes_a_win(level, free, goal, pawns, move):
    state = position({0: pawns, 2: AWAY}, claims={0: 2}, goal=goal, free=free)
    assert picks(level, after(state, 3)) == {move}


@pytest.mark.parametrize("level", LEVELS)
def test_no_level_takes_a_pawn_off_the_goal_when_it_may_pass(level):
    state = after(position({0: "G8 H8 H7 F7", 2: AWAY}, claims={0: 2}), 6)
    assert picks(level, state) == {"pass"}


def test_only_easy_steps_in_front_of_the_bus():
    state = after(position({0: "G8 H8 H7 G3", 2: AWAY}, claims={0: 2}, bus="E4", car="E1"), 1)
    assert picks("easy", state) == {"G3-F4", "G3-G4", "G3-H4"}
    for level in ("medium", "hard"):
        assert not {square(move[3:]) for move in picks(level, state)} & ROADS


@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_asks_any_drawer_that_it_is_offered_and_no_other(level):
    state = position({0: "A1 B1 A2 pit"})
    offered = (Ask(1), Ask(3))
    assert {GAME.bot(level).choose(state, offered, Stream(n)) for n in range(12)} == set(offered)


@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_places_a_pawn_with_three_more_still_in_the_pit(level):
    state = after(position({0: "pit pit pit pit"}), "ask 1", WON)
    assert picks(level, state) <= set(map(str, state.options))


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("goal", ["corner", "diamond"])
@pytest.mark.parametrize("passing", ["strict", "free"])
def test_four_of_a_level_finish_under_every_house_rule(level, goal, passing):
    for seed in range(3):
        *_, last = transitions(new_game(goal=goal, passing=passing), [level] * 4, seed)
        assert last.state.winner is not None
        assert last.state.turn < 200


@pytest.mark.parametrize(
    ("level", "rivals", "games", "at_least"),
    [("medium", "easy", 200, 0.36), ("hard", "easy", 100, 0.55), ("hard", "medium", 100, 0.31)],
)
def test_each_level_beats_those_below_it(level, rivals, games, at_least):
    """A short run, with room for its noise. docs/bots.md has the long ones."""
    wins = 0
    for seed in range(games):
        bots = [level if seat == seed % 4 else rivals for seat in range(4)]
        *_, last = transitions(new_game((None,) * 4), bots, seed)
        wins += last.state.winner == seed % 4
    assert wins >= at_least * games


def test_an_unknown_level_is_refused():
    with pytest.raises(UsageError, match="easy, medium, hard"):
        GAME.bot("choosing")


def test_no_level_needs_numpy():
    code = (
        "import sys; from honor_core.sticky_pit import GAME, hints;"
        "[GAME.bot(level) for level in ('easy', 'medium', 'hard')];"
        "sys.exit('numpy' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True, timeout=120)


@pytest.mark.parametrize(("goal", "winning"), [(Goal.CORNER, 1), (Goal.DIAMOND, comb(9, 4))])
def test_the_table_has_every_layout_and_only_winning_ones_need_no_turns(goal, winning):
    table = layouts._table(goal)
    assert (len(table), table.count(0)) == (comb(64, 4), winning)
    assert [layouts.turns_needed(goal, d, CORNERS[d]) for d in range(4)] == [0] * 4


def test_the_table_is_the_same_across_the_diagonal():
    for seed in range(200):
        pawns = Stream(seed).sample(SQUARES, 4)
        flipped = [SQUARES[pawn.column * 8 + pawn.row] for pawn in pawns]
        one, other = (layouts.turns_needed(Goal.CORNER, 0, each) for each in (pawns, flipped))
        assert abs(one - other) <= 1


@pytest.mark.parametrize("goal", Goal)
def test_the_shipped_weights_are_for_todays_features(goal):
    seen = {
        name
        for step in transitions(new_game(goal=goal), ["hard"] * 4, 1)
        if step.state.winner is None
        for route in routes(step.state, 0)
        for name, _ in features(route)
    }
    assert seen <= set(shipped_weights(goal))


@pytest.mark.parametrize(
    ("pawns", "claims", "roll", "choice", "words"),
    [
        ("A1 B1 A2 B2", {}, 4, "B2-F6", "It claims Ox's diamond."),
        ("G8 H8 H7 F7", {0: 2}, 1, "F7-G7", "It wins the game."),
        ("G8 H8 A1 F7", {0: 2}, 1, "F7-G7", "It reaches Ox's corner: 3 of 4."),
        ("G8 H8 H7 A1", {0: 2}, 1, "A1-B2", "It gets 1 step nearer Ox's corner."),
        ("G8 H8 H7 F7", {0: 2}, 6, "pass", "No move of 6 leaves you better off"),
        ("D4 E4 D5 E5", {}, 6, "pass", "No pawn can move 6."),
    ],
)
def test_a_hint_says_what_the_choice_does(pawns, claims, roll, choice, words):
    state = after(position({0: pawns, 2: AWAY}, claims=claims), roll)
    assert reason(state, GAME.parse(choice), NAMES).startswith(words)


def test_a_hint_gives_the_risk_of_landing_on_a_road():
    state = after(position(), 3)
    percent = round(100 * hit_chances(state, 0)[square("E5")])
    assert reason(state, GAME.parse("B2-E5"), NAMES).endswith(f"on E5: {percent}%.")
