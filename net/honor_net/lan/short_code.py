"""The four-digit code, and the limits on guessing it. No key is ever derived from it alone."""

import secrets
import time
import unicodedata
from collections.abc import Callable

DIGITS = 4
TRIES_PER_ADDRESS = 5
WINDOW_SECONDS = 600.0
TRIES_IN_ALL = 30

_AROUND = "\"'`“”‘’«»„.,!#−"


def read_short_code(text: str) -> str | None:
    """The code in ASCII digits, or None if the text is anything else."""
    if len(text) > 40:
        return None
    kept = [
        char
        for char in unicodedata.normalize("NFKC", text).strip().strip(_AROUND)
        if not (char.isspace() or char in "−ー" or unicodedata.category(char) in ("Pd", "Cf"))
    ]
    if len(kept) != DIGITS or not all(map(str.isdecimal, kept)):
        return None
    return "".join(str(int(char)) for char in kept)


def is_short_code(text: str) -> bool:
    """Spaces, dashes, quotes and any script's digits are allowed."""
    return read_short_code(text) is not None


class ShortCode:
    """One code, and the wrong tries at it. To renew it is to replace it."""

    def __init__(
        self, digits: str | None = None, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self.digits = read_short_code(digits or "") or f"{secrets.randbelow(10**DIGITS):0{DIGITS}}"
        self._clock = clock
        self._wrong: list[tuple[str, float]] = []

    def renewed(self) -> "ShortCode":
        while (new := ShortCode(clock=self._clock)).digits == self.digits:
            pass
        return new

    @property
    def off(self) -> bool:
        return len(self._wrong) >= TRIES_IN_ALL

    def tries_left(self, address: str) -> int:
        return min(TRIES_PER_ADDRESS - len(self._ages(address)), TRIES_IN_ALL - len(self._wrong))

    def wait(self, address: str) -> float:
        """Seconds until the oldest of this address's wrong tries is forgotten."""
        return WINDOW_SECONDS - max(self._ages(address), default=WINDOW_SECONDS)

    def count_wrong(self, address: str) -> None:
        """An address that is shut out can't use up everyone else's tries."""
        if self.tries_left(address):
            self._wrong.append((address, self._clock()))

    def _ages(self, address: str) -> list[float]:
        now = self._clock()
        return [now - at for who, at in self._wrong if who == address and now - at < WINDOW_SECONDS]
