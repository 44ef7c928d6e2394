"""Keeps keys that were typed for one thing out of the thing that has taken its place.

Whatever replaces a text field, a menu or a set of keys unasked calls `expect`, and the app puts
every key and paste to `admits` before any widget gets it. Chat needs neither: a line in progress
stays open from page to page.
"""

from collections.abc import Callable
from time import monotonic

from textual import events

REACTION_SECONDS = 1.0
"""How long a person takes to see that the screen has changed."""
PAUSE_SECONDS = 2.0
"""A gap in typing this long means that the rest of the line is not coming."""
_REPEAT_SECONDS = 0.3
_ENDINGS = ("enter", "escape")


class StrayKeys:
    def __init__(self, clock: Callable[[], float] = monotonic) -> None:
        self.clock = clock
        self._until = float("-inf")
        self._text = False
        self._unfinished = False
        self._last_key = "enter"

    @property
    def mid_sequence(self) -> bool:
        """The last key was not one that finishes something."""
        return self._last_key not in _ENDINGS

    def expect(self, *, text: bool = False, unfinished: bool = True) -> None:
        """Drop keys for a moment. If they are `text`, go on for as long as the line does.

        Enter and Esc end that, and are dropped too if there was something `unfinished`.
        """
        now = self.clock()
        dropping = now < self._until
        self._text = text or (dropping and self._text)
        self._unfinished = unfinished or (dropping and self._unfinished)
        wait = PAUSE_SECONDS if text and unfinished else REACTION_SECONDS
        self._until = max(self._until, now + wait)

    def expect_rest(self, typed: str | None) -> None:
        """The same, given what the text field held, or None if there was none."""
        self.expect(text=typed is not None, unfinished=typed != "")

    def stop(self) -> None:
        self._until = float("-inf")

    def admits(self, event: events.Key | events.Paste) -> bool:
        key = event.key if isinstance(event, events.Key) else ""
        self._last_key, now = key, self.clock()
        if now >= self._until or key.startswith("ctrl+"):
            return True
        if key in _ENDINGS:
            self.stop()
            return not self._unfinished
        self._unfinished = True
        self._until = max(self._until, now + (PAUSE_SECONDS if self._text else _REPEAT_SECONDS))
        return False
