"""The farm as a line drawing, for terminals without shades of colour or without Unicode."""

from itertools import pairwise

from textual.geometry import Offset, Region

from honor_core.chance import Stream
from honor_tui.amulet.portraits import paint_portrait
from honor_tui.amulet.route import Route
from honor_tui.kit.look import Look
from honor_tui.kit.palette import ACCENT, BAD, GREEN, PLAIN, QUIET, Ink
from honor_tui.kit.surface import Surface

_TUFTS = ("\\|/", ",,", '"', "\\/", ".,")


def paint_trail(route: Route, look: Look) -> Surface:
    surface = Surface(*route.size)
    _tufts(surface, route)
    stops = [_middle(space) for space in route.spaces]
    for stop, following in pairwise(stops):
        line = Region.from_union([Region(*stop, 1, 1), Region(*following, 1, 1)])
        surface.fill(line, "─" if stop.y == following.y else "│", QUIET)
    numbered = route.numbered
    for number, (x, y) in enumerate(stops):
        if number == route.track.finish:
            surface.put(x, y, "★", ACCENT)
        elif route.track.obstacle_at(number):
            label = f"{number}!" if route.spaces[number].width > 2 else "!"
            surface.put(x - (len(label) - 1) // 2, y, label, BAD)
        elif number in numbered:
            surface.put(x, y, str(number), PLAIN)
        else:
            surface.put(x, y, "·" if number else "▶", PLAIN)
    for landmark in route.landmarks:
        x, y, size, rows = landmark.picture
        # A drawing may be smaller than its place, and the road should run up to it.
        drawn = size if look.pixels else min(size, 14)
        surface.fill(Region(x + (size - drawn) // 2, y, drawn, rows))
        paint_portrait(surface, x, y, landmark.card, size, look)
    return surface


def _middle(space: Region) -> Offset:
    return Offset(space.x + (space.width - 1) // 2, space.y + space.height // 2)


def _tufts(surface: Surface, route: Route) -> None:
    taken = [a.union(b) for a, b in pairwise(route.spaces)]
    taken += (part for mark in route.landmarks for part in (mark.picture, mark.sign))
    chance = Stream("trail")
    for _ in range(route.size.area // 50):
        tuft = chance.choice(_TUFTS)
        x, y = chance.below(surface.width), chance.below(surface.height)
        plot = Region(x - 2, y, len(tuft) + 4, 1)
        if not any(plot.intersection(part).area for part in taken):
            surface.put(x, y, tuft, Ink(GREEN))
            taken.append(plot)
