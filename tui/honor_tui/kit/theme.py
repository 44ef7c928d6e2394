"""Makes Textual's own widgets match the painted ones: a theme, and filters for their lines."""

from collections.abc import Iterable
from functools import lru_cache

from rich.color import Color as RichColor
from rich.color import ColorType
from rich.segment import Segment
from rich.style import Style
from textual.color import Color
from textual.filter import LineFilter
from textual.strip import Strip

from honor_tui.kit.glyphs import to_ascii
from honor_tui.kit.lines import Span, glyphs
from honor_tui.kit.look import Look
from honor_tui.kit.palette import (
    BLUE,
    FAINT,
    FRAME,
    GOLD,
    GREEN,
    MUTED,
    PANEL,
    PAPER,
    RAISED,
    RED,
    TEXT,
    Colour,
    Ink,
)

_ROLES = {
    "foreground": TEXT,
    "background": PAPER,
    "surface": PANEL,
    "panel": RAISED,
    "primary": BLUE,
    "accent": GOLD,
    "success": GREEN,
    "warning": GOLD,
    "error": RED,
    "text-muted": MUTED,
    "text-disabled": FAINT,
    "border": GOLD,
    "border-blurred": FAINT,
}
THEME = {name: colour.dark for name, colour in _ROLES.items()}
"""CSS variables. They hold the dark colours, which `LookFilter` turns into the terminal's."""

_PALETTE = {colour.dark: colour for colour in _ROLES.values()}
_FADE = 0.65


def strip_of(spans: Iterable[Span], look: Look) -> Strip:
    """A line for a stock widget. Its text is never read as markup, and has no control codes."""
    cells = [(glyphs(text), ink) for text, ink in spans]
    segments = [Segment("".join(text), look.style(ink)) for text, ink in cells if text]
    return Strip(segments, sum(len(text) for text, _ in cells))


class LookFilter(LineFilter):
    """Gives a line the look's colours, and ASCII stand-ins if it wants them."""

    def __init__(self, look: Look) -> None:
        super().__init__()
        self.look = look

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        look = self.look
        return [
            Segment(
                "".join(map(to_ascii, glyphs(text))) if look.ascii else text,
                (style or Style.null()) + _colours(style, look),
            )
            for text, style, _ in segments
        ]


class FadeFilter(LineFilter):
    """Fades a line towards the background, as under a dialog."""

    def __init__(self, look: Look) -> None:
        super().__init__()
        self.look = look

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(text, _faded(style, self.look)) for text, style, _ in segments]


@lru_cache(maxsize=1024)
def _colours(style: Style | None, look: Look) -> Style:
    def adapt(colour: RichColor | None, default: Colour) -> RichColor | None:
        if colour and look.colour and colour.type in (ColorType.STANDARD, ColorType.EIGHT_BIT):
            return colour
        return look.style(Ink(_as_colour(colour, default))).color

    style = style or Style.null()
    return Style.from_color(adapt(style.color, TEXT), adapt(style.bgcolor, PAPER))


@lru_cache(maxsize=2048)
def _faded(style: Style | None, look: Look) -> Style:
    if not look.shades:
        return look.style(FRAME)
    style = style or Style.null()
    fg, bg = _as_colour(style.color, TEXT), _as_colour(style.bgcolor, PAPER)
    return look.style(Ink(fg.towards(PAPER, _FADE), bg.towards(PAPER, _FADE)))


def _as_colour(colour: RichColor | None, default: Colour) -> Colour:
    if colour is None or colour.is_default:
        return default
    code = colour.get_truecolor().hex
    return _PALETTE.get(code) or Colour(code, code)
