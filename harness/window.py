"""A terminal window for tests and benches: a program on a real pty, and what it shows."""

import os
import re
import select
import signal
import subprocess
import sys
import termios
import threading
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from types import TracebackType
from typing import Any, Self

import pyte

HONOR = (sys.executable, "-m", "honor_tui")
PATIENCE = 90.0
KEYS = {
    "enter": "\r",
    "escape": "\x1b",
    "tab": "\t",
    "space": " ",
    "up": "\x1b[A",
    "down": "\x1b[B",
    "right": "\x1b[C",
    "left": "\x1b[D",
    "f1": "\x1bOP",
    "ctrl+c": "\x03",
    "ctrl+l": "\x0c",
}
MODERN = {"TERM": "xterm-256color", "COLORTERM": "truecolor", "LANG": "C.UTF-8"}

_INHERITED = ("PATH", "HOME", "HONOR_HOME", "LD_LIBRARY_PATH", "PYTHONPATH", "TMPDIR")
# pyte has no second screen, and would print the end of the keyboard protocol's last request.
_FOR_PYTE = ((b"\x1b[<u", b""), (b"\x1b[?1049h", b"\x1b[2J"), (b"\x1b[?1049l", b"\x1b[2J\x1b[H"))
_FULL_PIECE, _LARGEST_BURST, _PIECE_WAIT = 2048, 65_536, 0.005
_ASKS_BACKGROUND = b"\x1b]11;?"
_ASKS_ABOUT_FRAMES = b"\x1b[?2026$p"
_BEGIN_FRAME, _END_FRAME = b"\x1b[?2026h", b"\x1b[?2026l"


class Window:
    """Like a real terminal it answers questions, unless it is `mute`."""

    def __init__(
        self,
        command: Sequence[str],
        env: Mapping[str, str] = MODERN,
        size: tuple[int, int] = (80, 24),
        *,
        light: bool = False,
        mute: bool = False,
        utf8: bool = True,
        bytes_per_second: int | None = None,
    ) -> None:
        self.output = bytearray()
        self.last_output = time.perf_counter()
        self.screen = pyte.Screen(*size)
        self.screen.write_process_input = self._reply  # type: ignore[method-assign, assignment]
        self._stream = pyte.ByteStream(self.screen)
        self._stream.use_utf8 = utf8
        self._light, self._mute, self._rate = light, mute, bytes_per_second
        self._on_the_wire = bytearray()
        self._unfinished = b""
        self._news = threading.Condition()
        self._open = True
        self._pty, self._tty = os.openpty()
        termios.tcsetwinsize(self._pty, size[::-1])
        self._modes = termios.tcgetattr(self._tty)
        self.started = time.perf_counter()
        # Opening the pty by name, in a new session, makes it the controlling terminal.
        self.process = subprocess.Popen(
            ["sh", "-c", 'exec "$@" 0<>"$0"', os.ttyname(self._tty), *command],
            stdout=self._tty,
            stderr=self._tty,
            env={name: os.environ[name] for name in _INHERITED if name in os.environ}
            | {"HONOR_NEARBY": "off", **env},
            start_new_session=True,
        )
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: object, trace: TracebackType | None) -> None:
        self.close()

    @property
    def cells(self) -> list[list[pyte.screens.Char]]:
        with self._news:
            columns = range(self.screen.columns)
            lines = (self.screen.buffer[y] for y in range(self.screen.lines))
            return [[line[x] for x in columns] for line in lines]

    @property
    def rows(self) -> list[str]:
        return ["".join([cell.data for cell in row]) for row in self.cells]

    @property
    def text(self) -> str:
        return "\n".join(self.rows)

    @property
    def restored(self) -> bool:
        """The line is as it was found, and every mode that was switched has been switched back."""
        modes = dict(re.findall(rb"\x1b\[\?(\d+)([hl])", bytes(self.output)))
        tidy = all((state == b"h") == (mode in (b"7", b"25")) for mode, state in modes.items())
        return tidy and not self.key_modes and termios.tcgetattr(self._tty) == self._modes

    @property
    def key_modes(self) -> list[int]:
        """The kitty keyboard protocol's stack of flags."""
        stack: list[int] = []
        for flags in re.findall(rb"\x1b\[(?:>(\d+)|<)u", bytes(self.output)):
            stack = [*stack, int(flags)] if flags else stack[:-1]
        return stack

    def reset_line(self) -> None:
        """Turn echo and line editing back on, as a shell does when a program is stopped."""
        termios.tcsetattr(self._tty, termios.TCSANOW, self._modes)

    def type(self, text: str | bytes) -> None:
        data = text.encode() if isinstance(text, str) else text
        while data:
            data = data[os.write(self._pty, data) :]

    def press(self, *keys: str) -> None:
        self.type("".join(KEYS.get(key, key) for key in keys))

    def mouse(self, action: str, x: int, y: int) -> None:
        """`action` is "down", "drag" or "up"."""
        self.type(f"\x1b[<{32 * (action == 'drag')};{x + 1};{y + 1}{'Mm'[action == 'up']}")

    @contextmanager
    def held_up(self) -> Iterator[None]:
        """All that is typed meanwhile reaches the program at once, as after a stalled link."""
        self.process.send_signal(signal.SIGSTOP)
        try:
            yield
        finally:
            self.process.send_signal(signal.SIGCONT)

    def resize(self, width: int, height: int) -> None:
        with self._news:
            self.screen.resize(height, width)
            termios.tcsetwinsize(self._pty, (height, width))

    def until(self, condition: Callable[[], Any], seconds: float = PATIENCE) -> Any:
        deadline = time.monotonic() + seconds
        with self._news:
            while not (result := condition()):
                if time.monotonic() > deadline:
                    raise TimeoutError(f"Waited {seconds:g} s in vain. It shows:\n{self.text}")
                self._news.wait(0.2)
        return result

    def see(self, pattern: str, seconds: float = PATIENCE) -> re.Match[str]:
        match: re.Match[str] = self.until(lambda: re.search(pattern, self.text), seconds)
        return match

    def settle(self, quiet: float = 0.3) -> None:
        """Wait until nothing has been written for a while."""
        since = time.perf_counter()
        self.until(lambda: time.perf_counter() - max(since, self.last_output) > quiet)

    def wait(self) -> int:
        """The exit status, once all that the program wrote has been shown."""
        status = self.process.wait(PATIENCE)
        if self._open:
            self.until(
                lambda: not select.select([self._pty], [], [], 0)[0] and not self._on_the_wire
            )
        return status

    def hang_up(self) -> None:
        """Close the window, as a lost connection does."""
        if self._open:
            self._open = False
            self._reader.join()
            os.close(self._pty)
            os.close(self._tty)

    def close(self) -> None:
        self.hang_up()
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(20)
        self.process.kill()
        self.process.wait()

    def _read(self) -> None:
        """A slow link takes whatever is written at once, and delivers it late, as ssh does."""
        delivered = time.perf_counter()
        while self._open:
            ready, _, _ = select.select([self._pty], [], [], 0.02 if self._on_the_wire else 0.1)
            with self._news:
                now = time.perf_counter()
                if ready:
                    data = self._read_burst()
                    self.output += data
                    self._on_the_wire += data
                most = None if self._rate is None else int((now - delivered) * self._rate)
                delivered = now
                if data := bytes(self._on_the_wire[:most]):
                    del self._on_the_wire[:most]
                    self._show(data)
                    self._news.notify_all()

    def _read_burst(self) -> bytes:
        """A pty passes a large frame on in pieces. Read them all before any is drawn.

        pyte takes about 10 ms to draw a piece, which would otherwise count as the program's time.
        """
        data = b""
        while True:
            piece = os.read(self._pty, _LARGEST_BURST)
            self.last_output = time.perf_counter()
            data += piece
            more_due = len(piece) >= _FULL_PIECE and len(data) < _LARGEST_BURST
            if not (more_due and select.select([self._pty], [], [], _PIECE_WAIT)[0]):
                return data

    def _show(self, data: bytes) -> None:
        """A frame is shown whole or not at all, as on a terminal with synchronised output."""
        data = self._unfinished + data
        begun = data.rfind(_BEGIN_FRAME)
        cut = begun if begun > data.rfind(_END_FRAME) else len(data)
        data, self._unfinished = data[:cut], data[cut:]
        if _ASKS_ABOUT_FRAMES in data:
            self._reply("\x1b[?2026;2$y")
        if _ASKS_BACKGROUND in data:
            self._reply(f"\x1b]11;rgb:{'/'.join(['ffff' if self._light else '0000'] * 3)}\x1b\\")
        for old, new in _FOR_PYTE:
            data = data.replace(old, new)
        self._stream.feed(data)

    def _reply(self, text: str) -> None:
        if not self._mute:
            self.type(text)
