"""What a player may choose, and the notation for it."""

from honor_core.amulet.cards import CARDS, Card
from honor_core.errors import MalformedChoiceError
from honor_core.frozen import frozen
from honor_core.game import Seat
from honor_core.seats import PIECES

__all__ = ["Action", "Challenge", "Discard", "Draw", "Play", "Stop", "parse"]


@frozen
class Play:
    card: Card

    def __str__(self) -> str:
        return f"play {self.card}"


@frozen
class Discard:
    card: Card

    def __str__(self) -> str:
        return f"discard {self.card}"


@frozen
class Stop:
    """Keep the Amulet, and lose the rest of the spin."""

    def __str__(self) -> str:
        return "stop"


@frozen
class Draw:
    """In the crossover, take a card instead of playing a round of Pictionary."""

    def __str__(self) -> str:
        return "draw"


@frozen
class Challenge:
    """In the crossover, guess an opponent's picture instead of taking a card."""

    drawer: Seat

    def __str__(self) -> str:
        return f"sketch {self.drawer}"


Action = Play | Discard | Stop | Draw | Challenge

_ACTIONS: tuple[Action, ...] = (
    *map(Play, CARDS),
    *map(Discard, CARDS),
    *map(Challenge, range(PIECES)),
    Stop(),
    Draw(),
)
_BY_NOTATION = {str(action): action for action in _ACTIONS}


def parse(notation: str) -> Action:
    if notation not in _BY_NOTATION:
        raise MalformedChoiceError(
            f"{notation[:40]!r} is not a choice in Amulet. "
            "Write play CARD, discard CARD, stop, draw or sketch SEAT."
        )
    return _BY_NOTATION[notation]
