"""A series of games between the same bots: the seating of each game, and the totals."""

from collections import Counter
from dataclasses import dataclass, field
from math import ceil, factorial, sqrt

from honor_core.chance import Stream
from honor_core.simulation import Outcome

_Z_95 = 1.959964
_SEEDS = 1 << 53


def seating(entries: int, number: int) -> tuple[int, ...]:
    """For each seat, the entry that takes it in this game of the series.

    Each run of `entries` games rotates one order of players through every seat. The next run
    uses another order, since it can matter who plays just before you.
    """
    run, shift = divmod(number, entries)
    # The run's number picks a permutation without listing them: 24 entries have 10**22.
    rest, order = list(range(1, entries)), [0]
    run %= factorial(len(rest))
    while rest:
        place, run = divmod(run, factorial(len(rest) - 1))
        order.append(rest.pop(place))
    return (*order[shift:], *order[:shift])


def game_seed(series_seed: int, number: int) -> int:
    """One game's seed. It is hashed, so that series with neighbouring seeds share no game."""
    return Stream(series_seed, "game", number).below(_SEEDS)


@dataclass(slots=True)
class Tally:
    """A series' totals. The order in which games finish makes no difference to them."""

    games: int = 0
    wins: Counter[int] = field(default_factory=Counter)
    """Wins by entry in the list of bots, whichever seat it had."""
    lengths: Counter[int] = field(default_factory=Counter)
    """How many games took each number of turns."""
    rounds: int = 0
    points: Counter[int] = field(default_factory=Counter)
    """The total by entry, in a game with points."""

    def count(self, outcome: Outcome, seated: tuple[int, ...]) -> None:
        self.games += 1
        self.lengths[outcome.turns] += 1
        self.rounds += outcome.rounds
        self.points.update(dict(zip(seated, outcome.scores, strict=False)))
        if outcome.winner is not None:
            self.wins[seated[outcome.winner]] += 1

    def merge(self, other: "Tally") -> None:
        self.games += other.games
        self.wins += other.wins
        self.lengths += other.lengths
        self.rounds += other.rounds
        self.points.update(other.points)

    @property
    def unfinished(self) -> int:
        return self.games - self.wins.total()

    @property
    def turns(self) -> int:
        return sum(length * games for length, games in self.lengths.items())

    @property
    def median(self) -> float:
        doubled = self._ranked((self.games + 1) // 2) + self._ranked(self.games // 2 + 1)
        return doubled / 2 if doubled % 2 else doubled // 2

    def percentile(self, percent: int) -> int:
        """The fewest turns within which this share of the games ended."""
        return self._ranked(max(1, ceil(self.games * percent / 100)))

    def _ranked(self, rank: int) -> int:
        for length in sorted(self.lengths):
            rank -= self.lengths[length]
            if rank <= 0:
                return length
        raise ValueError("too few games")

    def interval(self, entry: int) -> tuple[float, float]:
        """The 95% Wilson interval for an entry's chance of winning."""
        rate, spread = self.wins[entry] / self.games, _Z_95**2 / self.games
        middle = (rate + spread / 2) / (1 + spread)
        half = sqrt(rate * (1 - rate) * spread + spread**2 / 4) / (1 + spread)
        return max(0.0, middle - half), min(1.0, middle + half)
