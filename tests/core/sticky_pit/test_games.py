"""Whole games: what always holds, a recorded playthrough, and the transcript."""

import json
from pathlib import Path
from statistics import mean, median

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from honor_core.game import Choice, Over, Transition
from honor_core.house_rules import settle
from honor_core.simulation import play_game
from honor_core.sticky_pit import GAME
from honor_core.sticky_pit.actions import PASS, Move
from honor_core.sticky_pit.board import DIAMONDS, SQUARES, king_steps
from honor_core.sticky_pit.claims import destinations
from honor_core.sticky_pit.hints import reason
from honor_core.sticky_pit.refusals import why_illegal
from honor_core.sticky_pit.state import Phase
from tests.support.sticky_pit import (
    LOST,
    NAMES,
    WON,
    assert_sound,
    new_game,
    position,
    transitions,
)

PLAYTHROUGH = Path(__file__).with_name("playthrough.txt")
NOBODY_SAYS = (None,) * 4


class Random:
    def choose(self, view, options, chance):
        return chance.choice(options)


seeds = st.integers(0, 2**32)
house_rules = st.fixed_dictionaries(
    {"goal": st.sampled_from(["corner", "diamond"]), "passing": st.sampled_from(["strict", "free"])}
)
tables = st.lists(st.sampled_from(["easy", "medium", Random()]), min_size=4, max_size=4)


@settings(max_examples=40)
@given(seeds, house_rules, tables)
def test_pawns_are_conserved_squares_are_not_shared_and_everyone_can_still_win(seed, rules, bots):
    for step in transitions(new_game(NOBODY_SAYS, **rules), bots, seed, limit=500):
        state = step.state
        assert_sound(state)
        claimed = [claim for claim in state.claims if claim is not None]
        assert len(set(claimed)) == len(claimed)
        for seat, claim in enumerate(state.claims):
            assert destinations(state.claims, seat)
            assert claim is None or (claim != seat and DIAMONDS[claim] & set(state.pawns[seat]))
        if isinstance(step.need, Choice):
            assert GAME.parse(str(step.answer)) == step.answer


@settings(max_examples=10)
@given(seeds, house_rules)
def test_the_same_seed_gives_the_same_game(seed, rules):
    bots = ["easy", "medium", "hard", "easy"]
    one, other = (list(transitions(new_game(NOBODY_SAYS, **rules), bots, seed)) for _ in range(2))
    assert one == other
    assert isinstance(GAME.need(one[-1].state), Over)
    snapshots = {json.dumps(GAME.snapshot(step.state)) for step in one if step.state.turn}
    assert len(snapshots) == sum(step.state.turn > 0 for step in one)


@settings(max_examples=6)
@given(seeds, house_rules)
def test_every_option_has_a_reason_and_every_refusal_a_true_one(seed, rules):
    for step in transitions(new_game(**rules), ["easy", "medium", "easy", "medium"], seed):
        state = step.state
        for option in state.options:
            assert reason(state, option, NAMES).endswith(".")
        if state.phase is Phase.MOVE:
            pawns = state.on_board(state.seat)
            tries = [Move(p, s) for p in pawns for s in SQUARES if king_steps(p, s) == state.roll]
            for action in (*tries, PASS):
                refusal = why_illegal(state, action)
                assert (refusal is None) == (action in state.options)
                if refusal and "must move" in refusal:
                    assert any(
                        claim is not None and DIAMONDS[claim] >= set(state.pawns[seat])
                        for seat, claim in enumerate(state.claims)
                    )


def read(answer):
    sketches = {"won": WON, "lost": LOST}
    return int(answer) if answer.isdigit() else sketches.get(answer) or GAME.parse(answer)


def test_the_recorded_playthrough_still_plays_the_same():
    """Each line is an answer, the options that it was chosen from, and what was said of it."""
    state = new_game(NOBODY_SAYS)
    for line in PLAYTHROUGH.read_text("utf-8").splitlines():
        answer, offered, said = (part.strip() for part in line.split("|"))
        assert offered == ", ".join(map(str, state.options))
        state, events = GAME.apply(state, read(answer))
        assert said == " ".join(filter(None, (GAME.describe(event, NAMES) for event in events)))
    assert isinstance(GAME.need(state), Over)


def transcript(start, answers):
    steps, state = [], start
    for answer in map(read, answers.split(", ")):
        need = GAME.need(state)
        state, events = GAME.apply(state, answer)
        steps.append(Transition(need, answer, state, events))
    return json.loads(json.dumps(list(GAME.transcript(start, steps))))


def test_the_transcript_has_a_header_and_a_line_for_each_whole_turn():
    header, turn = transcript(new_game((9, None, 0, 0)), "2, 3, B2-E5, 4, 1, G2-F3")
    assert header == {"first": 0}
    assert list(turn.items()) == [
        ("turn", 1),
        ("seat", 0),
        ("roll", 3),
        ("move", ["B2", "E5"]),
        ("traffic", 4),
        ("sketch", None),
        (
            "pawns",
            [
                ["A1", "B1", "A2", "pit"],
                ["G1", "H1", "G2", "H2"],
                ["G7", "H7", "G8", "H8"],
                ["A7", "B7", "A8", "B8"],
            ],
        ),
        ("bus", "D5"),
        ("car", "D8"),
        ("claims", [None] * 4),
        ("winner", None),
    ]


def test_the_transcript_shows_turns_in_the_pit_a_pass_and_the_win():
    pawns = {0: "A1 B1 A2 pit", 1: "G1 H1 pit pit", 3: "G8 H8 H7 F7", 2: "A3 B3 C2 C1"}
    start = position(pawns, claims={2: 0, 3: 2}, free=True)
    _, *turns = transcript(start, "ask 2, won, place C3, ask 0, lost, 5, pass, 1, 1, F7-G7")
    keys = ("seat", "roll", "move", "traffic", "sketch", "winner")
    assert [[turn[key] for key in keys] for turn in turns] == [
        [0, None, None, None, {"drawer": 2, "word": "cat", "won": True, "placed": "C3"}, None],
        [1, None, None, None, {"drawer": 0, "word": "kite", "won": False, "placed": None}, None],
        [2, 5, None, 1, None, None],
        [3, 1, ["F7", "G7"], None, None, 3],
    ]
    assert turns[-1]["claims"] == [None, None, 0, 2]


def test_a_game_saved_before_anyone_starts_has_only_a_header():
    assert transcript(new_game(NOBODY_SAYS), "3") == [{"first": None}]


@pytest.mark.parametrize(
    ("level", "goal", "turns", "rounds"),
    [("easy", "corner", 66, 16), ("easy", "diamond", 35, 10), ("medium", "corner", 53, 4)],
)
def test_bots_take_the_expected_number_of_turns(level, goal, turns, rounds):
    rules = settle(GAME.house_rules, {"goal": goal})
    games = [play_game(GAME, rules, [level] * 4, seed, 0.6) for seed in range(300)]
    assert median(game.turns for game in games) == pytest.approx(turns, rel=0.1)
    assert mean(game.rounds for game in games) == pytest.approx(rounds, rel=0.1, abs=0.6)
