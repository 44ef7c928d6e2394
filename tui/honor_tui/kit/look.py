"""What this terminal can show, and the user's display settings."""

from enum import StrEnum
from functools import lru_cache

from rich.color import Color
from rich.style import Style

from honor_core.frozen import frozen
from honor_tui.kit.palette import PAPER, TEXT, Colour, Ink

__all__ = ["Depth", "Look"]

_CUBE = (0, 95, 135, 175, 215, 255)


class Depth(StrEnum):
    TRUE = "true"
    EXTENDED = "256"
    BASIC = "16"
    NONE = "none"


@frozen
class Look:
    """Colours and glyphs are adapted to it on output. Consult it only to draw something else."""

    depth: Depth = Depth.TRUE
    light: bool = False
    ascii: bool = False
    motion: bool = True
    speed: float = 1.0
    """Animations and bots run this many times faster."""
    touch: bool = False
    """There may be no keyboard, so a board's painter names no key in its picture or its text."""

    @property
    def colour(self) -> bool:
        """False under NO_COLOR: only glyphs, bold, underline and reverse tell things apart."""
        return self.depth is not Depth.NONE

    @property
    def shades(self) -> bool:
        """Faint backgrounds and blends can be seen."""
        return self.depth in (Depth.TRUE, Depth.EXTENDED)

    @property
    def pixels(self) -> bool:
        """Half-block pictures in colour can be shown."""
        return self.colour and not self.ascii

    def style(self, ink: Ink) -> Style:
        return _style(ink, self.depth, self.light)


@lru_cache(maxsize=4096)
def _style(ink: Ink, depth: Depth, light: bool) -> Style:
    return Style(
        color=_colour(ink.fg or TEXT, depth, light),
        bgcolor=_colour(ink.bg or PAPER, depth, light),
        bold=ink.bold or None,
        reverse=ink.reverse or None,
        underline=ink.underline or None,
        italic=ink.italic or None,
    )


def _colour(colour: Colour, depth: Depth, light: bool) -> Color:
    if depth is Depth.NONE:
        return Color.default()
    if depth is Depth.BASIC:
        number = colour.ansi_light if light and colour.ansi_light is not None else colour.ansi
        return Color.default() if number is None else Color.from_ansi(number)
    rgb = bytes.fromhex((colour.light if light else colour.dark)[1:])
    return Color.from_rgb(*rgb) if depth is Depth.TRUE else Color.from_ansi(_nearest_of_256(rgb))


def _nearest_of_256(rgb: bytes) -> int:
    # Rich's own conversion turns dark, slightly tinted greys into black or navy.
    red, green, blue = (min(range(6), key=lambda i: abs(_CUBE[i] - part)) for part in rgb)
    grey = min(23, max(0, round((sum(rgb) / 3 - 8) / 10)))
    candidates = {
        16 + 36 * red + 6 * green + blue: (_CUBE[red], _CUBE[green], _CUBE[blue]),
        232 + grey: (8 + 10 * grey,) * 3,
    }
    return min(
        candidates, key=lambda n: sum((a - b) ** 2 for a, b in zip(candidates[n], rgb, strict=True))
    )
