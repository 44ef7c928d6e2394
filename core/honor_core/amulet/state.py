"""A game of Amulet at one moment, and what one seat may see of it."""

from enum import StrEnum

from honor_core.amulet.cards import Card, Hand, Heap, full_deck, heap_of
from honor_core.amulet.track import Track
from honor_core.frozen import frozen
from honor_core.game import Seat

__all__ = ["Phase", "Settings", "State", "View", "view_of"]


class Phase(StrEnum):
    """What the seat to move is about to do."""

    DEAL = "deal"
    OPENING = "opening"
    """Spin to see who goes first."""
    SPIN = "spin"
    LEAVE = "leave"
    """On an obstacle and holding its card: play that or an Amulet, then spin."""
    OFFER = "offer"
    """On an obstacle in the crossover: take a card, or play Pictionary."""
    SKETCH = "sketch"
    DRAW = "draw"
    """Held up on an obstacle or on FINISH: take a fourth card."""
    DISCARD = "discard"
    """The fourth card was no help: discard, or on an obstacle spend an Amulet."""
    PASS = "pass"
    """Entering an obstacle with spin left over, and a card that would pass it."""
    WIN = "win"
    """On FINISH with an Amulet."""
    REFILL = "refill"
    OVER = "over"


@frozen
class Settings:
    """The house rules in force."""

    track: Track
    spinner: int
    amulets: int
    sketch: bool


@frozen
class State:
    settings: Settings
    positions: tuple[int, ...]
    hands: tuple[Hand, ...]
    pile: Heap
    discards: tuple[Card, ...]
    tried: tuple[tuple[Seat, ...], ...]
    """For each seat, the drawer of each round that it has lost at the obstacle it is on."""
    opening: tuple[int | None, ...]
    """Each seat's spin for first turn: None if it has yet to spin, and 0 once it is out."""
    phase: Phase = Phase.DEAL
    seat: Seat = 0
    turn: int = 0
    spin: int | None = None
    """The latest spin, where the needle rests."""
    left: int = 0
    """What is left of the spin, while passing an obstacle."""
    drawer: Seat | None = None
    drawing: bool = False
    """The seat has already asked for cards, so the next is drawn without a key press."""

    @property
    def hand(self) -> Hand:
        return self.hands[self.seat]

    @property
    def obstacle(self) -> Card | None:
        """The obstacle that the seat to move stands on."""
        return self.settings.track.obstacle_at(self.positions[self.seat])


@frozen
class View:
    """All that one seat knows. A spectator's has no seat and an empty hand."""

    settings: Settings
    seat: Seat | None
    hand: Hand
    """Oldest card first."""
    hand_sizes: tuple[int, ...]
    positions: tuple[int, ...]
    pile: int
    discards: tuple[Card, ...]
    """Face up, with the top card last."""
    tried: tuple[tuple[Seat, ...], ...]
    opening: tuple[int | None, ...]
    phase: Phase
    to_move: Seat
    """Once the game is over, the winner."""
    turn: int
    spin: int | None
    left: int

    @property
    def track(self) -> Track:
        return self.settings.track

    @property
    def position(self) -> int:
        """Where this seat's piece stands. For a spectator, the piece to move."""
        return self.positions[self.to_move if self.seat is None else self.seat]

    @property
    def obstacle(self) -> Card | None:
        """The obstacle at `position`."""
        return self.track.obstacle_at(self.position)

    @property
    def unseen(self) -> Heap:
        """The cards in the draw pile and the other hands together."""
        seen = heap_of(self.hand + self.discards)
        deck = full_deck(self.settings.amulets)
        return tuple(whole - known for whole, known in zip(deck, seen, strict=True))

    def has_passed(self, card: Card) -> bool:
        """True for the card of an obstacle that lies behind this seat's piece."""
        return self.track.space_of(card) < self.position


def view_of(state: State, seat: Seat | None) -> View:
    return View(
        settings=state.settings,
        seat=seat,
        hand=() if seat is None else state.hands[seat],
        hand_sizes=tuple(map(len, state.hands)),
        positions=state.positions,
        pile=sum(state.pile),
        discards=state.discards,
        tried=state.tried,
        opening=state.opening,
        phase=state.phase,
        to_move=state.seat,
        turn=state.turn,
        spin=state.spin,
        left=state.left,
    )
