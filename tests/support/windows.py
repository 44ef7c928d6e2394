"""Plays the real program in a `Window`, by what it shows."""

import re
import time
from contextlib import suppress


def turn(window):
    found = re.search(r"Turn (\d+)", window.rows[0])
    return int(found[1]) if found else 0


def play(windows, until):
    """Each takes the suggested action whenever it is their move, and skips their animations."""
    deadline = time.monotonic() + 120
    while not until():
        assert time.monotonic() < deadline, "\n".join(window.text for window in windows)
        for window in windows:
            rows = window.rows
            if "Your move" in rows[0] and "Enter skip" not in rows[-1]:
                # A choice that has just come up drops Enter, unless another key comes first.
                before = window.text
                window.press("x", "enter")
                with suppress(TimeoutError):
                    window.until(lambda w=window, text=before: w.text != text, 2)
            elif "Your move" in rows[0]:
                window.press("x")
        time.sleep(0.05)


def step(window, key):
    """Press a key, and wait for it to show."""
    before = window.text
    window.press(key)
    window.until(lambda: window.text != before)


def pick(window, label, value=""):
    """Move down a form to a row, and turn it to a value."""
    for key, wanted in (("down", label), ("left", f"{label}.* {value}")):
        for _ in range(40):
            if re.search(f"▸ {wanted}", window.text):
                break
            step(window, key)
        else:
            raise AssertionError(f"No {label} {value} in:\n{window.text}")
