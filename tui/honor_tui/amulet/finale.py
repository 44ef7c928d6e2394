"""The finish: the Amulet rises over the farm in a shower of sparks."""

from math import cos, sin, tau

from textual.geometry import Region

from honor_core.amulet.cards import Card
from honor_net.status import SeatInfo
from honor_tui.amulet.portraits import paint_portrait
from honor_tui.amulet.route import Route
from honor_tui.kit.journal import badge
from honor_tui.kit.lines import shorten
from honor_tui.kit.look import Look
from honor_tui.kit.palette import ACCENT, BAD, PAPER, STRONG, Ink
from honor_tui.kit.surface import DOUBLE, Surface

_RAYS = 16
_BEATS = 14
_SPARKS = (("★", ACCENT), ("*", STRONG), ("•", BAD))


def paint_finale(
    farm: Surface, route: Route, winner: SeatInfo, progress: float, look: Look
) -> None:
    size = 24 if farm.height >= 22 and look.pixels else 12
    frame = farm.middle(min(64, max(40, route.size.width // 3)), size // 2 + 5)
    farm.fill(frame, " ", Ink(bg=PAPER))
    sky = farm.box(frame, ink=ACCENT, edges=DOUBLE)
    jewel = Region((sky.width - size) // 2, 1, size, size // 2)
    x, y = jewel.center
    beat = int(progress * _BEATS)
    for ray in range(_RAYS):
        for wave in (0, 4):
            # Sparks stream outward, each ray out of step with its neighbours.
            age = (beat + wave + 3 * ray) % 8
            reach = size * 0.55 + age * (sky.width - size) / 16
            glyph, ink = _SPARKS[age * len(_SPARKS) // 8]
            angle = tau * ray / _RAYS
            sky.put(int(x + reach * cos(angle)), int(y + reach * sin(angle) / 3), glyph, ink)
    paint_portrait(sky, jewel.x, jewel.y, Card.AMULET, size, look)
    sky.clear(Region(0, sky.height - 1, sky.width, 1))
    sky.centre(sky.height - 1, [*shorten([badge(winner)], sky.width - 8), (" wins!", ACCENT)])
