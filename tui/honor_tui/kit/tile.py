"""A game's tile on the home screen: its title, blurb and picture."""

from collections.abc import Callable, Sequence
from dataclasses import field
from functools import lru_cache

from honor_core.frozen import frozen
from honor_core.house_rules import Rules
from honor_tui.kit.look import Look
from honor_tui.kit.palette import GOLD, PANEL, Colour, Ink
from honor_tui.kit.pixmap import Pixmap
from honor_tui.kit.surface import Surface

__all__ = ["PICTURE_ROWS", "Tile"]

PICTURE_ROWS = 6
"""A picture's height in cells at the smallest scale."""


@frozen
class Tile:
    game_id: str
    title: str
    blurb: str
    """At most two rows of 22 cells."""
    colour: Colour = GOLD
    picture: Callable[[Pixmap], None] | None = None
    """Fills a pixmap 24 by 12."""
    poster: Callable[[Pixmap], None] | None = None
    """The same for a large terminal: 36 to 40 units by 24, at any zoom."""
    line_art: Sequence[str] = ()
    """At most 22 by 6 characters, for a terminal that can't show the picture."""
    rules: Rules = field(default_factory=dict, hash=False)
    """House rules that make it a variant. Variants come after the games."""
    one_keyboard: bool = True
    """Several people can play it at one keyboard."""
    players: str = ""
    """How many people can play, such as "1-4". Bots take the other seats."""

    def paint(self, surface: Surface, look: Look) -> None:
        surface.paste(0, 0, _painted(self, surface.width, surface.height, look))


@lru_cache(maxsize=16)
def _painted(tile: Tile, width: int, height: int, look: Look) -> Surface:
    surface = Surface(width, height)
    surface.tint(surface.region, PANEL)
    poster = tile.poster if height >= 2 * PICTURE_ROWS else None
    if look.pixels and (draw := poster or tile.picture):
        pixmap = Pixmap(width, 2 * height, height / PICTURE_ROWS / (2 if poster else 1))
        draw(pixmap)
        pixmap.paint(surface, 0, 0)
    else:
        rows = tile.line_art or [tile.title]
        x, y, _, _ = surface.middle(max(map(len, rows)), len(rows))
        surface.art(x, y, rows, Ink(tile.colour))
    return surface
