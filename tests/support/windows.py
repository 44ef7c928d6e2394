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


def _cursor(window):
    """The number and the text of the form's chosen row. None in the middle of a frame."""
    found = (re.search(r"▸ +[^\s│][^│]*", row) for row in window.rows)
    rows = [(y, match[0]) for y, match in enumerate(found) if match]
    return rows[0] if len(rows) == 1 else None


def pick(window, label, value=""):
    """Move down a form to a row, and turn it to a value."""
    cursor = window.until(lambda: _cursor(window))
    for key, wanted in (("down", label), ("left", f"{label}.* {value}")):
        for _ in range(40):
            if re.match(f"▸ {wanted}", cursor[1]):
                break
            window.press(key)
            # Any other change on the screen is no sign that the key has arrived.
            cursor = window.until(lambda old=cursor: (new := _cursor(window)) != old and new)
        else:
            raise AssertionError(f"No {label} {value} in:\n{window.text}")
