"""Amulet and its crossover, as the home screen shows them."""

from honor_tui.kit.palette import GOLD, GREEN
from honor_tui.kit.pixmap import Pixmap, paint_of
from honor_tui.kit.tile import Tile

_COLOURS = {
    "g": paint_of("#ffc857", 11),
    "o": paint_of("#c98a1e", 3),
    "r": paint_of("#e0302f", 9),
    "R": paint_of("#8f1626", 1),
    "w": paint_of("#fff6e0", 15),
    "m": paint_of("#c9a27e", 7),
    "p": paint_of("#f2a0a8", 13),
    "k": paint_of("#20202a", 0),
    "b": paint_of("#3c8ad8", 12),
    "t": paint_of("#2f9e5b", 2),
}
_DUSK = ("#232a5c", "#34326e", "#55397c", "#86467c", "#c05f6c")
_GRASS, _TRACK = paint_of("#2c6b45", 2), paint_of("#a67c4e", 3)
_DESK = paint_of("#1f5c52", 6)

_AMULET = (
    "o.....o",
    ".o...o.",
    "..ggg..",
    ".grrrg.",
    "grwrrRg",
    "grrrrRg",
    ".grRRo.",
    "..goo..",
)
_MOUSE = (
    "....mm....",
    "....pmmm..",
    ".....mkmmp",
    "...rrrmm..",
    "p.rrrrm...",
    ".pRrrmm...",
    "...m..m...",
)
_HOUSE = (
    "....r....gg",
    "...rrr...gg",
    "..rrrrr....",
    ".rrrrrrr...",
    "..k...k....",
    "..k.b.k....",
    "..k.b.k....",
    "ttttttttttt",
)
_PENCIL = (
    "......pp",
    ".....ggp",
    "....ggo.",
    "...ggo..",
    "..ggo...",
    ".mmo....",
    ".km.....",
)


def _race(picture: Pixmap) -> None:
    width, middle = picture.width, picture.width // 2
    for band, rgb in enumerate(_DUSK):
        picture.block(0, 2 * band, width, 2, paint_of(rgb, 4))
    for x, y in ((1, 1), (middle - 3, 0), (width - 1, 4)):
        picture.block(x, y, 1, 1, _COLOURS["w"])
    picture.block(0, 9, width, 3, _GRASS)
    picture.block(0, 10, width, 1, _TRACK)
    picture.sprite(middle - 9 - (width > 20), 4, _MOUSE, _COLOURS)
    picture.sprite(middle + 1 + (width > 18), 0, _AMULET, _COLOURS)


def _easel(picture: Pixmap) -> None:
    left = picture.width // 2 - 8
    picture.block(0, 0, picture.width, picture.height, _DESK)
    picture.block(left, 1, 13, 10, _COLOURS["w"])
    picture.sprite(left + 1, 2, _HOUSE, _COLOURS)
    picture.sprite(left + 9, 3, _PENCIL, _COLOURS)


TILES = (
    Tile(
        "amulet",
        "Amulet",
        "Race past six perils. Keep an Amulet to win.",
        GOLD,
        _race,
        (
            r"  .    *      \   /  ",
            r"              .\_/.  ",
            r"     ()_     ( (*) ) ",
            r"  __/ o >     '---'  ",
            r"~(____)              ",
            r"-o--o--o--[!]--o--o->",
        ),
    ),
    Tile(
        "amulet",
        "Amulet + Pictionary",
        "The race, and you may guess your way past.",
        GREEN,
        _easel,
        (
            r".-------------.   /\ ",
            r"|    /\    \|/|  / / ",
            r"|   /__\   -O-| / /  ",
            r"|   |[]|      |/_/   ",
            r"| __|__|____..|'     ",
            r"'-------------'  (*) ",
        ),
        {"sketch": "on"},
    ),
)
