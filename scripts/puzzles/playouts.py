"""Plays a position out thousands of times, with the medium bot in every seat.

This is a second copy of the rules and of that bot, on arrays, so that Numba can compile it.
`check` replays its games through the real ones. Without Numba it runs as plain Python.
"""

from functools import cache
from hashlib import shake_256
from itertools import product

import numpy as np
from numpy.typing import NDArray

from honor_core.game import SketchResult
from honor_core.sticky_pit import GAME
from honor_core.sticky_pit.actions import PASS, Action, Move, Place
from honor_core.sticky_pit.board import (
    CORNERS,
    DIAMOND_OF,
    FACES,
    LANDINGS,
    SEATS,
    SQUARES,
    STEPS,
    Goal,
)
from honor_core.sticky_pit.bots import medium
from honor_core.sticky_pit.claims import open_diamonds
from honor_core.sticky_pit.events import TRIES
from honor_core.sticky_pit.puzzles.reasons import after
from honor_core.sticky_pit.risk import ROUND, hits_within
from honor_core.sticky_pit.state import Phase, State
from honor_core.sticky_pit.traffic import LOOPS, Traffic, Vehicle, drive

try:
    from numba import njit
except ImportError:

    def njit(function):
        return function


LONGEST = 200
"""A game that lasts more turns than this counts as lost."""
GUESSED_IN_FIVE = 3
NONE = -1

_TRAFFICS = [Traffic(*pair) for pair in product(LOOPS[Vehicle.BUS], LOOPS[Vehicle.CAR])]
_DRIVES = [[drive(traffic, roll) for roll in FACES] for traffic in _TRAFFICS]
_VEHICLES = np.array(_TRAFFICS)
_NEXT_TRAFFIC = np.array([[_TRAFFICS.index(run.after) for run in runs] for runs in _DRIVES])
_SWEPT = np.array([[[s in run.swept for s in SQUARES] for run in runs] for runs in _DRIVES])
_RISK = medium.HIT_TURNS * np.array([hits_within(t, ROUND) for t in _TRAFFICS], np.int32)
_JOURNEY = np.array([medium.expected_turns(corner) for corner in CORNERS])
_STEPS = np.array(STEPS[Goal.CORNER])
_DIAMOND = np.array([NONE if diamond is None else diamond for diamond in DIAMOND_OF])
_CORNER = np.array([next((d for d in SEATS if s in CORNERS[d]), NONE) for s in SQUARES])
_LANDINGS = np.array([[(*to, *[NONE] * 9)[:9] for to in LANDINGS[roll]] for roll in FACES])
_OPEN = np.array(
    [
        [(*open_diamonds(claims, seat), *[NONE] * 4)[:4] for seat in SEATS]
        for claims in product((None, *SEATS), repeat=len(SEATS))
    ]
)
"""By `_claims_index` and seat, the open diamonds. Rows here and in `_LANDINGS` end with NONE."""


@njit
def _claims_index(claims):
    return ((claims[0] + 1) * 5 + claims[1] + 1) * 25 + (claims[2] + 1) * 5 + claims[3] + 1


@njit
def _count(pawns, seat, areas, area):
    count = 0
    for n in range(4):
        if pawns[seat, n] != NONE and areas[pawns[seat, n]] == area:
            count += 1
    return count


@njit
def _settle_claim(pawns, claims, seat):
    if claims[seat] != NONE and _count(pawns, seat, _DIAMOND, claims[seat]):
        return
    claims[seat], most = NONE, 0
    index = _claims_index(claims)
    for n in range(3):
        diamond = _OPEN[index, seat, n]
        if diamond != NONE and _count(pawns, seat, _DIAMOND, diamond) > most:
            claims[seat], most = diamond, _count(pawns, seat, _DIAMOND, diamond)


@njit
def _play(pawns, claims, tries, traffic, seat, dice, log):
    """The winner, from just before `seat` rolls for traffic. `log` gets each origin and target."""
    taken = np.zeros(64, np.bool_)
    goals, totals = np.zeros(3, np.int64), np.zeros(3, np.int64)
    ties = np.zeros((40, 2), np.int64)
    for each in range(16):
        if pawns[each // 4, each % 4] != NONE:
            taken[pawns[each // 4, each % 4]] = True
    drives = True
    for turn in range(LONGEST):
        luck = int(dice[turn])
        if drives:
            for each in range(16):
                square = pawns[each // 4, each % 4]
                if square != NONE and _SWEPT[traffic, luck % 6, square]:
                    pawns[each // 4, each % 4], taken[square] = NONE, False
            traffic = _NEXT_TRAFFIC[traffic, luck % 6]
        seat = (seat + 1) % 4
        pitted = NONE
        for n in range(3, -1, -1):
            if pawns[seat, n] == NONE:
                pitted = n
        drives = pitted == NONE
        if not drives:
            tries[seat] += 1
            if luck // 36 % 5 >= GUESSED_IN_FIVE and tries[seat] < TRIES:
                continue
            tries[seat] = 0

        aims = 0
        for n in range(3):
            goal = _OPEN[_claims_index(claims), seat, n]
            if claims[seat] != NONE:
                goal = claims[seat] if n == 0 else NONE
            if goal == NONE:
                break
            goals[aims], totals[aims] = goal, 0
            for m in range(4):
                if pawns[seat, m] != NONE:
                    totals[aims] += _JOURNEY[goal, pawns[seat, m]]
            aims += 1
        bus, car = _VEHICLES[traffic, 0], _VEHICLES[traffic, 1]
        least, tied = 1 << 40, 0

        if not drives:
            for area in (seat, NONE):
                for target in range(64):
                    if _DIAMOND[target] != area or taken[target] or target in (bus, car):
                        continue
                    cost = 1 << 39
                    for aim in range(aims):
                        cost = min(cost, totals[aim] + _JOURNEY[goals[aim], target])
                    cost += _RISK[traffic, target]
                    if cost < least:
                        least, tied = cost, 0
                    if cost == least:
                        ties[tied, 1] = target
                        tied += 1
                if tied:
                    break
            target = ties[luck // 180 % tied, 1]
            pawns[seat, pitted], taken[target], log[turn, 1] = target, True, target
            continue

        barred = cleared = 0
        for rival in range(4):
            if rival != seat and claims[rival] != NONE:
                barred |= 2 << claims[rival]
                if _count(pawns, rival, _DIAMOND, claims[rival]) == 4:
                    cleared |= 2 << claims[rival]
        may_pass = True
        for forced in (True, False):
            for n in range(4):
                origin = pawns[seat, n]
                if forced and not cleared >> _CORNER[origin] + 1 & 1:
                    continue
                for way in range(8):
                    target = _LANDINGS[luck // 6 % 6, origin, way]
                    if target == NONE:
                        break
                    if taken[target] or target in (bus, car) or barred >> _CORNER[target] + 1 & 1:
                        continue
                    cost = 1 << 39
                    for aim in range(aims):
                        goal = goals[aim]
                        gain = _JOURNEY[goal, origin] - _JOURNEY[goal, target]
                        cost = min(cost, totals[aim] - gain)
                        if forced or _STEPS[goal, target] < _STEPS[goal, origin]:
                            may_pass = False
                    cost += _RISK[traffic, target] - _RISK[traffic, origin]
                    if cost < least:
                        least, tied = cost, 0
                    if cost == least:
                        ties[tied, 0], ties[tied, 1] = n, target
                        tied += 1
            if tied:
                break
        if may_pass:
            cost = 1 << 39
            for aim in range(aims):
                cost = min(cost, totals[aim])
            if cost < least:
                least, tied = cost, 0
            if cost == least:
                ties[tied, 0] = NONE
                tied += 1
        n, target = ties[luck // 180 % tied, 0], ties[luck // 180 % tied, 1]
        if n != NONE:
            log[turn, 0], log[turn, 1] = pawns[seat, n], target
            taken[pawns[seat, n]], taken[target] = False, True
            pawns[seat, n] = target
        _settle_claim(pawns, claims, seat)
        if claims[seat] != NONE and _count(pawns, seat, _CORNER, claims[seat]) == 4:
            return seat
    return NONE


@njit
def _play_all(pawns, claims, tries, traffic, seat, dice):
    log = np.zeros((LONGEST, 2), np.int64)
    won = np.zeros(len(dice), np.int64)
    for n in range(len(dice)):
        winner = _play(pawns.copy(), claims.copy(), tries.copy(), traffic, seat, dice[n], log)
        won[n] = winner == seat
    return won


def _arrays(moved: State) -> tuple[object, ...]:
    pawns = np.array([[NONE if p is None else p for p in own] for own in moved.pawns])
    claims = np.array([NONE if claim is None else claim for claim in moved.claims])
    tries = np.array([len(drawers) for drawers in moved.tried])
    return pawns, claims, tries, _TRAFFICS.index(moved.traffic), moved.seat


@cache
def dice_for(purpose: str, games: int) -> NDArray[np.uint32]:
    """A number for each turn of each game, which holds its rolls, its guess and its tie-break."""
    data = shake_256(purpose.encode()).digest(4 * games * LONGEST)
    return np.frombuffer(data, "<u4").reshape(games, LONGEST)


def wins(state: State, action: Action, dice: NDArray[np.uint32]) -> NDArray[np.int64]:
    """For each row of dice, 1 if the player goes on to win after this choice."""
    moved = after(state, action)
    if moved.winner is not None:
        return np.ones(len(dice), np.int64)
    return _play_all(*_arrays(moved), dice)


def check(state: State, action: Action, dice: NDArray[np.uint32]) -> None:
    """Replay one game. The real rules must allow it, and the real bot agree with each choice."""
    state = after(state, action)
    log = np.full((LONGEST, 2), NONE)
    winner = _play(*_arrays(state), dice, log)
    for luck, (origin, target) in zip(dice.tolist(), log.tolist(), strict=True):
        if state.phase is Phase.TRAFFIC:
            state = GAME.apply(state, luck % 6 + 1)[0]
        if state.phase is Phase.ASK:
            state = GAME.apply(state, state.options[0])[0]
            state = GAME.apply(state, SketchResult(luck // 36 % 5 < GUESSED_IN_FIVE))[0]
            if state.phase is not Phase.PLACE:
                continue
            choice: Action = Place(SQUARES[target])
        else:
            state = GAME.apply(state, luck // 6 % 6 + 1)[0]
            choice = PASS if origin == NONE else Move(SQUARES[origin], SQUARES[target])
        costs = dict(zip(state.options, medium.BOT.costs(state, state.options), strict=True))
        if costs.get(choice) != min(costs.values()):
            raise AssertionError(f"The medium bot would not play {choice} in {state}.")
        state = GAME.apply(state, choice)[0]
        if state.winner is not None:
            break
    if state.winner != (None if winner == NONE else winner):
        raise AssertionError(f"Seat {winner} did not win {state}.")
