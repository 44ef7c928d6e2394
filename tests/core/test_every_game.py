"""What must hold for any game in the registry, under play at random."""

import json

import pytest

from honor_core.chance import Stream
from honor_core.errors import IllegalAnswerError, MalformedChoiceError
from honor_core.game import (
    LEVELS,
    Choice,
    GroupResult,
    GroupSketch,
    Over,
    Roll,
    Setup,
    SketchResult,
    Transition,
)
from honor_core.registry import GAMES, find_game

STEPS = 400


def random_play(game, chance):
    rules = {rule.key: chance.choice(rule.values) for rule in game.house_rules}
    seats = chance.choice(game.seat_counts)
    start = state = game.start(Setup(rules, (None,) * seats))
    transitions = []
    while len(transitions) < STEPS and not isinstance(need := game.need(state), Over):
        if isinstance(need, Choice):
            answer = chance.choice(need.options)
        elif isinstance(need, Roll):
            answer = chance.roll(need.sides)
        elif isinstance(need, GroupSketch):
            first, *others = chance.sample(need.guessers, len(need.guessers))
            answer = GroupResult("cat", ((first, chance.below(30_000)),), tuple(others))
        else:
            answer = SketchResult(chance.below(2) == 1, "cat")
        state, events = game.apply(state, answer)
        transitions.append(Transition(need, answer, state, events))
    return seats, start, transitions


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("game_id", GAMES)
def test_random_play_keeps_the_contract(game_id, seed):
    game = find_game(game_id)
    seats, state, transitions = random_play(game, Stream(seed))
    assert json.dumps(list(game.transcript(state, transitions)))
    names = [f"Player {seat}" for seat in range(seats)]
    for step in transitions:
        assert game.apply(state, step.answer) == (step.state, step.events)
        assert game.turn(step.state) - game.turn(state) in (0, 1)
        if isinstance(step.need, Choice):
            assert len(set(step.need.options)) == len(step.need.options)
            assert game.parse(str(step.answer)) == step.answer
        wrong = step.need.sides + 1 if isinstance(step.need, Roll) else 1
        with pytest.raises(IllegalAnswerError):
            game.apply(state, wrong)
        for event in step.events:
            for seat in (0, None):
                line = game.describe(game.mask(event, seat), names)
                assert line is None or (line.isprintable() and "None" not in line)
        state = step.state
    assert json.dumps(game.snapshot(state)) != json.dumps(game.snapshot(transitions[0].state))


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("game_id", [each for each in GAMES if not find_game(each).drop_in])
def test_each_bot_picks_an_option_and_the_same_one_again(game_id, level):
    game = find_game(game_id)
    _, _, transitions = random_play(game, Stream("bots"))
    needs = [(step.state, game.need(step.state)) for step in transitions]
    choices = [(state, need) for state, need in needs if isinstance(need, Choice)][:25]
    assert choices
    for state, need in choices:
        view = game.view(state, need.seat)
        first, again = (game.bot(level).choose(view, need.options, Stream(1)) for _ in range(2))
        assert first == again and first in need.options


@pytest.mark.parametrize("game_id", GAMES)
def test_junk_is_not_a_choice(game_id):
    with pytest.raises(MalformedChoiceError):
        find_game(game_id).parse("\x1b[2J nonsense")
