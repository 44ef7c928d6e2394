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
    "c": paint_of("#b0925a", 3),
    "t": paint_of("#2f9e5b", 2),
}
_DUSK = ("#232a5c", "#34326e", "#55397c", "#86467c", "#c05f6c")
_GRASS, _TRACK = paint_of("#2c6b45", 2), paint_of("#a67c4e", 3)
_DESK = paint_of("#1f5c52", 6)

_AMULET = (
    ".c...c.",
    "..c.c..",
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
    picture.sprite(middle - 10, 4, _MOUSE, _COLOURS)
    picture.sprite(middle + 2, 0, _AMULET, _COLOURS)


def _crossover(picture: Pixmap) -> None:
    left = picture.width // 2 - 8
    picture.block(0, 0, picture.width, picture.height, _DESK)
    picture.block(left, 1, 13, 10, _COLOURS["w"])
    picture.sprite(left + 1, 2, _HOUSE, _COLOURS)
    picture.sprite(left + 9, 3, _PENCIL, _COLOURS)


def _pendant(picture: Pixmap, x: float, y: float, size: float) -> None:
    c = _COLOURS
    picture.oval(x, y, size, size, c["o"])
    picture.oval(x - 0.3, y - 0.3, size - 0.4, size - 0.4, c["g"])
    picture.oval(x, y, size * 0.68, size * 0.68, c["R"])
    picture.oval(x - 0.4, y - 0.4, size * 0.54, size * 0.54, c["r"])
    picture.oval(x - size / 4, y - size / 4, 0.9, 0.9, c["w"])


def _race_poster(picture: Pixmap) -> None:
    c, width = _COLOURS, picture.width
    top, bottom = paint_of(_DUSK[0], 4), paint_of(_DUSK[-1], 4)
    for y in range(0, 20, 2):
        picture.block(0, y, width, 2, top.towards(bottom, (y / 18) ** 1.6))
    for star in ((2, 2), (8, 4), (14, 1), (17, 6), (34, 13)):
        picture.line([star, star], c["w"])
    picture.oval(6, 24, 20, 7, _GRASS)
    picture.oval(32, 25, 18, 7, _GRASS)
    picture.polygon([(0, 21), (width, 20), (width, 22), (0, 24)], _TRACK)
    x = width - 9
    picture.line([(x - 5, -1), (x - 1, 4)], c["c"])
    picture.line([(x + 4, -1), (x, 4)], c["c"])
    _pendant(picture, x, 9, 5.5)
    picture.line([(6, 19), (3, 19), (1, 17), (1, 14), (2, 13)], c["p"])
    picture.oval(11, 17.5, 3.2, 4, c["m"])
    picture.block(8, 21, 3, 1, c["p"])
    picture.block(12, 21, 3, 1, c["p"])
    picture.polygon([(10, 12), (13.5, 14), (10, 20), (4, 18.5), (7, 16)], c["r"])
    picture.polygon([(9, 16), (10, 20), (6, 19)], c["R"])
    picture.oval(13, 11.5, 3, 2.6, c["m"])
    picture.polygon([(14, 9.3), (19, 11.5), (14, 14)], c["m"])
    picture.oval(10, 8, 2.6, 2.6, c["m"])
    picture.oval(10, 8, 1.5, 1.5, c["p"])
    picture.block(14, 10, 1, 1, c["k"])
    picture.block(18, 11, 1, 1, c["p"])
    picture.line([(13, 16), (16, 15)], c["m"])


def _crossover_poster(picture: Pixmap) -> None:
    c, width = _COLOURS, picture.width
    picture.block(0, 0, width, picture.height, _DESK)
    picture.block(3, 3, 26, 20, _DESK.towards(c["k"], 0.4))
    picture.block(2, 2, 26, 20, c["w"])
    picture.oval(23, 6.5, 2.4, 2.4, c["g"])
    picture.line([(7, 12), (7, 18)], c["k"])
    picture.line([(17, 12), (17, 18)], c["k"])
    picture.polygon([(12.5, 4), (20, 12), (5, 12)], c["r"])
    picture.block(9, 15, 3, 4, c["b"])
    picture.block(14, 14, 2, 2, c["g"])
    picture.line([(4, 19), (22, 19)], c["t"])
    picture.polygon([(24, 15), (32, 5), (35, 7.5), (27, 17.5)], c["g"])
    picture.polygon([(26, 16.5), (34, 6.5), (35, 7.5), (27, 17.5)], c["o"])
    picture.polygon([(32, 5), (33.6, 3), (36.6, 5.5), (35, 7.5)], c["p"])
    picture.polygon([(24, 15), (27, 17.5), (22.5, 19.8)], c["m"])
    picture.line([(23, 18), (23, 18)], c["k"])
    _pendant(picture, width - 4, 19.5, 3)


TILES = (
    Tile(
        "amulet",
        "Amulet",
        "Race past six perils. Keep an Amulet to win.",
        GOLD,
        _race,
        _race_poster,
        (
            r"  .    *      \   /  ",
            r"              .\_/.  ",
            r"     ()_     ( (*) ) ",
            r"  __/ o >     '---'  ",
            r"~(____)              ",
            r"-o--o--o--[!]--o--o->",
        ),
        players="1-4",
    ),
    Tile(
        "amulet",
        "Amulet + Pictionary",
        "The race, and you may guess your way past.",
        GREEN,
        _crossover,
        _crossover_poster,
        (
            r".-------------.   /\ ",
            r"|    /\    \|/|  / / ",
            r"|   /__\   -O-| / /  ",
            r"|   |[]|      |/_/   ",
            r"| __|__|____..|'     ",
            r"'-------------'  (*) ",
        ),
        {"sketch": "on"},
        players="1-4",
    ),
)
