"""Refits the weights with which a review estimates each seat's chances."""

import argparse
import json
from collections import defaultdict

from honor_core.amulet import judge as amulet
from honor_core.house_rules import Rules
from honor_core.registry import find_game
from honor_core.sticky_pit import judge as sticky_pit
from scripts.chances.fitting import Positions
from scripts.chances.games import FITTING, games

JUDGES = {"amulet": amulet, "sticky-pit": sticky_pit}
GAMES: dict[str, list[tuple[range, Rules | None]]] = {
    "amulet": [(range(2000), {}), (range(2000, 3500), {"sketch": "on"}), (range(3500, 5500), None)],
    "sticky-pit": [
        (range(3000), {}),
        (range(3000, 5000), None),
        (range(5000, 8000), {}),
        (range(8000, 10000), None),
    ],
}
"""The games' numbers and their house rules. None picks those at random."""


def refit(game_id: str) -> None:
    game, judge = find_game(game_id), JUDGES[game_id]
    positions: dict[str, Positions] = defaultdict(Positions)
    for numbers, rules in GAMES[game_id]:
        for states, winner in games(game, FITTING, numbers, rules):
            for state in states:
                positions[judge.variant(state)].add(judge.runners(state), winner)
    fitted = {variant: positions[variant].fit() for variant in sorted(positions)}
    judge.WEIGHTS_PATH.write_text(json.dumps(fitted, indent=1) + "\n", "utf-8", newline="\n")
    print(f"{game_id}: wrote {judge.WEIGHTS_PATH.name}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/fit-chances", description=__doc__)
    parser.add_argument("--only", choices=JUDGES, help="leave the other game as it is")
    only = parser.parse_args().only
    for game_id in [only] if only else JUDGES:
        refit(game_id)


if __name__ == "__main__":
    main()
