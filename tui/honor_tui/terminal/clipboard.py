"""Copies text to the clipboard of the machine that the person sits at.

The terminal is always asked (OSC 52), which works over SSH too. Some terminals ignore that, so on
the person's own machine the system's clipboard is set as well.
"""

import base64
import os
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress

from honor_tui.terminal.capabilities import under_screen

_SCREEN_CHUNK = 76
_SET_BY_SSH = ("SSH_CONNECTION", "SSH_CLIENT", "SSH_TTY")
# In a process of its own, since the tools that it starts print their errors over the screen.
_PYPERCLIP = (sys.executable, "-P", "-X", "utf8", "-m", "pyperclip", "--copy")
_TIMEOUT = 30.0


def copy(text: str, write: Callable[[str], None]) -> None:
    """Returns at once."""
    request = f"\x1b]52;c;{base64.b64encode(text.encode()).decode()}\x07"
    write(request)
    if under_screen(os.environ):
        # screen swallows the request, but passes on the contents of short device strings.
        for start in range(0, len(request), _SCREEN_CHUNK):
            write(f"\x1bP{request[start : start + _SCREEN_CHUNK]}\x1b\\")
    elif os.environ.get("TMUX"):
        # As it is set up by default, tmux copies only when it is asked itself.
        _pipe(text, "tmux", "load-buffer", "-w", "-")
    if not any(map(os.environ.get, _SET_BY_SSH)):
        _pipe(text, *_PYPERCLIP)


def _pipe(text: str, *command: str) -> None:
    def run() -> None:
        with suppress(OSError, subprocess.SubprocessError):
            # xclip stays behind to hold the text, and a session of its own outlasts the window.
            subprocess.run(
                command,
                input=text.encode(),
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                timeout=_TIMEOUT,
                start_new_session=True,
            )

    threading.Thread(target=run, name="clipboard", daemon=True).start()
