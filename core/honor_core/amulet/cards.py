"""The cards, a hand of them, and an unordered pile of them (a `Heap`)."""

from collections.abc import Iterable
from enum import StrEnum

__all__ = [
    "CARDS",
    "DECK",
    "HAND",
    "OBSTACLES",
    "Card",
    "Hand",
    "Heap",
    "full_deck",
    "heap_of",
    "take",
    "without",
]

HAND = 3
DECK = 45


class Card(StrEnum):
    MR_AGES = "mr-ages"
    TRACTOR = "tractor"
    OWL = "owl"
    DRAGON = "dragon"
    BRUTUS = "brutus"
    JENNER = "jenner"
    AMULET = "amulet"

    @property
    def label(self) -> str:
        return "Mr. Ages" if self is Card.MR_AGES else self.value.capitalize()

    @property
    def in_words(self) -> str:
        """The name to use after "drew" or "played"."""
        return "an Amulet" if self is Card.AMULET else self.label


CARDS = tuple(Card)
OBSTACLES = CARDS[:-1]
"""The obstacles in track order. Each is named by the card that passes it."""

Hand = tuple[Card, ...]
Heap = tuple[int, ...]
"""How many there are of each of the `CARDS`. With no order stored, the next card can't be seen."""


def full_deck(amulets: int) -> Heap:
    return ((DECK - amulets) // len(OBSTACLES),) * len(OBSTACLES) + (amulets,)


def heap_of(cards: Iterable[Card]) -> Heap:
    listed = list(cards)
    return tuple(listed.count(card) for card in CARDS)


def take(heap: Heap, number: int) -> tuple[Card, Heap]:
    """The card with this number, counting from 1, and the heap without it."""
    for index, count in enumerate(heap):
        if number <= count:
            return CARDS[index], (*heap[:index], count - 1, *heap[index + 1 :])
        number -= count
    raise IndexError("the heap has too few cards")


def without(hand: Hand, card: Card) -> Hand:
    index = hand.index(card)
    return hand[:index] + hand[index + 1 :]
