"""A guided first game: an ordinary seeded game on the real board, with lessons along the way."""

from collections.abc import Callable
from dataclasses import field
from typing import Any

from honor_core.frozen import frozen
from honor_core.game import Event
from honor_core.house_rules import Rules
from honor_tui.kit.scene import Offer, Scene

__all__ = ["Guide", "Lesson", "Moment"]


@frozen
class Moment:
    """The state of the board just after a step has been shown."""

    scene: Scene[Any]
    events: tuple[Event, ...]
    offer: Offer[Any] | None
    """What the learner is about to be asked, if it is their move."""


@frozen
class Lesson:
    """Shown once, at the first moment that fits. The game waits until it has been read."""

    title: str
    text: str
    """At most two rows of 76 cells."""
    when: Callable[[Moment], bool]


@frozen
class Guide:
    seats: tuple[str, ...]
    """As in `--seats`, with one "you"."""
    seed: int
    """Chosen so that a learner who takes the suggestions meets every lesson."""
    lessons: tuple[Lesson, ...]
    farewell: str
    rules: Rules = field(default_factory=dict)
    answer: int | None = None
    """The learner's answer to the game's question."""
    suggest: Callable[[Moment], Any] | None = None
    """An action to suggest in place of the medium bot's, or None to leave that."""
    until: Callable[[Moment], bool] | None = None
    """Once every lesson is read, a moment that fits ends the guide before the game is over."""
    words: tuple[str, ...] = ()
    """The words to draw, in place of the usual list."""
