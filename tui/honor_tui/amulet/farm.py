"""The farm in full colour: sky, fields, the track and whoever stands in the way."""

from collections.abc import Iterator
from functools import cache
from itertools import pairwise, product
from math import sin
from typing import NamedTuple

from textual.geometry import Region

from honor_core.chance import Stream
from honor_tui.amulet import sprites
from honor_tui.amulet.layout import LARGE, SMALL
from honor_tui.amulet.route import Route
from honor_tui.amulet.sprites import PAINTS, Sprite, doubled, portrait
from honor_tui.kit.look import Depth, Look
from honor_tui.kit.palette import Colour, Ink
from honor_tui.kit.pixmap import Pixmap
from honor_tui.kit.surface import Surface


class _Ground(NamedTuple):
    """Dusk on a dark terminal, and noon on a light one."""

    grass: Colour = Colour("#2b5f35", "#a5d178")
    tuft: Colour = Colour("#387443", "#8fc265")
    hill: Colour = Colour("#1f4a38", "#7fb877")
    verge: Colour = Colour("#4a3524", "#b99a62")
    stone: Colour = Colour("#93704a", "#f6e8c2")
    other_stone: Colour = Colour("#78573a", "#e4cd98")
    number: Colour = Colour("#dcc39b", "#85672f")
    zenith: Colour = Colour("#1b1f4a", "#8ccbf2")
    glow: Colour = Colour("#b5587a", "#e3f3fb")


_TRUE = _Ground()
# The nearest of 256 colours to a muted green or brown is a grey, so these are picked from them.
_OF_256 = _TRUE._replace(
    grass=Colour("#005f00", "#afd787"),
    tuft=Colour("#008700", "#87d75f"),
    hill=Colour("#005f5f", "#87af5f"),
    stone=Colour("#af875f", "#ffffd7"),
    other_stone=Colour("#875f00", "#ffd7af"),
    number=Colour("#d7d7af", "#af875f"),
)
_RED = Colour("#c22f2b", "#f0786a")
_START = Colour("#3d5a8c", "#cfe2f7")
_FLAGS = (Colour("#23222b", "#b9b5ad"), Colour("#77757f", "#ffffff"))

_LARGE_PLANTS = (sprites.TREE, sprites.POND, sprites.ROSES, sprites.STACK, sprites.PINE)
_ROWS = (sprites.WHEAT, sprites.FENCE, sprites.CABBAGES)
_FLOWERS = (sprites.DAISY, sprites.TOADSTOOL, sprites.POPPY, sprites.PUMPKIN)


def paint_farm(route: Route, look: Look) -> Surface:
    ground = _TRUE if look.depth is Depth.TRUE else _OF_256
    picture = Pixmap(route.size.width, 2 * route.size.height)
    picture.block(0, 0, picture.width, picture.height, ground.grass)
    chance = Stream("farm")
    for _ in range(picture.width * picture.height // (90 if route.scale is SMALL else 45)):
        x, y = chance.below(picture.width), chance.below(picture.height)
        picture.block(x, y, 1 + chance.below(2), 1, ground.tuft)
    if route.horizon:
        _sky(picture, 2 * route.horizon, ground, look.light, chance)
    _road(picture, route, ground)
    _plant(picture, route, chance)
    for landmark in route.landmarks:
        x, y, size, _ = _in_pixels(landmark.picture)
        picture.sprite(x, y, portrait(landmark.card, size), PAINTS)
    surface = Surface(*route.size)
    picture.paint(surface, 0, 0)
    # A solid cell becomes background, so that text and pieces can go on top of it.
    background = cache(lambda colour: (" ", Ink(bg=colour)))
    for row in surface.rows:
        row[:] = (background(cell[1].fg) if cell[0] == "█" else cell for cell in row)
    _mark(surface, route, ground)
    return surface


def _in_pixels(cells: Region) -> Region:
    return Region(cells.x, 2 * cells.y, cells.width, 2 * cells.height)


def _pixels_in(region: Region) -> Iterator[tuple[int, int]]:
    return product(region.column_range, region.line_range)


def _sky(picture: Pixmap, height: int, ground: _Ground, day: bool, chance: Stream) -> None:
    for y in range(height):
        shade = ground.zenith.towards(ground.glow, (y / height) ** 2)
        picture.block(0, y, picture.width, 1, shade)
    for x in range(3, picture.width, 31 if day else 9):
        x, y = x + chance.below(7), chance.below(max(1, height // 2 - day))
        if day:
            picture.sprite(x, y, sprites.CLOUD, PAINTS)
        else:
            picture.block(x, y, 1, 1, ground.zenith.towards(PAINTS["c"], chance.choice((0.3, 0.7))))
    picture.sprite(
        picture.width * 11 // 20,
        max(0, height // 4 - 1),
        sprites.SUN if day else sprites.MOON,
        PAINTS,
    )
    for x in range(picture.width):
        rise = round(height * (0.2 + 0.12 * sin(x / 11) + 0.08 * sin(x / 4.7)))
        picture.block(x, height - rise, 1, rise, ground.hill)
    picture.sprite(picture.width // 12, height - len(sprites.FARMSTEAD), sprites.FARMSTEAD, PAINTS)


def _road(picture: Pixmap, route: Route, ground: _Ground) -> None:
    spaces = [_in_pixels(space) for space in route.spaces]
    verge = int(route.scale is not SMALL)
    beds = list(spaces)
    for landmark in route.landmarks[:-1]:
        # The road runs on under each obstacle's picture.
        number = route.track.space_of(landmark.card)
        beds.append(spaces[number].union(spaces[number + 1]))
    for x, y, width, height in beds:
        picture.block(x - verge, y, width + 2 * verge, height, ground.verge)
        picture.block(x, y - verge, width, height + 2 * verge, ground.verge)
    for number, space in enumerate(spaces):
        if number == route.track.finish:
            for x in space.column_range:
                for y in space.line_range:
                    picture.block(x, y, 1, 1, _FLAGS[((x - space.x) // 2 + y // 2) % 2])
            continue
        stone = ground.stone if number % 2 else ground.other_stone
        colour = _RED if route.track.obstacle_at(number) else stone if number else _START
        picture.block(*space, colour)


def _plant(picture: Pixmap, route: Route, chance: Stream) -> None:
    """Scatter trees, crops and flowers over whatever ground is free, the largest first."""
    clearance = (0, 1, 0, 1) if route.scale is SMALL else (1, 2, 1, 2)
    taken: set[tuple[int, int]] = set()
    for part in (
        *(a.union(b) for a, b in pairwise(route.spaces)),
        *(landmark.picture for landmark in route.landmarks),
        *(landmark.sign for landmark in route.landmarks),
        Region(0, route.spaces[0].y - 1, route.spaces[0].x + 7, 1),
    ):
        taken.update(_pixels_in(_in_pixels(part).grow(clearance)))
    field = Region(0, 2 * route.horizon, picture.width, picture.height - 2 * route.horizon)
    plants: list[Sprite] = [*_LARGE_PLANTS, *_ROWS, *_FLOWERS, *_FLOWERS[::2]]
    plants *= max(1, field.area // 3000)
    if route.scale is LARGE:
        plants += [doubled(sprites.POND), doubled(sprites.WHEAT)]
    for plant in sorted(plants, key=len, reverse=True):
        width, height = len(plant[0]), len(plant)
        for _ in range(60):
            x, y = chance.below(field.width), field.y + chance.below(field.height)
            fits = x + width <= field.width and y + height <= picture.height
            if fits and taken.isdisjoint(product(range(x, x + width), range(y, y + height))):
                picture.sprite(x, y, plant, PAINTS)
                taken.update(_pixels_in(Region(x, y, width, height).grow((1, 3, 1, 3))))
                break


def _mark(surface: Surface, route: Route, ground: _Ground) -> None:
    for number in route.numbered:
        stone = surface.window(route.spaces[number])
        red = route.track.obstacle_at(number)
        ink = Ink(PAINTS["w"], bold=True) if red else Ink(ground.number)
        stone.centre(stone.height // 2, str(number), ink)
