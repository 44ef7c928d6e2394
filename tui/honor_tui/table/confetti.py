"""A cup, and confetti that falls for a moment and then lies still."""

from honor_core.chance import Stream
from honor_tui.kit.look import Look
from honor_tui.kit.motion import ease_out
from honor_tui.kit.palette import GOLD, PIECES, RED, Colour, Ink
from honor_tui.kit.pixmap import Pixmap
from honor_tui.kit.surface import Surface

CONFETTI_SECONDS = 2.0

_CUP = (
    "...............",
    "ggggwgggggooooo",
    "g..gwgggggoo..o",
    "g..gwgpppgoo..o",
    ".ggggggpggoooo.",
    "....ggggggo....",
    "......ggo......",
    ".......g.......",
    ".....ggggo.....",
    "....bbbbbbb....",
)
_METAL = {
    "g": Colour("#ffc857", "#e0a21b", 11, 3),
    "o": Colour("#c98a1e", "#b07400", 3),
    "w": Colour("#fff6e0", "#ffeaa8", 15),
    "b": Colour("#8a5a33", "#6e4524", 1),
}
_LINE_CUP = (
    r" .-=======-. ",
    r"(|    *    |)",
    r"  \       /  ",
    r"   '-. .-'   ",
    r"   __|_|__   ",
)
_INKS = (*(piece.ink for piece in PIECES), Ink(GOLD), Ink(RED))


def paint_trophy(surface: Surface, look: Look, colour: Colour) -> None:
    if not look.pixels:
        x, y, _, _ = surface.middle(len(_LINE_CUP[0]), len(_LINE_CUP))
        surface.art(x, y, _LINE_CUP, Ink(GOLD, bold=True))
        return
    scale = 2 * surface.height // len(_CUP)
    cup = Pixmap(len(_CUP[0]) * scale, len(_CUP) * scale, scale)
    cup.sprite(0, 0, _CUP, {**_METAL, "p": colour})
    cup.paint(surface, (surface.width - cup.width * scale) // 2, 0)


def paint_confetti(surface: Surface, seconds: float) -> None:
    """It bursts from the cup, at the middle of the bottom edge."""
    chance = Stream("confetti")
    flown = ease_out(min(1.0, seconds / CONFETTI_SECONDS))
    for _ in range(min(160, surface.width * surface.height // 16)):
        x, y = chance.uniform(0, surface.width), chance.uniform(0, surface.height)
        glyph, ink = chance.choice("▪•*✦▴~"), chance.choice(_INKS)
        from_x, from_y = surface.width / 2, surface.height * 0.7
        x, y = from_x + (x - from_x) * flown, from_y + (y - from_y) * flown
        surface.put(int(x), int(y), glyph, ink)
