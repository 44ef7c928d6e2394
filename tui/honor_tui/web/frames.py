"""Works out what one page lacks. A frame has only the parts that changed since the last."""

from itertools import takewhile

from honor_core.sketch.marks import HEIGHT, WIDTH
from honor_tui.kit.chat_log import ChatLine
from honor_tui.web.cells import Cells, grid_for
from honor_tui.web.game import GameView
from honor_tui.web.items import Items, Json
from honor_tui.web.round import PAD, countdown
from honor_tui.web.screens import screen_of
from honor_tui.web.visit import Visit
from honor_tui.web.wording import for_touch

_CHAT_SENT = 100
_NEWS_SENT = 4
_CLOCK_SLACK = 0.4
"""A guesser's deadline shifts a little with each message from the drawer."""
_DIGITS = bytes.maketrans(bytes(range(10)), b"0123456789")


class Frames:
    def __init__(self, visit: Visit) -> None:
        self._visit = visit
        self._version: int | None = None
        self._sent: Json = {}
        self.cells = Cells()
        self._painted: object = None
        self._pixels = bytes([255]) * (WIDTH * HEIGHT)
        self._clock: tuple[float, float] | None = None
        self._last_said: ChatLine | None = None
        self._told: tuple[GameView | None, int] = None, 0
        self.drawn = 0
        """The serial of the page's last mark that has been dealt with."""

    @property
    def shows_board(self) -> bool:
        return self._sent.get("screen") == "board"

    def next(self) -> Json:
        visit, game = self._visit, self._visit.game
        items = Items(visit.look.light)
        frame: Json = {} if self._sent else {"pad": PAD}
        parts: Json = {"drawn": self.drawn}
        if self._version != visit.version:
            self._version = visit.version
            parts |= screen_of(visit, items)
            frame |= _unless_empty(chat=self._new_chat(items), news=self._news(game))
        frame |= {key: value for key, value in parts.items() if self._sent.get(key, ...) != value}
        self._sent |= parts
        if visit.toasts:
            frame["toasts"] = [items.line(line) for line in visit.toasts]
            visit.toasts.clear()
        if game and self.shows_board:
            frame |= _unless_empty(cells=self._changed_cells(game))
        if game and self._sent["screen"] == "round":
            frame |= _unless_empty(pixels=self._changed_rows(game.pixels()))
        return frame | self._changed_clock(game)

    def _changed_cells(self, game: GameView) -> Json:
        display = self._visit.display
        state = (game, game.paints, display)
        if state == self._painted or not (display.width and display.height):
            return {}
        self._painted = state
        return self.cells.changes(game.painter, grid_for(display.width, display.height))

    def _changed_rows(self, pixels: bytes) -> list[tuple[int, str]]:
        """Each row's number, and a digit for the ink of each of its pixels."""
        before, self._pixels = self._pixels, pixels
        rows = (slice(y * WIDTH, (y + 1) * WIDTH) for y in range(HEIGHT if before != pixels else 0))
        return [
            (y, pixels[row].translate(_DIGITS).decode())
            for y, row in enumerate(rows)
            if pixels[row] != before[row]
        ]

    def _changed_clock(self, game: GameView | None) -> Json:
        now, before = countdown(game) if game else None, self._clock
        if now and before and now[1] == before[1] and abs(now[0] - before[0]) < _CLOCK_SLACK:
            return {}
        self._clock = now
        if game and now:
            return {"clock": {"left": round(now[0] - game.table.clock(), 2), "whole": now[1]}}
        return {"clock": None} if before else {}

    def _new_chat(self, items: Items) -> list[object]:
        lines = reversed(self._visit.chat.lines)
        new = list(takewhile(lambda line: line is not self._last_said, lines))[:_CHAT_SENT]
        self._last_said = new[0] if new else self._last_said
        shown = (line if line.speaker else ChatLine(for_touch(line.text)) for line in new[::-1])
        return [items.line(line.spans()) for line in shown]

    def _news(self, game: GameView | None) -> str:
        """What has happened in the game since the last frame, for a screen reader."""
        (before, told), self._told = self._told, (game, game.player.shown if game else 0)
        if game is None or game is not before:
            return ""
        steps = game.table.steps[told : game.player.shown]
        lines = [line for step in steps for line in step.lines(game.player.history.reader)]
        return " ".join(lines[-_NEWS_SENT:])


def _unless_empty(**parts: object) -> Json:
    return {key: value for key, value in parts.items() if value}
