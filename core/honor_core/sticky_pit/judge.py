"""Each seat's chances in Sticky Pit, from the hard bot's measure of its routes."""

import json
from collections.abc import Sequence
from functools import cache
from math import log

from honor_core.game import Chances, Progress, Seat
from honor_core.race import Runner, Weights, even, race, won_by
from honor_core.sticky_pit.actions import Action, Ask, Move, Place
from honor_core.sticky_pit.board import FACES, GOALS, PAWNS, SEATS, SIDES, Goal, opponents
from honor_core.sticky_pit.bots.hard import BOT, after
from honor_core.sticky_pit.bots.layouts import DATA, TURN
from honor_core.sticky_pit.bots.routes import coming_hits, routes
from honor_core.sticky_pit.choices import moves_and_pass
from honor_core.sticky_pit.claims import destinations, wins
from honor_core.sticky_pit.risk import WAYS
from honor_core.sticky_pit.state import Phase, State, View

WEIGHTS_PATH = DATA / "chances.json"


class StickyPitJudge:
    def chances(self, state: State) -> Chances:
        if state.phase is Phase.OPENING:
            return even(len(SEATS))
        if state.phase in (Phase.MOVE, Phase.PLACE):
            costs = BOT.costs(state, state.options)
            return _chances_on(after(state, state.options[costs.index(min(costs))]))
        return _chances_on(_board_of(state))

    def worth(self, view: View, options: Sequence[Action]) -> list[float]:
        if view.phase is Phase.ASK:
            return []
        return [_chances_on(after(view, option))[view.seat] for option in options]

    def progress(self, state: State, seat: Seat) -> Progress:
        route = max(routes(state, seat), key=lambda each: (each.arrived, each.risk - each.turns))
        return Progress((route.arrived, route.risk - route.turns), f"{route.arrived}/{PAWNS} in")

    def name(self, action: Action) -> str:
        match action:
            case Move(origin, target):
                return f"{origin} to {target}"
            case Place(target):
                return f"place on {target}"
        return "ask for a picture" if isinstance(action, Ask) else "pass"


def _board_of(state: State) -> View:
    """The state as `routes` reads one: just after a seat has moved, passed or placed."""
    if state.phase in (Phase.TRAFFIC, Phase.OVER):
        return state
    return state._replace(seat=opponents(state.seat)[-1], roll=0)


def _chances_on(board: View) -> Chances:
    if _has_won(board):
        return won_by(board.seat, len(SEATS))
    return race(_runners_on(board), _weights(board.goal))


def _has_won(board: View) -> bool:
    return wins(board.goal, board.claims[board.seat], board.pawns[board.seat])


def variant(state: State) -> str:
    """The name of the weights that these rules use."""
    return str(state.goal)


def runners(state: State) -> list[Runner]:
    """The race as it stands at the start of a turn."""
    return _runners_on(_board_of(state))


def _runners_on(board: View) -> list[Runner]:
    ways = {seat: routes(board, seat) for seat in (*opponents(board.seat), board.seat)}
    turns = {seat: min(route.turns for route in found) / TURN for seat, found in ways.items()}
    nearest, second = sorted(turns.values())[:2]
    strengths = {seat: sum(BOT.strength(board.goal, r) for r in ways[seat]) for seat in ways}
    listed = []
    for seat in ways:
        lead = max(0.0, second - turns[seat])
        share = strengths[seat] / sum(strengths.values())
        finish = _finish(board, seat)
        measures = {
            "log of share": log(share),
            "log of share near the end": log(share) / (1 + nearest),
            # Hard's weights come from games of four hard bots, who seldom waste a long lead.
            "share": share,
            "turns": turns[seat],
            "log of turns": log(1 + turns[seat]),
            "finish": finish,
            "in the pit": board.in_pit(seat),
            "lead": lead,
            "lead past 2": max(0.0, lead - 2),
        }
        listed.append(Runner(seat, finish, measures))
    return listed


def _finish(board: View, seat: Seat) -> float:
    """The chance that the traffic spares the seat's last pawn, and that its roll then wins."""
    pawns = board.on_board(seat)
    goals = [GOALS[board.goal][diamond] for diamond in destinations(board.claims, seat)]
    goal = next((each for each in goals if len(each.intersection(pawns)) >= PAWNS - 1), None)
    if goal is None or board.in_pit(seat):
        return 0.0
    own = board._replace(seat=seat)
    winning = sum(
        any(
            _has_won(after(own, option))
            for option in moves_and_pass(own, roll)
            if _to(option, goal)
        )
        for roll in FACES
    )
    hits = coming_hits(board, seat)
    spared: float = 1 - max(hits[pawn] for pawn in pawns) / WAYS
    return spared * winning / SIDES


def _to(option: Action, goal: frozenset[int]) -> bool:
    return not isinstance(option, Move) or option.target in goal


@cache
def _weights(goal: Goal) -> Weights:
    weights: Weights = json.loads(WEIGHTS_PATH.read_bytes())[goal]
    return weights
