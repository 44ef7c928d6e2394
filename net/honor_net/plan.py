"""What someone asks for when they open a table."""

from dataclasses import dataclass, field

from honor_core.game import AnyGame
from honor_core.house_rules import Rules
from honor_net.status import Player

STAND_IN = "medium"
"""The bot that plays for someone who is away or idle."""


@dataclass(frozen=True, slots=True)
class Plan:
    game: AnyGame
    seats: tuple[str, ...]
    """The kinds of seat, as in `--seats`."""
    players: tuple[Player, ...]
    """One for each "you". Any that are missing are named after the first."""
    rules: Rules = field(default_factory=dict)
    seed: int | None = None
    words: tuple[str, ...] = ()
    away_after: float = 30.0
    turn_clock: float | None = None

    @property
    def name(self) -> str:
        return self.players[0].name if self.players else ""


@dataclass(frozen=True, slots=True)
class Pilot:
    """How this machine plays."""

    autopilot: str | None = None
    """The bot that plays this machine's own seats, if no person does."""
    pace: float = 0.6
    """Seconds before each action of a bot."""
