"""Textual's driver for Linux and macOS, with input and output that cope with a bad link.

The stock driver spins on a closed input, dies on bytes that are not UTF-8, blocks the event loop
once its output is stuck, and can't take the terminal back after SIGSTOP.
"""

import os
import select
import termios
import threading
import time
from contextlib import suppress
from queue import SimpleQueue
from typing import Any, Protocol, cast

from textual import events
from textual.app import App
from textual.drivers.linux_driver import LinuxDriver
from textual.geometry import Size

from honor_core._moved import keep_old_names
from honor_tui.terminal import kitty
from honor_tui.terminal.backpressure import Backpressure
from honor_tui.terminal.capabilities import Terminal
from honor_tui.terminal.keyboard import Keyboard
from honor_tui.terminal.query import WHERE_IS_THE_CURSOR

_OUTPUT = 1
_EXIT_TIMEOUT = 2.0
"""Seconds that leaving waits for a slow terminal."""
_HANDOVER_TIMEOUT = 0.001
_ALTERNATE_SCREEN, _HIDE_CURSOR, _REPORT_FOCUS = "\x1b[?1049h", "\x1b[?25l", "\x1b[?1004h"


class TerminalOwner(Protocol):
    """What the driver needs of its app, beyond Textual's own `App`."""

    terminal: Terminal

    def show_window_title(self) -> None: ...
    def hide_window_title(self) -> None: ...
    def hang_up(self, cut_off: bool = False) -> None: ...


class PtyDriver(LinuxDriver):
    def __init__(self, app: App[Any], **options: Any) -> None:
        super().__init__(app, **options)
        self._owner = cast(TerminalOwner, app)
        self._backpressure = Backpressure()
        self._condition = threading.Condition()
        self._unwritten = 0
        self._gone = False
        self._active = False
        self._raw_mode: list[Any] = []
        self._key_request = ""
        self._typed_ahead = self._owner.terminal.typed_ahead
        self._wake_reader, self._wake_writer = os.pipe()
        self._output: SimpleQueue[bytes] = SimpleQueue()
        threading.Thread(target=self._write_all, name="output", daemon=True).start()

    def write(self, data: str) -> None:
        # Textual asks for a report of every key, a bare Shift and an input method's text included.
        if kitty.ANY_REQUEST.fullmatch(data):
            data = self._key_request = kitty.REQUEST
        self._send(data.encode(errors="replace"))

    def write_frame(self, frame: str) -> None:
        data = frame.encode(errors="replace")
        with self._condition:
            ask = self._backpressure.sent(len(data), time.monotonic())
        self._send(data + WHERE_IS_THE_CURSOR if ask else data)
        with self._condition:
            # While this thread is busy, Python would keep the output thread waiting for 5 ms.
            self._condition.wait_for(lambda: not self._unwritten, _HANDOVER_TIMEOUT)

    @property
    def behind(self) -> bool:
        with self._condition:
            return (
                not self._active
                or self._unwritten > 0
                or self._backpressure.behind(time.monotonic())
            )

    def start_application_mode(self) -> None:
        # A second start would save raw mode as the mode to restore on exit.
        if self._active:
            return
        before = self._key_thread
        super().start_application_mode()  # type: ignore[no-untyped-call]
        # In the background it starts nothing, and is called again after `fg`.
        if self._key_thread is not before and not self._active:
            self._active = True
            with suppress(termios.error):
                self._raw_mode = termios.tcgetattr(self.fileno)
            self._owner.show_window_title()

    def resume_application_mode(self) -> None:
        """Called on SIGCONT, between any two steps of the main thread."""
        if self._app.is_running:
            self._loop.call_soon_threadsafe(self._resume)

    def _resume(self) -> None:
        if not self._app.is_running:
            return
        if self._active:
            self._reclaim_terminal()
        else:
            self.start_application_mode()

    def _reclaim_terminal(self) -> None:
        """SIGSTOP gives no warning, and since then a shell may have changed any mode."""
        if not self._raw_mode:
            return
        try:
            # In the background this stops us again, before anything is written over the shell.
            termios.tcsetattr(self.fileno, termios.TCSANOW, self._raw_mode)
        except termios.error:
            return
        with self._condition:
            self._backpressure.forget()
        self.write(_ALTERNATE_SCREEN + _HIDE_CURSOR + _REPORT_FOCUS)
        self.write(kitty.END_REQUEST + self._key_request)
        self._enable_mouse_support()
        self._enable_bracketed_paste()
        self._disable_line_wrap()
        self._owner.show_window_title()
        # Any SIGWINCH went to the shell. A resize repaints everything, even at the same size.
        size = Size(*self._get_terminal_size())
        self.send_message(events.Resize(size, size))

    def abandon(self) -> None:
        """Restore the terminal from another thread, when the main one is stuck."""
        if self._active:
            self._disable_mouse_support()
            self.stop_application_mode()

    def disable_input(self) -> None:
        if self._key_thread is not None and self._key_thread.is_alive():
            with self._condition:
                # A reply that came after we had left would be typed at the shell's prompt.
                self._condition.wait_for(
                    lambda: self._gone or not self._backpressure.owed, _EXIT_TIMEOUT
                )
            os.write(self._wake_writer, b".")
        if self._active:
            super().disable_input()

    def stop_application_mode(self) -> None:
        # Cleared for a terminal with no alternate screen, as GNU screen is by default.
        self.write("\x1b[0m\x1b[2J\x1b[H")
        self._owner.hide_window_title()
        super().stop_application_mode()
        self._active = False
        with self._condition:
            self._condition.wait_for(lambda: not self._unwritten, _EXIT_TIMEOUT)

    def run_input_thread(self) -> None:
        keyboard = Keyboard()
        data, self._typed_ahead = self._typed_ahead, b""
        last_key = 0.0
        while True:
            if data:
                last_key = time.monotonic()
            for message in keyboard.read(data):
                if isinstance(message, events.CursorPosition):
                    with self._condition:
                        self._backpressure.replied()
                        self._condition.notify_all()
                else:
                    self.process_message(message)
            timeout = 0.02 if time.monotonic() - last_key < 0.5 else None
            try:
                ready, _, _ = select.select([self.fileno, self._wake_reader], [], [], timeout)
                if self._wake_reader in ready:
                    os.read(self._wake_reader, 1)
                    return
                data = os.read(self.fileno, 4096) if ready else b""
            except BlockingIOError:
                data = b""
                continue
            except OSError:
                break
            if ready and not data:
                break
        self._lose_terminal()

    def _get_terminal_size(self) -> tuple[int, int]:
        """Textual's own prefers COLUMNS and LINES, which a resize leaves as they were."""
        try:
            width, height = os.get_terminal_size(_OUTPUT)
        except OSError:
            width = height = 0
        return width or 80, height or 24

    def _query_in_band_window_resize(self) -> None:
        """Do nothing: the size is taken from the pty alone."""

    def _send(self, data: bytes) -> None:
        with self._condition:
            self._unwritten += len(data)
        self._output.put(data)

    def _write_all(self) -> None:
        while True:
            data = self._output.get()
            rest = memoryview(data)
            while rest:
                try:
                    rest = rest[os.write(_OUTPUT, rest) :]
                except BlockingIOError:
                    select.select([], [_OUTPUT], [])
                except OSError:
                    self._lose_terminal()
                    break
            with self._condition:
                self._unwritten -= len(data)
                self._condition.notify_all()

    def _lose_terminal(self) -> None:
        with self._condition:
            first, self._gone = not self._gone, True
            self._condition.notify_all()
        if first and not self._loop.is_closed():
            self._loop.call_soon_threadsafe(self._owner.hang_up, True)


keep_old_names(__name__)
