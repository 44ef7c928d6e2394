"""Each seat's rolls against what was to be expected."""

from collections.abc import Sequence
from math import sqrt

from honor_core.frozen import frozen
from honor_core.game import Roll, Transition
from honor_net.news import changed_hands
from honor_net.steps import Step


@frozen
class Luck:
    rolls: int
    mean: float
    expected: float
    z: float
    """How many standard deviations the total lies above what was expected."""


def luck(steps: Sequence[Step]) -> tuple[Luck, ...]:
    """A seat's rolls count from when it got the name that it has now."""
    if not steps:
        return ()
    rolls: list[list[tuple[int, int]]] = [[] for _ in steps[-1].names]
    for step in steps:
        for taken in changed_hands(step.changes):
            rolls[taken].clear()
        match step.transition:
            case Transition(Roll(seat, sides, kind), int(value)) if kind == step.game.lucky_roll:
                rolls[seat].append((value, sides))
    return tuple(map(_measure, rolls))


def _measure(rolls: list[tuple[int, int]]) -> Luck:
    total = sum(value for value, _ in rolls)
    expected = sum((sides + 1) / 2 for _, sides in rolls)
    spread = sqrt(sum((sides * sides - 1) / 12 for _, sides in rolls))
    count = len(rolls) or 1
    return Luck(len(rolls), total / count, expected / count, (total - expected) / (spread or 1))
