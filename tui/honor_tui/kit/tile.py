"""A way into a game from the home screen."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from honor_core.house_rules import Rules
from honor_tui.kit.look import Look
from honor_tui.kit.palette import GOLD, Colour, Ink
from honor_tui.kit.pixmap import Pixmap
from honor_tui.kit.surface import Surface

PICTURE_ROWS = 6
"""A picture's height in cells at the smallest scale."""


@dataclass(frozen=True, slots=True)
class Tile:
    game_id: str
    title: str
    blurb: str
    """At most two rows of 22 cells."""
    colour: Colour = GOLD
    picture: Callable[[Pixmap], None] | None = None
    """Fills a pixmap 12 high and 18 to 26 wide."""
    line_art: Sequence[str] = ()
    """At most 22 by 6 characters, for a terminal that can't show the picture."""
    rules: Rules = field(default_factory=dict)
    """House rules that make it a variant. Variants come after the games."""

    def paint(self, surface: Surface, look: Look) -> None:
        if self.picture and look.pixels:
            scale = max(1, surface.height // PICTURE_ROWS)
            pixmap = Pixmap(-(-surface.width // scale), 2 * PICTURE_ROWS)
            self.picture(pixmap)
            pixmap.paint(surface, 0, 0, scale)
        else:
            rows = self.line_art or [self.title]
            x, y, _, _ = surface.middle(max(map(len, rows)), len(rows))
            surface.art(x, y, rows, Ink(self.colour))
