"""The game so far in plain words, with the chat among it."""

from heapq import merge
from operator import itemgetter

from honor_core._moved import keep_old_names
from honor_core.game import Seat
from honor_tui.kit.journal import as_named, with_names
from honor_tui.kit.lines import Line
from honor_tui.table.context import TableContext

_RECENT = 60


class History:
    def __init__(self, context: TableContext, reader: Seat | None) -> None:
        self._context = context
        self.reader = reader
        """Whose secrets the lines from now on may tell."""
        self._lines: list[tuple[int, Line]] = []
        """Each line, with the number of steps up to and including the one that it describes."""
        self.told = 0

    def tell(self, count: int) -> None:
        """Add or drop lines, so that the history covers exactly the first `count` steps."""
        table = self._context.table
        while self._lines and self._lines[-1][0] > count:
            self._lines.pop()
        for index in range(self.told, count):
            step = table.steps[index]
            for line in step.lines(self.reader):
                seats = as_named(table.status.seats, step.names)
                self._lines.append((index + 1, with_names(line, seats)))
        self.told = count

    def stops(self) -> list[int]:
        """The steps that are worth looking back at, by index."""
        return sorted({0, *(count - 1 for count, _ in self._lines)})

    def recent(self, count: int | None = None) -> list[Line]:
        """The last lines with the notices, or the last lines up to so many steps."""
        if count is None:
            lines = merge(self._lines[-_RECENT:], self._context.notices, key=itemgetter(0))
            return [line for _, line in lines][-_RECENT:]
        return [line for at, line in self._lines if at <= count][-_RECENT:]

    def whole(self) -> list[tuple[int, Line]]:
        """Every line, with its turn."""
        steps = self._context.table.steps
        return [
            (steps[max(0, min(count, len(steps)) - 2)].turn, line)
            for count, line in merge(self._lines, self._context.talk, key=itemgetter(0))
        ]


keep_old_names(__name__, LogPage="honor_tui.pages.log.LogPage")
