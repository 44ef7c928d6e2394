"""Measures the chances that a review gives against who won, in games not used to fit them.

The exit status is 1 if, in any tenth of the range, the two are more than five points apart.
"""

import argparse
import sys
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from honor_core.game import Chances, Seat
from honor_core.house_rules import Rules
from honor_core.registry import find_game
from scripts.chances.games import MEASURING, games

KINDS: Mapping[str, tuple[str, Rules | None]] = {
    "Amulet": ("amulet", {}),
    "Crossover": ("amulet", {"sketch": "on"}),
    "Sticky Pit": ("sticky-pit", {}),
    "Amulet, any rules": ("amulet", None),
    "Sticky Pit, any rules": ("sticky-pit", None),
}
GAMES = 2000
MOST_APART = 0.05


class Tenth(NamedTuple):
    given: float
    """The mean of the chances that fell in it."""
    won: float
    chances: int


def tenths(forecasts: Iterable[tuple[Chances, Seat]]) -> dict[int, Tenth]:
    """Each forecast comes with the seat that went on to win. An empty tenth is left out."""
    given, won, counts = [0.0] * 10, [0] * 10, [0] * 10
    for chances, winner in forecasts:
        for seat, chance in enumerate(chances):
            tenth = min(9, int(10 * chance))
            given[tenth] += chance
            won[tenth] += seat == winner
            counts[tenth] += 1
    return {t: Tenth(given[t] / n, won[t] / n, n) for t, n in enumerate(counts) if n}


def widest_gap(found: Mapping[int, Tenth]) -> float:
    return max(abs(tenth.won - tenth.given) for tenth in found.values())


def measure(game_id: str, rules: Rules | None, numbers: range) -> dict[int, Tenth]:
    game = find_game(game_id)
    judge = game.judge()
    assert judge
    played = games(game, MEASURING, numbers, rules)
    return tenths((judge.chances(state), winner) for states, winner in played for state in states)


def table(measured: Mapping[str, Mapping[int, Tenth]]) -> Iterator[list[str]]:
    yield ["Chance given", *measured]
    yield ["---"] * (1 + len(measured))
    for t in range(10):
        found = (each.get(t) for each in measured.values())
        cells = (f"{100 * x.given:.1f} / {100 * x.won:.1f}" if x else "" for x in found)
        yield [f"{10 * t} to {10 * t + 10}%", *cells]
    yield ["Widest gap", *(f"{100 * widest_gap(each):.1f}" for each in measured.values())]
    fewest = (min(tenth.chances for tenth in each.values()) for each in measured.values())
    yield ["Fewest chances in a tenth", *(f"{count:,}" for count in fewest)]


def main() -> int:
    parser = argparse.ArgumentParser(prog="scripts/measure-chances", description=__doc__)
    parser.add_argument("--only", choices=KINDS, action="append", help="one kind of game")
    parser.add_argument("--games", type=int, default=GAMES, help="how many of each kind")
    asked = parser.parse_args()
    if asked.games < 1:
        parser.error("--games must be at least 1")
    measured = {}
    for index, (kind, (game_id, rules)) in enumerate(KINDS.items()):
        if not asked.only or kind in asked.only:
            print(f"Playing {kind}...", file=sys.stderr)
            numbers = range(index * asked.games, (index + 1) * asked.games)
            measured[kind] = measure(game_id, rules, numbers)
    for row in table(measured):
        print("|", " | ".join(row), "|")
    return int(max(map(widest_gap, measured.values())) > MOST_APART)


if __name__ == "__main__":
    sys.exit(main())
