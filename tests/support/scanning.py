"""Reads QR codes from a picture of a terminal, as a phone's camera would."""

import re

import zxingcpp
from rich.style import Style

from scripts.shots.cells import read_grid
from scripts.shots.render import picture


def scan(screen, *, light=False):
    """`screen` is text with colour codes. A code in the wrong polarity is not read."""
    image = picture(read_grid(screen), light=light)
    return [code.text for code in zxingcpp.read_barcodes(image, try_invert=False)]


def screen_of(person):
    rows = (((part.style or Style()).render(part.text) for part in row) for row in person.strips)
    return "\n".join(map("".join, rows))


def screen_in(window):
    """The same, for a `harness.window.Window` with true colour."""

    def colour(name):
        return f"#{name}" if re.fullmatch("[0-9a-f]{6}", name) else None

    def shown(cell):
        return Style(color=colour(cell.fg), bgcolor=colour(cell.bg)).render(cell.data)

    return "\n".join("".join(map(shown, row)) for row in window.cells)
