"""A new table's terms, and how this machine's bots play."""

from dataclasses import field

from honor_core.frozen import frozen
from honor_core.game import AnyGame
from honor_core.house_rules import Rules
from honor_core.text import ENGLISH
from honor_net.status import Player

__all__ = ["STAND_IN", "Pilot", "Plan"]

STAND_IN = "medium"
"""The bot that plays for someone who is away or idle."""


@frozen
class Plan:
    """The terms of a new table."""

    game: AnyGame
    seats: tuple[str, ...]
    """The kinds of seat, as in `--seats`."""
    players: tuple[Player, ...]
    """One for each "you". Any that are missing are named after the first."""
    rules: Rules = field(default_factory=dict)
    seed: int | None = None
    """Every roll comes from this number. With None, rolls come from the players' secrets."""
    words: tuple[str, ...] = ()
    """The table's own Pictionary words."""
    away_after: float = 30.0
    """Seconds of silence after which a bot takes a player's seat."""
    turn_clock: float | None = None
    """Seconds for a turn, after which a bot plays it."""

    @property
    def name(self) -> str:
        return self.players[0].name if self.players else ""


@frozen
class Pilot:
    """How this machine plays."""

    autopilot: str | None = None
    """The bot that plays this machine's own seats, if no person does."""
    pace: float = 0.6
    """Seconds before each action of a bot."""
    machine: bytes | None = None
    """For a guest of a gateway or a server: 32 bytes that name the machine which plays for them.

    A gateway's is the room's key for whoever opened it. A fair table needs seats on two machines.
    """
    language: str = ENGLISH
    """The code of the language in which this machine's people have their words."""
