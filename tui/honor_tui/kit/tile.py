"""A way into a game from the home screen."""

from collections.abc import Callable
from dataclasses import dataclass, field

from honor_core.house_rules import Rules
from honor_tui.kit.look import Look
from honor_tui.kit.palette import GOLD, Colour
from honor_tui.kit.surface import Surface


@dataclass(frozen=True, slots=True)
class Tile:
    game_id: str
    title: str
    blurb: str
    """At most two rows of 22 cells."""
    colour: Colour = GOLD
    paint: Callable[[Surface, Look], None] | None = None
    """Paints its picture on a surface of at least 24 by 5."""
    rules: Rules = field(default_factory=dict)
    """House rules that make it a variant. Variants come after the games."""
