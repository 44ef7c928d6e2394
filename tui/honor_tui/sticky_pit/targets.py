"""The chosen pawn's targets, each with its key and its band of risk, and the cursor on them.

A digit on a square is always the key that picks it.
"""

from collections.abc import Mapping
from typing import NamedTuple

from honor_core.sticky_pit.board import Square
from honor_tui.kit.lines import Span
from honor_tui.kit.look import Look
from honor_tui.kit.palette import PAPER, QUIET, Colour, Ink
from honor_tui.kit.surface import Surface
from honor_tui.sticky_pit import colours as c
from honor_tui.sticky_pit.layout import Grid, Scale
from honor_tui.sticky_pit.picker import Picker, target_of


class Band(NamedTuple):
    least: float
    """The lowest chance of a hit that it covers."""
    name: str
    sign: str
    """Five cells, with @ for the key."""
    colour: Colour
    text: Colour

    def ink(self, look: Look) -> Ink:
        """With no colour, only the highest band is solid."""
        solid = look.colour or self is BANDS[-1]
        return Ink(self.colour, self.text, bold=True, reverse=solid)


BANDS = (
    Band(0.0, "low", "( @ )", c.LOW_RISK, PAPER),
    Band(0.15, "medium", "! @ !", c.MEDIUM_RISK, c.BLACK),
    Band(0.5, "high", "!!@!!", c.HIGH_RISK, c.WHITE),
)


def band_of(chance: float) -> Band:
    return next(band for band in reversed(BANDS) if chance >= band.least)


def paint_targets(
    surface: Surface, grid: Grid, picker: Picker, chances: Mapping[Square, float], look: Look
) -> None:
    """`chances` has the chance of a hit on each road square."""
    for number, option in enumerate(picker.numbered, 1):
        if (square := target_of(option)) is None:
            continue
        band, (x, y) = band_of(chances.get(square, 0)), grid.middle(square)
        sign, ink = band.sign.replace("@", str(number) if number < 10 else "·"), band.ink(look)
        if grid.scale >= Scale.LARGE and look.pixels:
            sign = f" {sign} "
            surface.put(x - 3, y - 1, "▄" * len(sign), Ink(band.colour))
            surface.put(x - 3, y + 1, "▀" * len(sign), Ink(band.colour))
        left = x - len(sign) // 2
        surface.put(left, y, sign, ink)
        if option == picker.current:
            surface.put(left - 1, y, "▶", Ink(c.CHALK, bold=True))
            surface.put(left + len(sign), y, "◀", Ink(c.CHALK, bold=True))


def paint_risk_key(surface: Surface, look: Look) -> None:
    """One row that says what the bands mean."""
    key: list[Span] = [("Risk", QUIET)]
    for band, mark in zip(BANDS, ("( )", "!", "!!"), strict=True):
        name = band.name if surface.width >= 36 else band.name.replace("medium", "mid")
        pad = " " * (surface.width >= 42)
        key += [
            (" " * (1 + (not look.colour and len(key) > 1)), QUIET),
            (f"{pad}{mark} {name}{pad}", band.ink(look)),
        ]
    surface.centre(0, key)
