"""Finds candidates: positions in seeded games where the hard bot passes over the obvious move."""

from collections.abc import Iterator
from typing import NamedTuple

from honor_core.game import Setup
from honor_core.house_rules import settle
from honor_core.simulation import play_game
from honor_core.sticky_pit import GAME
from honor_core.sticky_pit.actions import Action, Move
from honor_core.sticky_pit.bots import easy, hard
from honor_core.sticky_pit.puzzles.reasons import after, arrived
from honor_core.sticky_pit.risk import hit_chances
from honor_core.sticky_pit.state import Phase, State

SEATS = ("medium", "easy", "medium", "medium")
RULES = settle(GAME.house_rules, {})
GUESS_RATE = 0.6
FEWEST_CHOICES = 4
FIRST_TURN = 9
HUNCH = 0.03
"""How far ahead of its second choice the hard bot must rate its first."""
_EVEN_ODDS = 1 << 40


class Candidate(NamedTuple):
    game: int
    state: State
    best: Action
    tempting: list[Action]
    """The moves that look better than `best`. The first are the most obvious."""


def positions(seed: int) -> Iterator[State]:
    state = GAME.start(Setup(RULES, (None,) * len(SEATS)))
    for answer in play_game(GAME, RULES, SEATS, seed, GUESS_RATE).answers:
        if state.phase is Phase.MOVE:
            yield state
        state = GAME.apply(state, answer)[0]


def looks(state: State) -> dict[Action, tuple[int, float]]:
    """How good each move seems, the lowest best: by pawns home, and then by steps to go."""
    steps = easy.BOT.costs(state, state.options)
    return {
        option: (-arrived(after(state, option)), cost)
        for option, cost in zip(state.options, steps, strict=True)
    }


def looking_better(state: State, action: Action) -> list[Action]:
    """The moves that seem better, and land on a square that is no riskier. Greediest first."""
    seems = looks(state)
    better = [option for option in state.options if seems[option] < seems[action]]
    if not better:
        return []
    roads = hit_chances(state, state.seat)
    risk = {o: roads.get(o.target, 0) if isinstance(o, Move) else 0 for o in state.options}
    return sorted((o for o in better if risk[o] <= risk[action]), key=lambda o: (seems[o], risk[o]))


def candidates(seed: int) -> Iterator[Candidate]:
    for state in positions(seed):
        if state.turn < FIRST_TURN or len(state.options) < FEWEST_CHOICES:
            continue
        costs = hard.BOT.costs(state, state.options)
        first, second = (_EVEN_ODDS / (_EVEN_ODDS + cost) for cost in sorted(costs)[:2])
        best = state.options[costs.index(min(costs))]
        if first - second < HUNCH or after(state, best).winner is not None:
            continue
        if tempting := looking_better(state, best):
            yield Candidate(seed, state, best, tempting)
