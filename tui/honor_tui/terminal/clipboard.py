"""Copies through the terminal (OSC 52), so that text reaches the person's own machine."""

import base64
import os
import subprocess
from collections.abc import Callable
from contextlib import suppress

from honor_tui.terminal.abilities import under_screen

_SCREEN_CHUNK = 76


def copy(text: str, write: Callable[[str], None]) -> None:
    request = f"\x1b]52;c;{base64.b64encode(text.encode()).decode()}\x07"
    write(request)
    if under_screen(os.environ):
        # screen swallows the request, but passes on the contents of short device strings.
        for start in range(0, len(request), _SCREEN_CHUNK):
            write(f"\x1bP{request[start : start + _SCREEN_CHUNK]}\x1b\\")
    elif os.environ.get("TMUX"):
        # As it is set up by default, tmux copies only when it is asked itself.
        with suppress(OSError, subprocess.SubprocessError):
            command = ["tmux", "load-buffer", "-w", "-"]
            subprocess.run(command, input=text.encode(), capture_output=True, timeout=1)
