"""Reads QR codes from a picture of a terminal, as a phone's camera would."""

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
