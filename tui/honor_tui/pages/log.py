"""The page that shows a game's whole log."""

from collections.abc import Sequence

from honor_tui.kit.keys import Key
from honor_tui.kit.lines import Line, spans, wrap
from honor_tui.kit.palette import QUIET
from honor_tui.kit.text_page import TextPage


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
