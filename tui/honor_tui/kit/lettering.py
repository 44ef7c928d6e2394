"""Large capitals, for the title and the winner's name."""

import re
from collections.abc import Sequence
from functools import lru_cache

from textual.geometry import Region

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
        #.## .#. ...# ...# #..# #... #... ...# #..# #..#
        ##.# .#. ..#. .##. #### ###. ###. ..#. .##. .###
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
_ASCII_DIAGONALS = dict.fromkeys("KVXYZ7", (0, 2, 3, 4, 6))
"""These would fall apart without their third and fifth rows."""


def _width(text: str, scale: int) -> int:
    return sum(len(_FONT[letter][0]) * scale + _gap(scale) for letter in text) - _gap(scale)


def _gap(scale: int) -> int:
    return max(1, scale - 1)


def _enlarged(shape: Sequence[str], scale: int) -> list[str]:
    """Dots that touch only at a corner are joined by a bevel, so that diagonals look smooth."""
    dots = {(x, y) for y, row in enumerate(shape) for x, dot in enumerate(row) if dot == "#"}

    def inked(across: int, down: int) -> bool:
        (x, u), (y, v) = divmod(across, scale), divmod(down, scale)
        return (x, y) in dots or any(
            {(x + dx, y), (x, y + dy)} <= dots
            and (x + dx, y + dy) not in dots
            and (u if dx < 0 else scale - 1 - u) + (v if dy < 0 else scale - 1 - v) < scale - 1
            for dx in (-1, 1)
            for dy in (-1, 1)
        )

    columns = range(len(shape[0]) * scale)
    return ["".join(".#"[inked(x, y)] for x in columns) for y in range(len(shape) * scale)]


@lru_cache(maxsize=8)
def _rows(text: str, scale: int) -> list[str]:
    letters = [_enlarged(_FONT[letter], scale) for letter in text]
    return [("." * _gap(scale)).join(row) for row in zip(*letters, strict=True)]


def _ascii_rows(text: str) -> list[str]:
    letters = [
        [_FONT[letter][row] for row in _ASCII_DIAGONALS.get(letter, _ASCII_ROWS)] for letter in text
    ]
    return [".".join(row) for row in zip(*letters, strict=True)]


def fitting_scale(text: str, width: int, height: int) -> int:
    """The largest scale at which the text fits in so many cells. 0 if it can't be lettered."""
    if not set(text) <= _FONT.keys():
        return 0
    fits = (
        scale
        for scale in (3, 2, 1)
        if _width(text, scale) + 2 <= width and lettering_height(scale) <= height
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
    surface.fill(Region(x - 1, y, len(rows[0]) + 3, lettering_height(scale)))
    if look.ascii:
        for down, row in enumerate(_ascii_rows(text) if scale == 1 else rows[::2], y):
            for run in re.finditer("#+", row):
                surface.put(x + run.start(), down, " " * len(run[0]), Ink(top, PAPER, reverse=True))
        return
    # At the smallest scale the letters start a row down, to sit in their five rows.
    lift = 2 if scale == 1 else 0
    picture = Pixmap(len(rows[0]) + 1, len(rows) + lift + 1)
    shadow = bottom.towards(PAPER, 0.75)
    for offset in (1, 0) if look.shades and scale > 1 else (0,):
        for down, row in enumerate(rows):
            shade = top.towards(bottom, down / (len(rows) - 1)) if look.shades else top
            # A shadow to the side would close a gap of one cell between letters.
            aside = min(offset, _gap(scale) - 1)
            picture.sprite(aside, down + offset + lift, [row], {"#": shadow if offset else shade})
    picture.paint(surface, x, y)
