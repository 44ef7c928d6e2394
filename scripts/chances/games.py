"""Seeded games between bots of mixed levels, for fitting the chances and for measuring them."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from honor_core.chance import Stream
from honor_core.game import LEVELS, AnyGame, Seat, Setup
from honor_core.house_rules import SKETCH_RULES, Rules, settle
from honor_core.series import game_seed
from honor_core.simulation import play_game

FITTING, MEASURING = 1, 4
"""The seeds of two series that share no game."""
GUESS_RATE = 0.6
_RUN = 20
"""Games in a row with the same rules, since Amulet's tables are solved afresh for each set."""


class Played(NamedTuple):
    states: list[Any]
    """After every turn but the last."""
    winner: Seat


def games(game: AnyGame, series: int, numbers: range, rules: Rules | None) -> Iterator[Played]:
    """With no `rules`, each house rule is picked at random."""
    for number in numbers:
        given = (
            _any_rules(game, Stream("rules", series, number // _RUN)) if rules is None else rules
        )
        settled, chance = settle(game.house_rules, given), Stream("seats", series, number)
        seats = [chance.choice(LEVELS) for _ in range(chance.choice(game.seat_counts))]
        outcome = play_game(game, settled, seats, game_seed(series, number), GUESS_RATE)
        if outcome.winner is None:
            continue
        state, states = game.start(Setup(settled, (None,) * len(seats))), []
        for answer in outcome.answers:
            turn, (state, _) = game.turn(state), game.apply(state, answer)
            if 0 < turn < game.turn(state):
                states.append(state)
        yield Played(states, outcome.winner)


def _any_rules(game: AnyGame, chance: Stream) -> Rules:
    varied = (rule for rule in game.house_rules if rule not in SKETCH_RULES)
    return {rule.key: chance.choice(rule.values) for rule in varied}
