"""Drops keys that were meant for a field or a menu that the game has just replaced.

Code that replaces a text field, a menu or a set of keys, without the person asking for it, calls
`expect`. The app checks every key and paste with `admits` before any widget gets it. Chat needs
neither: a line in progress stays open from page to page.
"""

from collections.abc import Callable
from time import monotonic

from textual import events

REACTION_SECONDS = 1.0
"""How long a person takes to see that the screen has changed."""
PAUSE_SECONDS = 2.0
"""A gap in typing this long means that the rest of the line is not coming."""
HABIT_SECONDS = 0.6
"""An Enter this soon after a choice has come up by itself was on its way before that."""
_REPEAT_SECONDS = 0.3
_ENDINGS = ("enter", "escape")


class StrayKeys:
    def __init__(self, clock: Callable[[], float] = monotonic) -> None:
        self.clock = clock
        self._until = float("-inf")
        self._habit_until = float("-inf")
        self._text = False
        self._unfinished = False
        self._last_key = "enter"

    @property
    def mid_sequence(self) -> bool:
        """The last key was neither Enter nor Esc, so more keys are likely to follow."""
        return self._last_key not in _ENDINGS

    def expect(self, *, text: bool = False, unfinished: bool = True) -> None:
        """Drop keys for a moment. With `text`, keep dropping them while the typing goes on.

        Enter or Esc ends the dropping. With `unfinished`, that key is dropped too.
        """
        now = self.clock()
        dropping = now < self._until
        self._text = text or (dropping and self._text)
        self._unfinished = unfinished or (dropping and self._unfinished)
        wait = PAUSE_SECONDS if text and unfinished else REACTION_SECONDS
        self._until = max(self._until, now + wait)

    def expect_rest(self, typed: str | None) -> None:
        """Call `expect` to suit `typed`: the replaced field's text, or None if it was no field."""
        self.expect(text=typed is not None, unfinished=typed != "")

    def expect_habit(self) -> None:
        """Drop Enter and Space for a moment. Any other key shows that the person has looked."""
        self._habit_until = self.clock() + HABIT_SECONDS

    def stop(self) -> None:
        self._until = self._habit_until = float("-inf")

    def admits(self, event: events.Key | events.Paste) -> bool:
        key = event.key if isinstance(event, events.Key) else ""
        self._last_key, now = key, self.clock()
        if now < self._habit_until and key in ("enter", "space"):
            return False
        self._habit_until = float("-inf")
        if now >= self._until or key.startswith("ctrl+"):
            return True
        if key in _ENDINGS:
            self.stop()
            return not self._unfinished
        self._unfinished = True
        self._until = max(self._until, now + (PAUSE_SECONDS if self._text else _REPEAT_SECONDS))
        return False
