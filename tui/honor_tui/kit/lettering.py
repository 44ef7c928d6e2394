"""Large capitals, for the title and the winner's name."""

from honor_tui.kit.look import Look
from honor_tui.kit.palette import PAPER, Colour, Ink
from honor_tui.kit.pixmap import Pixmap
from honor_tui.kit.surface import Surface

_SHEETS = {
    "ABCDEFGHIJKLMN": """
        .##. ###. .### ###. #### #### .### #..# ### ...# #..# #... #...# #...#
        #..# #..# #... #..# #... #... #... #..# .#. ...# #..# #... ##.## ##..#
        #..# #..# #... #..# #... #... #... #..# .#. ...# #.#. #... #.#.# ##..#
        #### ###. #... #..# ###. ###. #.## #### .#. ...# ##.. #... #.#.# #.#.#
        #..# #..# #... #..# #... #... #..# #..# .#. ...# #.#. #... #...# #..##
        #..# #..# #... #..# #... #... #..# #..# .#. #..# #..# #... #...# #..##
        #..# ###. .### ###. #### #... .### #..# ### .##. #..# #### #...# #...#
    """,
    "OPQRSTUVWXYZ! ": """
        .##. ###. .##. ###. .### ##### #..# #...# #...# #...# #...# #### # .
        #..# #..# #..# #..# #... ..#.. #..# #...# #...# #...# #...# ...# # .
        #..# #..# #..# #..# #... ..#.. #..# #...# #...# .#.#. .#.#. ..#. # .
        #..# ###. #..# ###. .##. ..#.. #..# #...# #.#.# ..#.. ..#.. .##. # .
        #..# #... #..# #.#. ...# ..#.. #..# .#.#. #.#.# .#.#. ..#.. .#.. # .
        #..# #... #.#. #..# ...# ..#.. #..# .#.#. ##.## #...# ..#.. #... . .
        .##. #... .#.# #..# ###. ..#.. .##. ..#.. #...# #...# ..#.. #### # .
    """,
    "0123456789": """
        .##. .#. .##. ###. #..# #### .##. #### .##. .##.
        #..# ##. #..# ...# #..# #... #... ...# #..# #..#
        #.## .#. ...# ...# #..# ###. #... ...# #..# #..#
        ##.# .#. ..#. .##. #### ...# ###. ..#. .##. .###
        #..# .#. .#.. ...# ...# ...# #..# .#.. #..# ...#
        #..# .#. #... ...# ...# ...# #..# .#.. #..# ...#
        .##. ### #### ###. ...# ###. .##. .#.. .##. .##.
    """,
}
_FONT = {
    letter: shape
    for letters, sheet in _SHEETS.items()
    for letter, shape in zip(
        letters, zip(*map(str.split, sheet.strip().splitlines()), strict=True), strict=True
    )
}
_HEIGHT = 7
# Whole cells are twice as tall as half blocks, so ASCII leaves out two of the seven rows.
_ASCII_ROWS = (0, 1, 3, 5, 6)


def _rows(text: str, scale: int) -> list[str]:
    gap = "." * max(1, scale - 1)
    return [
        gap.join("".join(dot * scale for dot in _FONT[letter][y]) for letter in text)
        for y in range(_HEIGHT)
    ]


def fitting_scale(text: str, width: int, height: int) -> int:
    """The largest scale at which the text fits in so many cells. 0 if it can't be lettered."""
    if not set(text) <= _FONT.keys():
        return 0
    fits = (
        scale
        for scale in (3, 2, 1)
        if len(_rows(text, scale)[0]) + 2 <= width and lettering_height(scale) <= height
    )
    return next(fits, 0)


def lettering_height(scale: int) -> int:
    return max(len(_ASCII_ROWS), (_HEIGHT * scale + 2) // 2)


def paint_lettering(
    surface: Surface, y: int, text: str, scale: int, look: Look, top: Colour, bottom: Colour
) -> None:
    """Centred, and shaded from `top` to `bottom`."""
    rows = _rows(text, scale)
    x = (surface.width - len(rows[0])) // 2
    if look.ascii:
        kept = [rows[index] for index in _ASCII_ROWS] if scale == 1 else rows
        surface.art(x, y, [row.replace(".", " ") for row in kept], Ink(top, bold=True))
        return
    # At the smallest scale the letters start on a cell's lower half, to sit in their five rows.
    lift = 2 if scale == 1 else 0
    picture = Pixmap(len(rows[0]) + 1, _HEIGHT * scale + lift + 1)
    shadow = bottom.towards(PAPER, 0.7)
    for offset in (1, 0) if look.shades and scale > 1 else (0,):
        for down in range(_HEIGHT * scale):
            shade = top.towards(bottom, down / (_HEIGHT * scale - 1)) if look.shades else top
            colours = {"#": shadow if offset else shade}
            picture.sprite(offset, down + offset + lift, [rows[down // scale]], colours)
    picture.paint(surface, x, y)
