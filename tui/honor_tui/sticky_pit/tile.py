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
    picture.sprite(middle - 9 - (width > 20) * 2, 3, _BUS, _COLOURS)
    picture.sprite(middle + 1 + (width > 20) * 2, 4, _PAWN_IN_GOO, _COLOURS)


TILES = (
    Tile(
        "sticky-pit",
        "Sticky Pit",
        "Dodge the traffic, or guess your way out.",
        VIOLET,
        _street,
        (
            r" ___________          ",
            r"|[_][_][_]|_\    \o/  ",
            r"|  B U S     |    |   ",
            r"'-(o)----(o)-' .~~~~~.",
            r"               '~o~.~'",
            r"== == == == == == == =",
        ),
    ),
)
