"""The game so far in plain words, with the chat among it, and the page that shows all of it."""

from collections.abc import Sequence
from heapq import merge
from operator import itemgetter

from honor_core.game import Seat
from honor_tui.kit.journal import with_names
from honor_tui.kit.keys import Key
from honor_tui.kit.lines import Line, spans, wrap
from honor_tui.kit.palette import QUIET
from honor_tui.kit.text_page import TextPage
from honor_tui.table.context import TableContext

_RECENT = 60


class History:
    def __init__(self, context: TableContext, reader: Seat | None) -> None:
        self._context = context
        self._reader = reader
        self._lines: list[tuple[int, Line]] = []
        """Each with the number of steps up to and including its own."""
        self.told = 0

    def tell(self, count: int) -> None:
        """Make it cover exactly the first `count` steps."""
        table = self._context.table
        while self._lines and self._lines[-1][0] > count:
            self._lines.pop()
        for index in range(self.told, count):
            for line in table.steps[index].lines(self._reader):
                self._lines.append((index + 1, with_names(line, table.status.seats)))
        self.told = count

    def stops(self) -> list[int]:
        """The steps that are worth looking back at, by index."""
        return sorted({0, *(count - 1 for count, _ in self._lines)})

    def recent(self, count: int | None = None) -> list[Line]:
        """The last lines, or the last up to so many steps."""
        if count is None:
            return [line for _, line in self._with_talk(self._lines[-_RECENT:])[-_RECENT:]]
        return [line for at, line in self._lines if at <= count][-_RECENT:]

    def whole(self) -> list[tuple[int, Line]]:
        """Every line, with its turn."""
        steps = self._context.table.steps
        return [
            (steps[max(0, min(count, len(steps)) - 2)].turn, line)
            for count, line in self._with_talk(self._lines)
        ]

    def _with_talk(self, lines: list[tuple[int, Line]]) -> list[tuple[int, Line]]:
        return list(merge(lines, self._context.talk, key=itemgetter(0)))


class LogPage(TextPage):
    def __init__(self, entries: Sequence[tuple[int, Line]]) -> None:
        """Each line comes with its turn."""
        super().__init__()
        self._entries = entries
        self._wrapped: dict[int, list[Line]] = {}
        self.top = 10**9

    def heading(self) -> Line:
        return "LOG"

    def keys(self) -> Sequence[Key]:
        return [*super().keys(), Key("l", "close", self.back, footer=False)]

    def rows(self, width: int) -> Sequence[Line]:
        if width not in self._wrapped:
            rows = self._wrapped[width] = []
            last = None
            for turn, line in self._entries:
                margin = "" if turn == last else f"Turn {turn}" if turn else "Start"
                rows += wrap([(f"{margin:<10}", QUIET), *spans(line)], width, indent=10)
                last = turn
        return self._wrapped[width] or ["Nothing has happened yet."]
