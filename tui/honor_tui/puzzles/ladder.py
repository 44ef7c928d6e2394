"""The page of puzzles that get harder as they are solved."""

from collections.abc import Sequence

from honor_core.sticky_pit.actions import Action
from honor_core.sticky_pit.puzzles.pool import graded, id_of
from honor_core.sticky_pit.puzzles.puzzle import Puzzle
from honor_tui.kit.keys import Key
from honor_tui.kit.lines import Line
from honor_tui.kit.page import Section
from honor_tui.kit.palette import BAD, GOLD, PLAIN, QUIET, STRONG, Ink
from honor_tui.progress.puzzles import GRADES, STEPS_A_GRADE, Puzzles
from honor_tui.puzzles.page import PuzzlePage

_LEVELS = (
    "Levels",
    f"There are {GRADES}. Each puzzle that you solve is a step up, and each miss a step down. "
    f"{STEPS_A_GRADE} steps make a level.",
)


def next_puzzle(progress: Puzzles) -> Puzzle:
    """A new one of the person's grade. With none left, the oldest miss, or the oldest solved."""
    pool = {id_of(puzzle): puzzle for puzzle in graded(progress.grade)}
    tried = (*progress.failed, *progress.solved)
    known = set(tried)
    fresh = (name for name in pool if name not in known)
    return pool[next(fresh, None) or next(name for name in tried if name in pool)]


class LadderPage(PuzzlePage):
    def __init__(self, player: str) -> None:
        self._store = self.honor.progress
        self._progress = self._store.read().puzzles
        super().__init__(next_puzzle(self._progress), player)

    def answered(self, action: Action) -> None:
        name, solved = id_of(self.puzzle), action == self.puzzle.best
        self._progress = self._store.change_puzzles(lambda old: old.with_answer(name, solved))

    def onward(self) -> Key:
        return Key("enter space", "next puzzle", self._next, cap="Enter")

    def _next(self) -> None:
        self._progress = self._store.read().puzzles
        self.pose(next_puzzle(self._progress))

    def help(self) -> Sequence[Section]:
        about, *legend = super().help()
        return [about, _LEVELS, *legend]

    def heading(self) -> Line:
        if problem := self._store.brief_problem:
            return ["PUZZLES   ", (problem, BAD)]
        progress = self._progress
        steps = progress.steps_in_grade
        change = progress.grade - self.puzzle.grade
        news = "   Level up!" if change > 0 else "   Down a level." if change < 0 else ""
        return [
            "PUZZLES   ",
            (f"Level {progress.grade} of {GRADES}  ", PLAIN),
            ("★" * steps, Ink(GOLD)),
            ("·" * (STEPS_A_GRADE - steps), QUIET),
            news,
        ]

    def corner(self) -> Line:
        if self._store.brief_problem:
            return ""
        return [(str(len(self._progress.solved)), STRONG), " solved"]
