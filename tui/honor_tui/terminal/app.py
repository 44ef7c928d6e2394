"""The base of the app: sends the terminal as little as it can, and always restores it.

Every exit (a key, a signal, a closed input, a fault) goes through Textual's own shutdown, so a
subclass closes what it holds in `on_unmount`.
"""

import asyncio
import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import Any

from rich.console import RenderableType
from textual import events
from textual._compositor import ChopsUpdate, LayoutUpdate
from textual.app import App
from textual.driver import Driver
from textual.geometry import Size
from textual.screen import Screen
from textual.strip import Strip

from honor_core.text import plain
from honor_tui import event_loop
from honor_tui.terminal import startup_gc
from honor_tui.terminal.capabilities import Terminal
from honor_tui.terminal.frames import Frames
from honor_tui.terminal.layouts import latin

_FIRST_RETRY = 0.001
_LONGEST_RETRY = 0.02
_SENDING_TRIES = 100
_LONGEST_WAIT = 1.0
_SHUTDOWN_TIMEOUT = 15.0
_SAVE_TITLE, _RESTORE_TITLE = "\x1b[22;0t", "\x1b]2;\x07\x1b[23;0t"
_BEGIN_FRAME, _END_FRAME = "\x1b[?2026h", "\x1b[?2026l"
_WINDOWS_CHUNK = 8192


class TerminalApp(App[int]):
    ENABLE_COMMAND_PALETTE = False

    def __init__(self, terminal: Terminal | None = None, **options: Any) -> None:
        super().__init__(**options)
        self.terminal = terminal or Terminal()
        self.window_title = ""
        self._title_shown = False
        self._frames = Frames()
        self._painted_screen: Screen[Any] | None = None
        self._frame_retry: asyncio.TimerHandle | None = None
        self.cut_off = False
        """The terminal has gone, and the person did not choose to leave."""
        self._hung_up = False
        self._by_mouse = False
        self._starting_size: Size | None = None

    def run_on_terminal(self) -> int:
        """Return the exit status, or raise what went wrong once the terminal is restored."""
        event_loop.run(self._run_with_signals())
        if self._hung_up and not os.isatty(1):
            # Whatever is printed from now on has nowhere to go, and must not fail for that.
            for stream in (1, 2):
                os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
        if self._exception is not None:
            raise getattr(self._exception, "error", self._exception)
        return self.return_value or 0

    def hang_up(self, cut_off: bool = False) -> None:
        """Exit without asking, since nobody may be there to answer."""
        if self._hung_up:
            return
        self._hung_up, self.cut_off = True, cut_off
        # Every move is already saved, so a shutdown that sticks may be cut short.
        watchdog = threading.Timer(_SHUTDOWN_TIMEOUT, self._abandon)
        watchdog.daemon = True
        watchdog.start()
        with self._context():
            self.exit()

    def _abandon(self) -> None:
        try:
            if restore := getattr(self._driver, "abandon", None):
                restore()
        finally:
            os._exit(1)

    def set_window_title(self, title: str) -> None:
        """An empty title restores the window's original one."""
        title = plain(title, 100)
        if not self.terminal.unicode:
            title = self.ascii_title(title)
        if not title:
            self.restore_window_title()
        elif title != self.window_title:
            self.window_title = title
            self.show_window_title()

    def ascii_title(self, title: str) -> str:
        """The window's title for a terminal with no Unicode. A subclass may fold it better."""
        return title.encode("ascii", "replace").decode()

    def restore_window_title(self) -> None:
        self.window_title = ""
        self.hide_window_title()

    def show_window_title(self) -> None:
        if self.window_title:
            self._write(f"{'' if self._title_shown else _SAVE_TITLE}\x1b]2;{self.window_title}\x07")
            self._title_shown = True

    def hide_window_title(self) -> None:
        """Show the window's original title, and keep ours for when a suspension ends."""
        if self._title_shown:
            self._title_shown = False
            self._write(_RESTORE_TITLE)

    def copy_to_clipboard(self, text: str) -> None:
        from honor_tui.terminal.clipboard import copy

        self._clipboard = text
        if not self.is_headless:
            copy(text, self._write)

    def get_driver_class(self) -> type[Driver]:
        if sys.platform == "win32":
            return super().get_driver_class()
        from honor_tui.terminal import driver

        return driver.PtyDriver

    async def on_event(self, event: events.Event) -> None:
        await self._keep_in_order(event)
        if isinstance(event, events.Key) and not event.is_printable:
            event.key = latin(event.key)
        key = event.key if isinstance(event, events.Key) else None
        if key == "ctrl+c":
            self.exit()
            return
        if key == "ctrl+l":
            self._frames.resize(*self.size)
            self._send_frame()
            return
        if isinstance(event, events.Resize) and not self.is_headless:
            self._follow_resize(event.size)
        await super().on_event(event)

    def _follow_resize(self, size: Size) -> None:
        # Textual reports the size twice as it starts. The first frame may go out in between.
        starting_size, self._starting_size = self._starting_size, None if self._is_mounted else size
        if size == starting_size:
            return
        self._frames.resize(*size)
        if size == self.size and self._is_mounted:
            # Back from a suspension, or resized there and back: Textual sees nothing to do.
            self.screen.refresh()

    async def _keep_in_order(self, event: events.Event) -> None:
        """Keys and the mouse go to different queues. In a burst, one could overtake the other."""
        by_mouse = isinstance(event, events.MouseEvent) and bool(event.button)
        if event.is_forwarded or not (by_mouse or isinstance(event, events.Key)):
            return
        switched, self._by_mouse = by_mouse != self._by_mouse, by_mouse
        if not switched:
            return
        # A key goes down from the screen, and a click bubbles up, so children come before parents.
        for node in (self.screen, *reversed(self.screen.walk_children())):
            reached = asyncio.Event()
            if node.call_later(reached.set):
                with suppress(TimeoutError):
                    await asyncio.wait_for(reached.wait(), _LONGEST_WAIT)

    async def _run_with_signals(self) -> None:
        loop = asyncio.get_running_loop()
        if sys.platform == "win32":
            for number in (signal.SIGINT, signal.SIGTERM, signal.SIGBREAK):
                signal.signal(number, lambda *_: loop.call_soon_threadsafe(self.hang_up))
        else:
            for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT):
                loop.add_signal_handler(number, self.hang_up, number == signal.SIGHUP)
        await self.run_async()

    async def _shutdown(self) -> None:
        self.restore_window_title()
        await super()._shutdown()

    def _print_error_renderables(self) -> None:
        """Textual's traceback shows local variables, which may hold keys and passwords."""
        if self.is_headless:
            super()._print_error_renderables()

    def _display(self, screen: Screen[Any], renderable: RenderableType | None) -> None:
        if self.is_headless or not isinstance(renderable, LayoutUpdate | ChopsUpdate):
            super()._display(screen, renderable)
            return
        if not self._batch_count:
            for x, y, strip in _strips(renderable):
                self._frames.paint(x, y, strip)
            self._painted_screen = screen
            self._send_frame()
            startup_gc.resume()
        self.post_display_hook()

    async def shown(self, screen: Screen[Any]) -> None:
        """Give a new screen a moment to reach the terminal, before work that blocks the loop."""
        for _ in range(0 if self.is_headless else _SENDING_TRIES):
            sending = self._frame_retry or getattr(self._driver, "behind", False)
            if self._painted_screen is screen and not sending:
                return
            await asyncio.sleep(_FIRST_RETRY)

    def _send_frame(self, retry: float = _FIRST_RETRY) -> None:
        if self._frame_retry:
            self._frame_retry.cancel()
            self._frame_retry = None
        if not self._running or self._driver is None:
            return
        if getattr(self._driver, "behind", False):
            again = partial(self._send_frame, min(2 * retry, _LONGEST_RETRY))
            self._frame_retry = asyncio.get_running_loop().call_later(retry, again)
        elif frame := self._frames.changes():
            # An input method opens its window at the cursor, hidden or not.
            x, y = self.cursor_position
            frame += f"\x1b[{y + 1};{x + 1}H"
            if self._sync_available:
                frame = _BEGIN_FRAME + frame + _END_FRAME
            getattr(self._driver, "write_frame", self._write)(frame)

    def _write(self, text: str) -> None:
        if self._driver is not None:
            # Python can garble one long write to a Windows console.
            for start in range(0, len(text), _WINDOWS_CHUNK):
                self._driver.write(text[start : start + _WINDOWS_CHUNK])


def _strips(update: LayoutUpdate | ChopsUpdate) -> Iterator[tuple[int, int, Strip]]:
    if isinstance(update, LayoutUpdate):
        for y, line in enumerate(update.strips, update.region.y):
            yield update.region.x, y, Strip.join(line)
        return
    for y, left, right in update.spans:
        for end, (x, strip) in zip(update.chop_ends[y], update.chops[y].items(), strict=False):
            if strip is not None and x < right and end > left:
                yield x, y, strip
