"""Sticky Pit's picture on the home screen."""

from textual.geometry import Offset, Region

from honor_core.sticky_pit.traffic import Vehicle
from honor_tui.kit.look import Look
from honor_tui.kit.palette import PIECES, VIOLET, Ink
from honor_tui.kit.surface import Surface
from honor_tui.kit.tile import Tile
from honor_tui.sticky_pit import colours as c
from honor_tui.sticky_pit.layout import Scale
from honor_tui.sticky_pit.pawns import paint_pawn
from honor_tui.sticky_pit.vehicles import paint_vehicle


def _paint(surface: Surface, look: Look) -> None:
    """A pawn that has misjudged the bus."""
    width, height = surface.width, surface.height
    scale = Scale.HUGE if width >= 40 and height >= 8 else Scale.LARGE
    foot = (height + (6 if scale is Scale.HUGE else 4) - 1) // 2 - 1
    surface.fill(surface.region, " ", Ink(bg=c.ASPHALT))
    if (verge := (height - 8) // 2) > 0:
        for y in (0, height - verge):
            surface.fill(Region(0, y, width, verge), " ", Ink(bg=c.ground(look).lawn[1]))
    surface.put(1, foot + 1, "━━━   " * (width // 6 + 1), Ink(c.LANE_LINE))
    paint_pawn(surface, Offset(width // 5, foot), PIECES[0], scale, look)
    surface.put(width // 5 + scale + 1, foot - scale - 1, "!", Ink(bold=True))
    paint_vehicle(surface, Offset(width * 2 // 3, foot), Vehicle.BUS, (-1, 0), scale, look)


TILES = (
    Tile("sticky-pit", "Sticky Pit", "Dodge the traffic, or guess your way out.", VIOLET, _paint),
)
