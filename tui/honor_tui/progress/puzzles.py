"""The puzzles that have been tried, and how hard the next should be."""

from honor_core.frozen import frozen

MOST_PUZZLES = 5000
GRADES = 5
STEPS_A_GRADE = 3


@frozen
class Puzzles:
    solved: tuple[str, ...] = ()
    """Their ids, the latest tried last."""
    failed: tuple[str, ...] = ()
    """Those that were tried, and have not been solved since."""
    level: int = 0
    """The present difficulty, in steps from the bottom of the first grade."""

    @property
    def grade(self) -> int:
        return min(max(self.level, 0) // STEPS_A_GRADE + 1, GRADES)

    @property
    def steps_in_grade(self) -> int:
        return min(max(self.level, 0) - (self.grade - 1) * STEPS_A_GRADE, STEPS_A_GRADE)

    def with_answer(self, puzzle: str, solved: bool) -> "Puzzles":
        """A step up if it was solved, and otherwise a step down."""
        level = min(max(self.level + (1 if solved else -1), 0), GRADES * STEPS_A_GRADE)
        return self.with_attempt(puzzle, solved=solved, level=level)

    def with_attempt(self, puzzle: str, *, solved: bool, level: int) -> "Puzzles":
        """`level` is the difficulty from now on. A puzzle that was once solved stays solved."""
        if puzzle in self.solved:
            others = (other for other in self.solved if other != puzzle)
            return Puzzles((*others, puzzle), self.failed, level)
        failed = tuple(other for other in self.failed if other != puzzle)
        if solved:
            return Puzzles((*self.solved, puzzle)[-MOST_PUZZLES:], failed, level)
        return Puzzles(self.solved, (*failed, puzzle)[-MOST_PUZZLES:], level)
