"""Asks the terminal for its background colour, and whether it reads UTF-8."""

import os
import re
import select
import sys
import time

from honor_core.frozen import frozen

WHERE_IS_THE_CURSOR = b"\x1b[6n"
CURSOR_REPLY = re.compile(rb"\x1b\[\d{1,4};(\d{1,4})R")
BACKGROUND_REPLY = re.compile(
    rb"\x1b\]11;rgba?:([0-9a-f]+)/([0-9a-f]+)/([0-9a-f]+)[0-9a-f/]*(?:\x07|\x1b\\)", re.IGNORECASE
)

_WHAT_IS_THE_BACKGROUND = b"\x1b]11;?\x1b\\"
_REPLY_TIMEOUT = 0.8
_MOST_READ = 4096


@frozen
class Answer:
    light: bool | None = None
    unicode: bool = False
    typed_ahead: bytes = b""


def ask(*, width_too: bool) -> Answer:
    """Costs one round trip: every terminal tells where its cursor is, and that reply comes last."""
    # The Linux console prints the part of this query that it does not understand.
    query = b"" if os.environ.get("TERM") == "linux" else _WHAT_IS_THE_BACKGROUND
    if width_too:
        # Two bytes that move the cursor by one column only if they are read as one letter.
        query += "\ré".encode() + WHERE_IS_THE_CURSOR + b"\r\x1b[K"
    else:
        query += WHERE_IS_THE_CURSOR
    return read_answer(_exchange(query))


def read_answer(reply: bytes) -> Answer:
    light = None
    if background := BACKGROUND_REPLY.search(reply):
        red, green, blue = (int(part, 16) / (16 ** len(part) - 1) for part in background.groups())
        light = 0.299 * red + 0.587 * green + 0.114 * blue > 0.5
    cursor = CURSOR_REPLY.search(reply)
    return Answer(
        light=light,
        unicode=cursor is not None and cursor[1] == b"2",
        typed_ahead=CURSOR_REPLY.sub(b"", BACKGROUND_REPLY.sub(b"", reply)),
    )


def _exchange(query: bytes) -> bytes:
    if sys.platform == "win32" or not (os.isatty(0) and os.isatty(1)):
        return b""
    import termios
    import tty

    reply = b""
    try:
        before = termios.tcgetattr(0)
        try:
            tty.setcbreak(0, termios.TCSANOW)
            os.write(1, query)
            deadline = time.monotonic() + _REPLY_TIMEOUT
            while len(reply) < _MOST_READ and not CURSOR_REPLY.search(reply):
                ready, _, _ = select.select([0], [], [], max(0, deadline - time.monotonic()))
                if not ready or not (more := os.read(0, _MOST_READ)):
                    break
                reply += more
        finally:
            termios.tcsetattr(0, termios.TCSANOW, before)
    except (OSError, termios.error):
        pass  # The terminal has gone, which the app finds out for itself.
    return reply
