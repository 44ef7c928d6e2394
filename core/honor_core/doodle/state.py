"""The state of a game of Doodle. Nothing in it is hidden, so it is also the view."""

from honor_core.frozen import frozen
from honor_core.game import Seat

__all__ = ["State"]


@frozen
class State:
    laps: int
    seconds: int
    """The timer."""
    scores: tuple[int, ...]
    gained: tuple[int, ...]
    """What each seat gained in the last round."""
    lap: int = 1
    turn: int = 1
    drawer: Seat = 0
    over: bool = False
