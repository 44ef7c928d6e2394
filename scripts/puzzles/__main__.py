"""Rebuilds the pool of Sticky Pit puzzles, or measures the one that ships."""

import argparse
from collections import Counter
from collections.abc import Iterator
from itertools import count, islice
from pathlib import Path

from honor_core.sticky_pit.puzzles.pool import POOL_PATH
from honor_core.sticky_pit.puzzles.puzzle import HEADER, Puzzle, to_line
from scripts.puzzles.finding import candidates
from scripts.puzzles.judging import judge


def found(first_game: int) -> Iterator[Puzzle]:
    """At most one from each game, so that no two are alike."""
    for seed in count(first_game):
        yield from islice(filter(None, map(judge, candidates(seed))), 1)


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/build-puzzles", description=__doc__)
    parser.add_argument("--count", type=int, default=500, help="how many puzzles")
    parser.add_argument("--first-game", type=int, default=0, help="the first seed")
    parser.add_argument("--out", type=Path, default=POOL_PATH, help="the file to write")
    parser.add_argument("--audit", action="store_true", help="replay so many of that file instead")
    given = parser.parse_args()
    if given.audit:
        from scripts.puzzles.audit import audit

        audit(given.out, given.count)
        return
    puzzles = list(islice(found(given.first_game), given.count))
    lines = (HEADER, *map(to_line, puzzles))
    given.out.write_text("\n".join(lines) + "\n", "utf-8", newline="\n")
    grades = sorted(Counter(puzzle.grade for puzzle in puzzles).items())
    games = puzzles[-1].game - given.first_game + 1
    print(f"Wrote {len(puzzles)} puzzles from {games} games. By grade: {dict(grades)}")


if __name__ == "__main__":
    main()
