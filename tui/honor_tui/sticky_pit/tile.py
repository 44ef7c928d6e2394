"""Sticky Pit, as the home screen shows it."""

from honor_tui.kit.palette import VIOLET
from honor_tui.kit.pixmap import Pixmap, paint_of
from honor_tui.kit.tile import Tile

_COLOURS = {
    "y": paint_of("#ffc31f", 11),
    "o": paint_of("#d98a12", 3),
    "b": paint_of("#27466e", 4),
    "k": paint_of("#15151c", 0),
    "w": paint_of("#fff6e0", 15),
    "r": paint_of("#e0302f", 9),
    "p": paint_of("#56b4e9", 14),
    "v": paint_of("#9b4fe0", 5),
    "V": paint_of("#cf9bff", 13),
}
_SKY, _ROAD = paint_of("#2f5d94", 4), paint_of("#454a5a", 8)
_TOWN = paint_of("#22416b", 4)
_ROOFS = (3, 1, 2, 0, 3, 1)

_BUS = (
    "yyyyyyyyyy.",
    "ybbybbybbby",
    "ybbybbybbby",
    "yyyyyyyyyyw",
    "roooooooooo",
    ".kk....kk..",
)
_PAWN_IN_GOO = (
    "...pp...",
    "...pp...",
    "p.pppp.p",
    ".pppppp.",
    "V..pp...",
    ".vvppvV.",
    "vvVvvvvv",
    ".vvvvvv.",
)


def _street(picture: Pixmap) -> None:
    width, middle = picture.width, picture.width // 2
    picture.block(0, 0, width, 6, _SKY)
    for index, x in enumerate(range(0, width, 4)):
        picture.block(x, _ROOFS[index % len(_ROOFS)], 3, 6, _TOWN)
    picture.block(0, 6, width, 6, _ROAD)
    for x in range(1, width, 4):
        picture.block(x, 10, 2, 1, _COLOURS["w"])
    picture.sprite(middle - 11, 3, _BUS, _COLOURS)
    picture.sprite(middle + 3, 4, _PAWN_IN_GOO, _COLOURS)


def _street_poster(picture: Pixmap) -> None:
    c, width = _COLOURS, picture.width
    x: float
    y: float
    picture.block(0, 0, width, 13, _SKY)
    for index, x in enumerate(range(0, width, 7)):
        roof = 1 + 2 * _ROOFS[index % len(_ROOFS)]
        picture.block(x, roof, 6, 13, _TOWN)
        for y in range(roof + 1, 12, 3):
            window = (x + 1 + (y + index) % 2 * 3, y)
            picture.line([window, window], c["o"])
    picture.block(0, 13, width, 11, _ROAD)
    for x in range(1, 22, 7):
        picture.block(x, 21, 4, 1, c["w"])
    picture.polygon([(1, 7), (19, 7), (21, 9), (21, 17), (1, 17)], c["y"])
    picture.block(1, 14, 20, 1, c["o"])
    for x in range(2, 19, 4):
        picture.block(x, 9, 3, 3 + (x == 18), c["b"])
    picture.block(20, 15, 1, 1, c["w"])
    picture.block(1, 15, 1, 1, c["r"])
    for x in (5.5, 16.5):
        picture.oval(x, 17.5, 2.4, 2.4, c["k"])
        picture.oval(x, 17.5, 0.9, 0.9, c["w"])
    x = width - 7.5
    picture.oval(x, 20.5, 7, 3.2, c["v"])
    picture.oval(x, 10, 2.5, 2.5, c["p"])
    picture.polygon([(x - 1, 12), (x + 1, 12), (x + 3, 20), (x - 3, 20)], c["p"])
    picture.line([(x - 5.5, 11), (x - 2.5, 14), (x + 1.5, 14), (x + 4.5, 11)], c["p"])
    picture.oval(x - 2, 20, 2, 1.6, c["v"])
    for along, y, size in ((-4.5, 20.5, 1.1), (3.5, 21.5, 1.1), (5, 16.5, 0.8), (-5, 16.5, 0.8)):
        picture.oval(x + along, y, size, size, c["V"])
    picture.block(x - 0.5, 2, 1, 3, c["w"])
    picture.block(x - 0.5, 6, 1, 0.8, c["w"])


TILES = (
    Tile(
        "sticky-pit",
        "Sticky Pit",
        "Dodge the traffic, or guess your way out.",
        VIOLET,
        _street,
        _street_poster,
        (
            r" ___________          ",
            r"|[_][_][_]|_\    \o/  ",
            r"|  B U S     |    |   ",
            r"'-(o)----(o)-' .~~~~~.",
            r"               '~o~.~'",
            r"== == == == == == == =",
        ),
        players="1-4",
    ),
)
