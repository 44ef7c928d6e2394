"""Turns whatever bytes arrive from a terminal into Textual's events."""

import codecs

from textual import events
from textual.message import Message
from textual.messages import InBandWindowResize

from honor_tui.terminal.kitty import Parser
from honor_tui.terminal.query import BACKGROUND_REPLY

MAX_PASTE = 65_536
_END_OF_PASTE = "\x1b[201~"


class Keyboard:
    def __init__(self) -> None:
        self._decode = codecs.getincrementaldecoder("utf-8")(errors="ignore").decode
        self._parser = Parser()
        self._held = 0
        self._tail = ""

    def read(self, data: bytes) -> list[Message]:
        """Call it with no data too, soon after a key: a lone Esc is known by the pause after it."""
        text = self._decode(BACKGROUND_REPLY.sub(b"", data))
        if self._held > MAX_PASTE:
            seen = self._tail + text
            self._tail = seen[-len(_END_OF_PASTE) :]
            text = seen[seen.index(_END_OF_PASTE) :] if _END_OF_PASTE in seen else ""
        self._held += len(text)
        try:
            messages = [*(self._parser.feed(text) if text else ()), *self._parser.tick()]
        except (ValueError, OverflowError, ZeroDivisionError):
            # Such as a key report that names no character. The parser can't be used again.
            self._parser, self._held = Parser(), 0
            return []
        if messages:
            self._held, self._tail = 0, ""
        # The size is taken from the pty alone, where a server can put a limit on it.
        return [
            each for each in messages if not isinstance(each, events.Resize | InBandWindowResize)
        ]
