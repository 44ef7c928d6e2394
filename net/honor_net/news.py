"""Changes to a table that its log records, and the words for them.

Each has a `headline` of one sentence. Its `str` adds the consequence, if there is one.
"""

from enum import StrEnum

from honor_core.frozen import frozen

__all__ = ["CameBack", "Change", "RoundRestarted", "Upgraded", "WentAway", "Why"]

AFRESH = "The drawing starts afresh."


class Why(StrEnum):
    """Why a player was marked away."""

    LEFT = "left"
    SILENT = "silent"
    WITHHELD = "withheld"
    CHEATED = "cheated"


_WENT = {
    Why.LEFT: "left the table",
    Why.SILENT: "lost touch with the table",
    Why.WITHHELD: "did not send their part of a roll",
}


@frozen
class WentAway:
    name: str
    why: Why
    had_seats: bool
    charge: str | None = None
    """What the proof against a cheat shows."""

    @property
    def headline(self) -> str:
        return f"{self.name} {_WENT.get(self.why) or f'cheated: {self.charge}'}."

    def __str__(self) -> str:
        return self.headline + " A bot plays for them." * self.had_seats


@frozen
class CameBack:
    name: str

    @property
    def headline(self) -> str:
        return f"{self.name} came back."

    def __str__(self) -> str:
        return self.headline


@frozen
class RoundRestarted:
    reporter: str | None = None
    """The drawer who reported a dropped connection. None if a player came or went."""

    @property
    def headline(self) -> str:
        return f"{self.reporter} reported a dropped connection." if self.reporter else AFRESH

    def __str__(self) -> str:
        return f"{self.headline} {AFRESH}" if self.reporter else AFRESH


@frozen
class Upgraded:
    features: str
    """What the table has begun to use, in words."""

    @property
    def headline(self) -> str:
        return f"The table now uses {self.features}."

    def __str__(self) -> str:
        return self.headline


Change = WentAway | CameBack | RoundRestarted | Upgraded
