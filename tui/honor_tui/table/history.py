"""The game so far in plain words, a line for each turn, with the chat among it."""

from heapq import merge
from operator import itemgetter
from typing import NamedTuple

from honor_core._moved import keep_old_names
from honor_core.game import Event, Seat
from honor_tui.kit.journal import as_named, with_names
from honor_tui.kit.lines import Line
from honor_tui.table.context import TableContext

_RECENT = 60


class _Entry(NamedTuple):
    steps: int
    """The number of steps up to and including the one that it describes."""
    line: Line
    turn: int | None = None
    """If it sums up a turn so far, which. A later entry for that turn takes its place."""
    events: tuple[Event, ...] = ()
    """All of that turn's events so far."""


class History:
    def __init__(self, context: TableContext, reader: Seat | None) -> None:
        self._context = context
        self.reader = reader
        """Whose secrets the lines from now on may tell."""
        self._lines: list[_Entry] = []
        self.told = 0

    def tell(self, count: int) -> None:
        """Add or drop lines, so that the history covers exactly the first `count` steps."""
        while self._lines and self._lines[-1].steps > count:
            self._lines.pop()
        for index in range(self.told, count):
            self._lines += self._entries(index)
        self.told = count

    def _entries(self, index: int) -> list[_Entry]:
        table = self._context.table
        step, turn = table.steps[index], table.steps[max(0, index - 1)].turn
        seats, lines = as_named(table.status.seats, step.names), step.lines(self.reader)
        summed: list[_Entry] = []
        if len(lines) > len(step.news):
            last = next((entry for entry in reversed(self._lines) if entry.events), None)
            events = (last.events if last and last.turn == turn else ()) + step.events(self.reader)
            if summary := step.game.summarise(events, step.names):
                lines = step.news
                summed = [_Entry(index + 1, with_names(summary, seats), turn, events)]
        return [*(_Entry(index + 1, with_names(line, seats)) for line in lines), *summed]

    def _latest(self, count: int | None = None, most: int | None = None) -> list[tuple[int, Line]]:
        """The last lines as they stood after so many steps, each with its number of steps."""
        lines: list[tuple[int, Line]] = []
        told = None
        for entry in reversed(self._lines):
            if len(lines) == most:
                break
            if (count is None or entry.steps <= count) and (not entry.events or entry.turn != told):
                lines.append((entry.steps, entry.line))
                told = entry.turn if entry.events else told
        return lines[::-1]

    def stops(self) -> list[int]:
        """The steps that are worth looking back at, by index."""
        return sorted({0, *(entry.steps - 1 for entry in self._lines)})

    def recent(self, count: int | None = None) -> list[Line]:
        """The last lines with the notices, or the last lines up to so many steps."""
        if count is None:
            lines = merge(self._latest(most=_RECENT), self._context.notices, key=itemgetter(0))
            return [line for _, line in lines][-_RECENT:]
        return [line for _, line in self._latest(count, _RECENT)]

    def whole(self) -> list[tuple[int, Line]]:
        """Every line, with its turn."""
        steps = self._context.table.steps
        return [
            (steps[max(0, min(count, len(steps)) - 2)].turn, line)
            for count, line in merge(self._latest(), self._context.talk, key=itemgetter(0))
        ]


keep_old_names(__name__, LogPage="honor_tui.pages.log.LogPage")
