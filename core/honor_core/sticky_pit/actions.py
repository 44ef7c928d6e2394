"""What a player can choose, and its notation: `B2-E5`, `pass`, `ask 2`, `place C3`."""

import re

from honor_core import unicode14
from honor_core.errors import MalformedChoiceError
from honor_core.frozen import frozen
from honor_core.game import Seat
from honor_core.sticky_pit.board import Square, square

__all__ = ["PASS", "Action", "Ask", "Move", "Pass", "Place", "parse"]


@frozen
class Move:
    origin: Square
    target: Square

    def __str__(self) -> str:
        return f"{self.origin}-{self.target}"


@frozen
class Pass:
    def __str__(self) -> str:
        return "pass"


@frozen
class Ask:
    """Choose who draws this round of Pictionary."""

    drawer: Seat

    def __str__(self) -> str:
        return f"ask {self.drawer}"


@frozen
class Place:
    """Put a freed pawn back on the board."""

    target: Square

    def __str__(self) -> str:
        return f"place {self.target}"


Action = Move | Pass | Ask | Place
PASS = Pass()


def parse(notation: str) -> Action:
    text = unicode14.lower(unicode14.strip(notation))
    if text == "pass":
        return PASS
    if found := re.fullmatch(r"([a-h][1-8])-([a-h][1-8])", text):
        return Move(square(found[1]), square(found[2]))
    if found := re.fullmatch(r"ask ([0-3])", text):
        return Ask(int(found[1]))
    if found := re.fullmatch(r"place ([a-h][1-8])", text):
        return Place(square(found[1]))
    raise MalformedChoiceError(
        f"{notation[:40]!r} is not a choice in Sticky Pit. "
        "Write one like B2-E5, pass, ask 2 or place C3."
    )
