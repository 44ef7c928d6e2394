"""The track: START is space 0, and an obstacle stands at each seventh of the way to FINISH."""

from honor_core.amulet.cards import OBSTACLES, Card
from honor_core.frozen import frozen

__all__ = ["LEGS", "Track"]

LEGS = len(OBSTACLES) + 1


@frozen
class Track:
    finish: int

    @property
    def leg(self) -> int:
        """The distance from one obstacle to the next."""
        return self.finish // LEGS

    def obstacle_at(self, space: int) -> Card | None:
        legs, over = divmod(space, self.leg)
        return OBSTACLES[legs - 1] if not over and 0 < legs < LEGS else None

    def space_of(self, card: Card) -> int:
        """Where a card is called for: at its obstacle, or for an Amulet on FINISH."""
        return self.finish if card is Card.AMULET else (OBSTACLES.index(card) + 1) * self.leg

    def next_halt(self, space: int) -> int:
        """The first obstacle after this space, or else FINISH."""
        return min(self.finish, (space // self.leg + 1) * self.leg)
