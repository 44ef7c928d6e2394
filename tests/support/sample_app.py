"""The smallest app that shows what `TerminalApp` does. It starts faster than the game."""

import sys
import threading
import time
from pathlib import Path

from textual.widgets import Static

from honor_tui.terminal import app as terminal_app
from honor_tui.terminal.app import TerminalApp
from honor_tui.terminal.capabilities import detect


class Sample(TerminalApp):
    def compose(self):
        yield Static(f"ready {self.terminal.unicode=} {self.terminal.light=}", markup=False)

    def show(self, text):
        self.query_one(Static).update(text)

    def on_key(self, event):
        self.show(f"pressed {event.key}")
        if event.key == "a":
            self.frame, self.end = 0, time.monotonic() + 2
            self.timer = self.set_interval(1 / 30, self.flicker)
        elif event.key == "c":
            self.copy_to_clipboard("an invite")
        elif event.key == "t":
            self.set_window_title("Your \x1b\x07turn")
        elif event.key == "h":
            terminal_app._TIME_TO_LEAVE = 0
            self.hang_up()
            threading.Event().wait()
        elif event.key == "x":
            raise RuntimeError("broken")

    def flicker(self):
        self.frame += 1
        self.show("abcdefghij"[self.frame % 10] * 1800)
        if time.monotonic() > self.end and self.frame >= 30:
            self.timer.stop()
            self.show(f"played {self.frame} frames")

    def on_unmount(self):
        Path(sys.argv[1]).touch()


if __name__ == "__main__":
    try:
        sys.exit(Sample(detect()).run_on_terminal())
    except RuntimeError as error:
        sys.exit(f"raised {error}")
