"""Rebuilds the tables and weights that Sticky Pit's hard bot ships with."""

import argparse
import json
import zlib

from honor_core.sticky_pit.board import Goal
from honor_core.sticky_pit.bots.hard import WEIGHTS_PATH
from honor_core.sticky_pit.bots.layouts import table_path
from scripts.sticky_bot import table, weights

GENERATIONS = {Goal.CORNER: (800, 1400, 2000), Goal.DIAMOND: (600, 1000)}
"""The games of self-play between one fit and the next."""


def rebuild_tables() -> None:
    for goal in Goal:
        table_path(goal).write_bytes(zlib.compress(table.build(goal), 9))
        print(f"goal={goal}: wrote {table_path(goal).name}", flush=True)


def rebuild_weights() -> None:
    learned = {}
    for goal, generations in GENERATIONS.items():
        for games, fitted in zip(generations, weights.learn(goal, generations), strict=True):
            learned[goal] = fitted
            print(f"goal={goal}: fitted {len(fitted)} weights after {games} more games", flush=True)
    WEIGHTS_PATH.write_text(json.dumps(learned, indent=1) + "\n", "utf-8", newline="\n")


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/train-sticky-pit", description=__doc__)
    parser.add_argument("--only", choices=("tables", "weights"), help="leave the other as it is")
    only = parser.parse_args().only
    if only != "weights":
        rebuild_tables()
    if only != "tables":
        rebuild_weights()


if __name__ == "__main__":
    main()
