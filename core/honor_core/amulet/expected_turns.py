"""How many more turns a piece can expect to need, with best play.

Pieces never hinder each other, so each player's race is a one-player game, small enough to
solve: its state is a space and a hand of three. It is solved from FINISH backwards.

Only +, -, * and / are used, in a fixed order, so that every machine reaches the same numbers
and a seeded game repeats.
"""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import combinations_with_replacement
from math import inf

from honor_core.amulet.cards import CARDS, HAND, Card, Hand, Heap
from honor_core.amulet.track import Track

Holding = tuple[int, ...]
"""A hand as sorted indexes into `CARDS`. Cards of obstacles behind the piece are all `_DEAD`."""

_DEAD = -1
_AMULET = CARDS.index(Card.AMULET)
_TOLERANCE = 0.01
"""Value iteration at an obstacle stops when no value changes by this many turns."""
_MAX_SWEEPS = 30
_SKETCH_TURNS = 1.56
"""The mean turns of Pictionary at an obstacle, for a player who guesses three pictures in five."""


@cache
def _minus(holding: Holding, card: int) -> Holding:
    index = holding.index(card)
    return holding[:index] + holding[index + 1 :]


@cache
def _canonical(first_live: int, holding: Holding) -> Holding:
    """The hand with each useless card, or second copy of an obstacle's card, made `_DEAD`."""
    useful = [card for card in set(holding) if first_live <= card < _AMULET]
    useful += [_AMULET] * holding.count(_AMULET)
    return (_DEAD,) * (len(holding) - len(useful)) + tuple(sorted(useful))


@cache
def _hands(first_live: int) -> list[Holding]:
    """Every hand, best first, since a hand's value depends on the hands that it can become."""
    kinds = (_DEAD, *range(first_live, len(CARDS)))
    hands = {_canonical(first_live, hand) for hand in combinations_with_replacement(kinds, HAND)}
    return sorted(hands, key=lambda hand: (-hand.count(_AMULET), hand.count(_DEAD), hand))


@cache
def _after_each_draw(first_live: int, holding: Holding) -> list[Holding]:
    return [_canonical(first_live, tuple(sorted((*holding, card)))) for card in range(len(CARDS))]


@cache
def _after_each_discard(four: Holding) -> list[Holding]:
    return [_minus(four, card) for card in sorted(set(four))]


class ExpectedTurns:
    """Expected turns still to come, not counting the one in progress."""

    def __init__(
        self, track: Track, spinner: int, cards: Heap, beyond: "ExpectedTurns | None"
    ) -> None:
        """Draws come from `cards`. Once the piece moves, `beyond` is used instead, if given."""
        self._track, self._spinner = track, spinner
        self._odds = [count / sum(cards) for count in cards]
        self._beyond = beyond or self
        self._spin: Callable[[int, Holding], float] = cache(self._solve_spin)
        self._end: Callable[[int, Holding], float] = cache(self._solve_end)
        self._waits: Callable[[int], dict[Holding, float]] = cache(self._solve_waits)

    def after_spin(self, space: int, hand: Hand) -> float:
        """The piece is free to spin from here."""
        return self._beyond._spin(space, self._hold(space, hand))

    def after_walk(self, space: int, steps: int, hand: Hand) -> float:
        """The piece is free to walk on from here."""
        return self._beyond._walk(space, steps, self._hold(space, hand))

    def after_stop(self, space: int, hand: Hand) -> float:
        """The turn ends here."""
        return self._end(space, self._hold(space, hand))

    def _hold(self, space: int, hand: Hand) -> Holding:
        return _canonical(self._first_live(space), tuple(map(CARDS.index, hand)))

    def _first_live(self, space: int) -> int:
        return max(0, (space - 1) // self._track.leg)

    def _draws(self, space: int, holding: Holding) -> Iterator[tuple[float, Holding]]:
        return zip(self._odds, _after_each_draw(self._first_live(space), holding), strict=True)

    def _solve_spin(self, space: int, holding: Holding) -> float:
        total = 0.0
        for steps in range(1, self._spinner + 1):
            total += self._walk(space, steps, holding)
        return total / self._spinner

    def _walk(self, space: int, steps: int, holding: Holding) -> float:
        end = min(space + steps, self._track.next_halt(space))
        left = space + steps - end
        holding = _canonical(self._first_live(end), holding)
        if end == self._track.finish:
            return 0.0 if _AMULET in holding else self._end(end, holding)
        if not left:
            return self._end(end, holding)
        needed = self._first_live(end)
        if needed in holding:
            return self._walk(end, left, _minus(holding, needed))
        stop = self._end(end, holding)
        if _AMULET in holding:
            return min(stop, self._walk(end, left, _minus(holding, _AMULET)))
        return stop

    def _solve_end(self, space: int, holding: Holding) -> float:
        if len(holding) < HAND:
            total = 0.0
            for chance, after in self._draws(space, holding):
                total += chance * self._end(space, after)
            return total
        if space == self._track.finish:
            return 1.0 if _AMULET in holding else 1 / self._odds[_AMULET]
        if space == 0 or space % self._track.leg:
            return 1 + self._spin(space, holding)
        return self._waits(space)[holding]

    def _solve_waits(self, space: int) -> dict[Holding, float]:
        """Expected turns for each hand at an obstacle. They depend on each other, so iterate."""
        needed, spin = self._first_live(space), self._beyond._spin
        if space + self._track.leg < self._track.finish:
            # Solving the farther obstacles first keeps the recursion one leg deep.
            self._beyond._waits(space + self._track.leg)
        turns, draws = {}, {}
        for holding in _hands(needed):
            if needed in holding:
                turns[holding] = 1 + spin(space, _minus(holding, needed))
            else:
                turns[holding] = 1 / self._odds[needed] + spin(space, holding)
                draws[holding] = [
                    (chance, *self._options_after_draw(space, needed, four))
                    for chance, four in self._draws(space, holding)
                ]
        for _ in range(_MAX_SWEEPS):
            before = dict(turns)
            for holding, outcomes in draws.items():
                total, unchanged = 1.0, 0.0
                for chance, best, kept in outcomes:
                    choice = None
                    for hand in kept:
                        if turns[hand] < best:
                            best, choice = turns[hand], hand
                    # Draws that lead back to this hand are summed as a geometric series.
                    if choice == holding:
                        unchanged += chance
                    else:
                        total += chance * best
                turns[holding] = total / (1 - unchanged)
            if all(abs(turns[holding] - before[holding]) < _TOLERANCE for holding in draws):
                break
        return turns

    def _options_after_draw(
        self, space: int, needed: int, four: Holding
    ) -> tuple[float, list[Holding]]:
        """With a fourth card: the turns to come if the piece leaves, and the hands it may keep."""
        spin = self._beyond._spin
        if needed in four:
            return spin(space, _minus(four, needed)), []
        leaving = spin(space, _minus(four, _AMULET)) if _AMULET in four else inf
        return leaving, _after_each_discard(four)


class CrossoverTurns(ExpectedTurns):
    """The same, for a piece that plays Pictionary at each obstacle whose card it lacks."""

    def _solve_waits(self, space: int) -> dict[Holding, float]:
        needed, spin = self._first_live(space), self._spin
        if space + self._track.leg < self._track.finish:
            self._waits(space + self._track.leg)
        return {
            holding: 1 + spin(space, _minus(holding, needed))
            if needed in holding
            else _SKETCH_TURNS + spin(space, holding)
            for holding in _hands(needed)
        }
