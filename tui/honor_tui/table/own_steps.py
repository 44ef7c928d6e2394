"""Decides which of a person's steps need a key, and when the others are taken for them.

A turn takes one press to set it going, and one for each choice with more than one option. The
steps that go by themselves are ordinary rolls and choices, so the log and the other machines
can't tell them from pressed ones.
"""

import asyncio
from collections.abc import Sequence
from typing import Any

from honor_core.game import Choice, Roll, Seat, Sketch
from honor_net.steps import Step
from honor_tui.kit.scene import Forced

READING_SECONDS = 2.5
"""How long the reason for a forced pass stays, whatever the speed and the motion."""


def is_real_choice(need: object) -> bool:
    return isinstance(need, Choice) and len(need.options) > 1


def needs_press(steps: Sequence[Step], go_ahead: bool) -> bool:
    """Whether the last step's need waits for its person.

    With `go_ahead`, they have already said to begin their turn.
    """
    step, need = steps[-1], steps[-1].need
    assert isinstance(need, Choice | Roll)
    if isinstance(need, Choice) and not (is_real_choice(need) or _starts_clock(step, need)):
        return False
    return is_real_choice(need) or not (go_ahead or _has_begun(steps, need.seat))


def _starts_clock(step: Step, need: Choice[Any]) -> bool:
    """A turn of Pictionary has no roll, so its one press is the one that starts the round."""
    after, _ = step.game.apply(step.state, need.options[0])
    return isinstance(step.game.need(after), Sketch)


def _has_begun(steps: Sequence[Step], seat: Seat) -> bool:
    """The seat has rolled, chosen or guessed in this turn."""
    turn = steps[-1].turn
    for index in range(len(steps) - 1, 0, -1):
        if steps[index - 1].turn != turn:
            break
        match steps[index].transition and steps[index - 1].need:
            case Choice(other) | Roll(other) if other != seat:
                break
            case Roll(automatic=False) | Sketch():
                return True
            case need if is_real_choice(need):
                return True
    return False


class Countdown:
    """The wait before a step that goes by itself, in which the person sees what is coming."""

    def __init__(self, step: Step, forced: Forced | None, pace: float) -> None:
        self.step = step
        self.forced = forced
        self.must_be_read = forced is not None and forced.must_be_read
        seconds = READING_SECONDS if self.must_be_read else pace * (2 if forced else 1)
        self.ends = asyncio.get_running_loop().time() + seconds

    def skip(self) -> None:
        if not self.must_be_read:
            self.ends = asyncio.get_running_loop().time()
