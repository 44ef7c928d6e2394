"""Repeatable randomness from BLAKE2 in counter mode.

The `random` module's results may change between Python versions, and a seed must give the
same game on every machine.
"""

from collections.abc import Sequence
from hashlib import blake2b
from struct import Struct
from typing import TypeVar

__all__ = ["Stream", "seeded_bot", "seeded_roll"]

T = TypeVar("T")

_WORDS = Struct(">8Q")
_SPAN = 1 << 64


class Stream:
    """An endless sequence of random numbers. The same labels always give the same sequence."""

    __slots__ = ("_block", "_key", "_words")

    def __init__(self, *labels: bytes | str | int) -> None:
        digest = blake2b(digest_size=32, person=b"honor stream")
        for label in labels:
            data = label if isinstance(label, bytes) else str(label).encode()
            digest.update(len(data).to_bytes(4, "big") + data)
        self._key = digest.digest()
        self._block = 0
        self._words: list[int] = []

    def _word(self) -> int:
        if not self._words:
            block = blake2b(self._block.to_bytes(8, "big"), key=self._key).digest()
            self._words = list(reversed(_WORDS.unpack(block)))
            self._block += 1
        return self._words.pop()

    def below(self, bound: int) -> int:
        """A number from 0 to `bound` - 1, each equally likely."""
        # Words past the last whole multiple of the bound would favour the low numbers.
        limit = _SPAN - _SPAN % bound
        while (word := self._word()) >= limit:
            pass
        return word % bound

    def roll(self, sides: int) -> int:
        """A number from 1 to `sides`, each equally likely."""
        return self.below(sides) + 1

    def uniform(self, low: float = 0.0, high: float = 1.0) -> float:
        return low + (high - low) * (self._word() >> 11) / (1 << 53)

    def choice(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def sample(self, items: Sequence[T], count: int) -> list[T]:
        """Up to `count` of the items, in random order."""
        pool = list(items)
        return [pool.pop(self.below(len(pool))) for _ in range(min(count, len(pool)))]


def seeded_roll(seed: int, rolls_so_far: int, sides: int) -> int:
    """The next roll of a seeded game."""
    return Stream(seed, "roll", rolls_so_far).roll(sides)


def seeded_bot(seed: int, answers_so_far: int) -> Stream:
    """The randomness for a bot's next choice or drawing in a seeded game."""
    return Stream(seed, "bot", answers_so_far)
