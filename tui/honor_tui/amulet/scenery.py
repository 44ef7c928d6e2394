"""All of the farm that never moves, painted once for each size and look."""

from functools import lru_cache

from honor_core.amulet.cards import Card
from honor_tui.amulet.farm import paint_farm
from honor_tui.amulet.route import Route
from honor_tui.amulet.sprites import PAINTS
from honor_tui.kit.look import Look
from honor_tui.kit.palette import ACCENT, BAD, STRONG, Ink
from honor_tui.kit.surface import Surface


def painterly(look: Look) -> bool:
    """True where whole areas can be given a colour of their own."""
    return look.pixels and look.shades


@lru_cache(maxsize=4)
def scenery(route: Route, look: Look) -> Surface:
    if painterly(look):
        surface = paint_farm(route, look)
        start = Ink(PAINTS["w"], PAINTS["U"], bold=True)
        obstacle = Ink(PAINTS["w"], PAINTS["R"], bold=True)
        finish = Ink(PAINTS["k"], PAINTS["y"], bold=True)
    else:
        from honor_tui.amulet.farm_ascii import paint_trail

        surface = paint_trail(route, look)
        start, obstacle, finish = STRONG, BAD, ACCENT
    surface.put(route.spaces[0].x, route.spaces[0].y - 1, " START ", start)
    for landmark in route.landmarks:
        ink = finish if landmark.card is Card.AMULET else obstacle
        surface.put(*landmark.sign.offset, landmark.label, ink)
    return surface
