"""What a bot says that it sees, between its guesses. A thought never changes a guess."""

from collections.abc import Collection

from honor_core.sketch.guesser import impressions
from honor_core.sketch.marks import COLOURS
from honor_core.sketch.record import BLANK_PIXELS

PAUSE = 2.0
"""Seconds between looks, which is long enough to read a thought."""
_SUPPORT = 0.05
"""More than any level needs for a guess, so a bot would guess what it thinks, given time."""


class Thoughts:
    """One round's. Like a `Guesser`, it is given pixels and never the word."""

    def __init__(self) -> None:
        self.puzzled = False
        """There is enough ink to think about, and it looks like nothing new."""
        self._next_look = 0.0
        self._seen = b""
        self._likely: list[str] | None = None

    def think(
        self, pixels: bytes | bytearray, guessed: Collection[str], elapsed_seconds: float
    ) -> str | None:
        """The word that the picture looks most like, of those not yet guessed."""
        if pixels != self._seen and elapsed_seconds >= self._next_look:
            self._seen, self._likely = bytes(pixels), None
            if len(pixels) - max(map(pixels.count, range(COLOURS + 1))) >= BLANK_PIXELS:
                self._next_look = elapsed_seconds + PAUSE
                self._likely = [
                    w for w, belief in impressions(pixels).items() if belief >= _SUPPORT
                ]
        word = next((word for word in self._likely or () if word not in guessed), None)
        self.puzzled = self._likely is not None and word is None
        return word
