"""Doodle, as the home screen shows it."""

from honor_tui.kit.palette import BLUE
from honor_tui.kit.pixmap import Pixmap, paint_of
from honor_tui.kit.tile import Tile

_COLOURS = {
    "w": paint_of("#fffdf5", 15),
    "k": paint_of("#22222a", 0),
    "o": paint_of("#f28e1c", 3),
    "p": paint_of("#ee8fc6", 13),
    "b": paint_of("#56b4e9", 14),
    "g": paint_of("#2fd0a0", 10),
    "y": paint_of("#ffc31f", 11),
    "t": paint_of("#e8c9a0", 7),
}
_WALL, _FLOOR = paint_of("#27466e", 4), paint_of("#1c3352", 4)
_WOOD = paint_of("#a8703a", 3)

_CAT = (
    "wwwwwwwwwww",
    "wwowwwwwoww",
    "wwoowwwooww",
    "wwoooooooww",
    "wwokoookoww",
    "wkooopoookw",
    "wwoooooooww",
    "wwwooooowww",
    "wwwwwwwwwww",
)
_QUERY = ("##.", "..#", ".#.", "...", ".#.")
_SHOUT = ("#", "#", "#", ".", "#")
_GUESSER = (".##.", ".##.", "####", "####")
_WONDERING = (".###.", ".###.", "..#..", "#####", "#####", ".###.", ".#.#.", ".#.#.")
_CHEERING = (".###.", ".###.", "#.#.#", "#####", ".###.", ".###.", ".#.#.", "#...#")


def _easel(picture: Pixmap) -> None:
    c, x = _COLOURS, picture.width // 2 - 11
    picture.block(0, 0, picture.width, 12, _WALL)
    picture.block(0, 11, picture.width, 1, _FLOOR)
    picture.sprite(x, 1, _CAT, c)
    picture.sprite(x, 10, ("###########", ".#.......#."), {"#": _WOOD})
    for along, mark, shift, colour in ((13, _QUERY, 0, "b"), (18, _SHOUT, 2, "g")):
        picture.sprite(x + along + shift, 1, mark, {"#": c["y" if shift else "w"]})
        picture.sprite(x + along, 8, _GUESSER, {"#": c[colour]})


def _easel_poster(picture: Pixmap) -> None:
    c, width = _COLOURS, picture.width
    picture.block(0, 0, width, 24, _WALL)
    picture.block(0, 21, width, 3, _FLOOR)
    for x in (4, 15):
        picture.block(x, 18, 1, 6, _WOOD)
    picture.block(9, 0.6, 2, 2, _WOOD)
    picture.block(1, 18, 18, 1, _WOOD)
    picture.block(2, 2, 16, 16, c["w"])
    picture.oval(10, 11.5, 5.6, 4.6, c["o"])
    for side in (-1, 1):
        picture.polygon([(10 + 5.4 * side, 11), (10 + 5 * side, 3.5), (10 + side, 8)], c["o"])
        picture.block(9.5 + 2.5 * side, 9, 1, 2, c["k"])
        for y in (12, 14):
            picture.block(8.5 + 5.5 * side, y, 3, 0.7, c["k"])
    picture.block(9, 12, 2, 1, c["p"])
    pitch = (width - 20) // 3
    for index, colour in enumerate("bgp"):
        middle, right = 20 + pitch * index + 2.5, index == 1
        top = 13 if right else 15
        picture.sprite(int(middle) - 2, top, _CHEERING if right else _WONDERING, {"#": c[colour]})
        mark, ink = (_SHOUT, "y") if right else (_QUERY, "w")
        picture.sprite(int(middle) - (not right), top - 7 - right, mark, {"#": c[ink]})


TILES = (
    Tile(
        "doodle",
        "Doodle",
        "One draws, and up to 23 race to guess.",
        BLUE,
        _easel,
        _easel_poster,
        (
            r".---------.  fox?     ",
            r"|  /\_/\  |      cat! ",
            r"| ( o.o ) |   o   \o/ ",
            r"|  > ^ <  |  /|\   |  ",
            r"'---------'  / \  / \ ",
            r"  /     \             ",
        ),
        one_keyboard=False,
        players="1-24",
    ),
)
