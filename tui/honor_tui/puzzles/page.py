"""One puzzle: the person has one try, and can then look at how each move compares."""

from collections.abc import Iterable, Sequence
from typing import cast

from textual import events
from textual.geometry import Region
from textual.widget import Widget

from honor_core.sticky_pit.actions import Action
from honor_core.sticky_pit.puzzles.puzzle import Puzzle
from honor_tui.kit.board import Board
from honor_tui.kit.keys import Key
from honor_tui.kit.lines import Line, wrap
from honor_tui.kit.page import Section
from honor_tui.kit.palette import ACCENT, PLAIN
from honor_tui.kit.surface import Surface
from honor_tui.puzzles import wording
from honor_tui.puzzles.board import PuzzleBoard
from honor_tui.shell import AppPage
from honor_tui.sticky_pit.manual import RULES

_ROWS = 3


class PuzzlePage(AppPage):
    """Override `answered` and `onward`."""

    def __init__(self, puzzle: Puzzle, player: str) -> None:
        super().__init__()
        self.puzzle = puzzle
        self.board = PuzzleBoard(puzzle.state, player)
        self.played: Action | None = None
        self._untouched: Action | None = None
        """Where the cursor began, until Enter has been pressed there once."""

    def answered(self, action: Action) -> None:
        """Called once for each puzzle, before the answer is shown."""

    def onward(self) -> Key:
        """What Enter does after the answer."""
        raise NotImplementedError

    def widgets(self) -> Iterable[Widget]:
        return [self.board]

    def on_mount(self) -> None:
        self.pose(self.puzzle)

    def pose(self, puzzle: Puzzle) -> None:
        self.puzzle, self.played = puzzle, None
        self.board.set_up(puzzle.state)
        self.board.log_title, self.board.journal = "Puzzle", wording.TASK
        self._untouched = self.board.picker.current
        self.repaint()

    def on_board_chosen(self, message: Board.Chosen) -> None:
        self._choose(cast(Action, message.action))

    def on_board_remarked(self) -> None:
        self.repaint()

    def _confirm(self) -> None:
        # The Enter that brought the puzzle up must not spend the one try if it is pressed twice.
        if self.board.picker.current == self._untouched:
            self._untouched = None
            self.board.remark = [("Enter again plays this move. You have one try.", ACCENT)]
        else:
            self._choose(self.board.picker.current)

    def _choose(self, action: Action) -> None:
        if self.played is None:
            self.played = action
            self.answered(action)
            self.board.log_title = "Games won after"
            self.board.journal = wording.ranking(self.puzzle, action)
            action = self.puzzle.best
        self._point_at(action)

    def _point_at(self, action: Action) -> None:
        self.board.picker.current = action
        self.board.repaint()
        self.repaint()

    def keys(self) -> Sequence[Key]:
        in_a_game = self.board.keys()
        board = [key for key in in_a_game if "enter" not in key.all]
        if self.played is None:
            return [Key("enter space", "move", self._confirm, "Play this move", "Enter"), *board]
        best = Key("b", "best", lambda: self._point_at(self.puzzle.best), "Back to the best move")
        return [self.onward(), best, *board]

    def press(self, event: events.Key) -> None:
        self.board.remark = ""
        super().press(event)
        if self.board.picker.current != self._untouched:
            self._untouched = None

    def help(self) -> Sequence[Section]:
        return [wording.ABOUT, *RULES, *self.board.legend()]

    def paint(self, surface: Surface) -> None:
        area = surface.window(Region(1, surface.height - _ROWS, surface.width - 2, _ROWS))
        for y, row in enumerate(self._rows(area.width)):
            area.put(0, y, row, PLAIN, area.width)

    def _rows(self, width: int) -> list[Line]:
        board, puzzle = self.board, self.puzzle
        if not board.painter.picker:
            return []
        if self.played is None:
            return [wording.task(puzzle), board.prompt()[1], board.remark]
        verdict, why = wording.compare(puzzle, self.played, board.picker.current, board.names)
        while len(rows := wrap(board.remark or " ".join(why), width)) >= _ROWS and len(why) > 1:
            why.pop()
        return [verdict, *rows]
