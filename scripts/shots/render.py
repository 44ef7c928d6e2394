"""Turns a terminal's screen into a picture.

tmux capture-pane -e -N -p | python -m scripts.shots.render out.png [--light]
"""

import argparse
import sys
from pathlib import Path

from PIL import Image
from rich.cells import cell_len
from rich.color import Color

from scripts.shots.cells import Cell, Colour, Grid, Rgb, read_grid
from scripts.shots.glyphs import HEIGHT, WIDTH, mask

# The Tango palette, which GNOME Terminal and Windows Terminal both ship.
_SIXTEEN = (
    "2e3436 cc0000 4e9a06 c4a000 3465a4 75507b 06989a d3d7cf "
    "555753 ef2929 8ae234 fce94f 729fcf ad7fa8 34e2e2 eeeeec"
)
_DARK, _PALE, _WHITE = (22, 22, 26), (216, 216, 216), (255, 255, 255)


def picture(grid: Grid, *, light: bool = False) -> Image.Image:
    """`light` is the terminal's own background, which shows wherever no colour is set."""
    image = Image.new("RGB", (len(grid[0]) * WIDTH, len(grid) * HEIGHT))
    for y, row in enumerate(grid):
        for x, cell in enumerate(row):
            if cell.text:
                _paint(image, cell, x * WIDTH, y * HEIGHT, light)
    return image


def _rgb(colour: Colour, default: Rgb) -> Rgb:
    if not isinstance(colour, int):
        return colour or default
    if colour < 16:
        red, green, blue = bytes.fromhex(_SIXTEEN.split()[colour])
        return red, green, blue
    return Color.from_ansi(colour).get_truecolor()


def _paint(image: Image.Image, cell: Cell, x: int, y: int, light: bool) -> None:
    ink = _rgb(cell.ink, _DARK if light else _PALE)
    paper = _rgb(cell.paper, _WHITE if light else _DARK)
    if cell.reverse:
        ink, paper = paper, ink
    if cell.dim:
        red, green, blue = ((3 * a + 2 * b) // 5 for a, b in zip(ink, paper, strict=True))
        ink = red, green, blue
    columns = cell_len(cell.text[0])
    right = x + columns * WIDTH
    image.paste(paper, (x, y, right, y + HEIGHT))
    if cell.text != " ":
        image.paste(ink, (x, y), mask(cell.text, columns, cell.bold, cell.italic))
    for ruled, row in ((cell.underline, HEIGHT - 3), (cell.strike, HEIGHT // 2)):
        if ruled:
            image.paste(ink, (x, y + row, right, y + row + 1))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("png", type=Path)
    parser.add_argument("--light", action="store_true", help="a terminal with a white background")
    arguments = parser.parse_args()
    text = sys.stdin.buffer.read().decode(errors="replace")
    picture(read_grid(text, width=1), light=arguments.light).save(arguments.png)


if __name__ == "__main__":
    main()
