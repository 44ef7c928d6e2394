"""The big moments: a crash, and a win."""

from math import atan2, cos, hypot

from textual.geometry import Offset, Region

from honor_core.chance import Stream
from honor_core.game import Seat
from honor_core.sticky_pit.board import Square
from honor_core.sticky_pit.state import View
from honor_tui.kit.board import Scene
from honor_tui.kit.lines import cut, width_of
from honor_tui.kit.look import Look
from honor_tui.kit.palette import ACCENT, GOLD, PANEL, PIECES, QUIET, Ink
from honor_tui.kit.surface import DOUBLE, Surface
from honor_tui.sticky_pit import colours as c
from honor_tui.sticky_pit.layout import Grid, Scale

_SHOUT = Ink(c.CAR, c.WHITE, bold=True, reverse=True)
_CUP = (
    "gghgggggggsgg",
    "g.hgggggggs.g",
    ".ghgggggggsg.",
    "...hgggggs...",
    ".....ggs.....",
    "......g......",
    "....hgggs....",
    "...sssssss...",
)
_ASCII_CUP = ("  .-=====-.  ", " (|   1   |) ", "   \\_____/   ", "    _|_|_    ")


def paint_blast(surface: Surface, grid: Grid, square: Square, size: float, look: Look) -> None:
    """A star of fire, `size` from 0 to 1."""
    x, y = grid.middle(square)
    radius = round(size * (9 + 2 * grid.scale) / 2) * 2

    def flame(across: float, down: float) -> str:
        reach = radius * (0.78 + 0.22 * cos(9 * atan2(down, across) + 1))
        return "wyyfr."[min(5, int(5 * hypot(across, 1.25 * down) / reach))]

    span = range(-radius, radius + 1)
    if look.pixels:
        rows = ["".join(flame(across, down - 0.5) for across in span) for down in span]
        tones = {"w": c.BUS, "y": c.BUS, "f": c.FIRE, "r": c.CAR}
        surface.pixels(x - radius, y - radius // 2, rows, tones)
    else:
        sparks = str.maketrans("wyfr.", "###* ")
        rows = ["".join(flame(across, down) for across in span) for down in span[::2]]
        surface.art(
            x - radius,
            y - radius // 2,
            [row.translate(sparks) for row in rows],
            Ink(c.FIRE, bold=True),
        )
    surface.put(x - 4, y, " CRASH!! ", _SHOUT)


def paint_wreck(surface: Surface, grid: Grid, square: Square) -> None:
    x, y = grid.middle(square)
    surface.put(x - 2, y, "CRASH", _SHOUT)
    surface.put(x - 2, y + 1, "*°✶°*", Ink(c.FIRE, bold=True))


def paint_splat(surface: Surface, grid: Grid, square: Square) -> None:
    x, y = grid.middle(square)
    surface.put(x - 2, y, "SPLAT", Ink(c.GOO, c.WHITE, bold=True, reverse=True))


def paint_confetti(surface: Surface, progress: float) -> None:
    chance = Stream("confetti")
    for _ in range(min(70, surface.width * surface.height // 20)):
        x, y = chance.below(surface.width), chance.below(surface.height)
        glyph, piece = chance.choice("*•✦▪"), chance.choice(PIECES)
        fall = (1 - progress) * surface.height * chance.uniform(0.8, 1.4)
        surface.put(x, y - round(fall), glyph, piece.ink)


def paint_cup(
    surface: Surface, grid: Grid, scene: Scene[View], winner: Seat, mine: bool, look: Look
) -> None:
    """A banner across the street, which leaves the winning diamond in view."""
    piece, board = scene.piece(winner), grid.region
    headline = "YOU WIN!" if mine else f"{cut(scene.seats[winner].name, 16)} WINS!"
    lines = (
        [(f"{piece.shape} {headline}", piece.ink)],
        [(f"All four across by turn {scene.turn}", QUIET)],
    )
    text, roomy = max(map(width_of, lines)), grid.scale >= Scale.LARGE
    width, height = text + len(_CUP[0]) + 7 + 4 * roomy, 6 + 2 * roomy
    corner = board.offset + Offset((board.width - width) // 2, (board.height - height) // 2)
    surface.fill(Region(*corner, width, height), " ", Ink(bg=PANEL))
    inside = surface.box(Region(*corner, width, height), ink=ACCENT, edges=DOUBLE)
    x, y = 1 + 2 * roomy, int(roomy)
    if look.ascii:
        inside.art(x, y, _ASCII_CUP, ACCENT)
    else:
        tones = {"g": GOLD, "h": c.lit(GOLD), "s": c.shaded(GOLD)}
        inside.pixels(x, y, _CUP, tones if look.colour else dict.fromkeys(tones, GOLD))
    for row, line in enumerate(lines, y + 1):
        inside.put(x + len(_CUP[0]) + 2, row, line)
