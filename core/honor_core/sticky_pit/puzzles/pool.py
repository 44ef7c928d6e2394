"""The puzzles that ship, by grade."""

from functools import cache
from pathlib import Path

from honor_core.sticky_pit.puzzles.puzzle import Puzzle, from_line

POOL_PATH = Path(__file__).with_name("data") / "puzzles-1.tsv"


@cache
def lines_of(path: Path) -> tuple[str, ...]:
    return tuple(line for line in path.read_text("utf-8").splitlines() if line[0] != "#")


@cache
def graded(grade: int) -> tuple[Puzzle, ...]:
    return tuple(from_line(line) for line in lines_of(POOL_PATH) if line.startswith(f"{grade}\t"))


def id_of(puzzle: Puzzle) -> str:
    """It names the position, so it stays true if the pool is rebuilt."""
    return f"{puzzle.game}-{puzzle.state.turn}"
