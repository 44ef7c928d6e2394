"""The puzzles that have been tried, and how hard the next should be."""

from honor_core.frozen import frozen

MOST_PUZZLES = 5000


@frozen
class Puzzles:
    solved: tuple[str, ...] = ()
    """Their ids, the latest last."""
    failed: tuple[str, ...] = ()
    """Those that were tried, and have not been solved since."""
    level: int = 0
    """The present difficulty."""

    def with_attempt(self, puzzle: str, *, solved: bool, level: int) -> "Puzzles":
        """`level` is the difficulty from now on. A puzzle that was once solved stays solved."""
        if puzzle in self.solved:
            return Puzzles(self.solved, self.failed, level)
        failed = tuple(other for other in self.failed if other != puzzle)
        if solved:
            return Puzzles((*self.solved, puzzle)[-MOST_PUZZLES:], failed, level)
        return Puzzles(self.solved, (*failed, puzzle)[-MOST_PUZZLES:], level)
