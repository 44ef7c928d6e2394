"""The effects for a crash and for a win."""

from math import atan2, cos, hypot

from textual.geometry import Offset

from honor_core.chance import Stream
from honor_core.game import Seat
from honor_core.sticky_pit.board import Square
from honor_core.sticky_pit.state import View
from honor_core.sticky_pit.traffic import LOOPS, Vehicle
from honor_tui.kit.lines import cut
from honor_tui.kit.look import Look
from honor_tui.kit.palette import ACCENT, PANEL, PIECES, QUIET, Ink
from honor_tui.kit.scene import Scene
from honor_tui.kit.surface import Surface
from honor_tui.sticky_pit import colours as c
from honor_tui.sticky_pit.layout import Grid
from honor_tui.sticky_pit.pawns import Mood, paint_pawn

_SHOUT = Ink(c.CAR, c.WHITE, bold=True, reverse=True)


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


def paint_finish(
    surface: Surface, grid: Grid, scene: Scene[View], winner: Seat, mine: bool, look: Look
) -> None:
    """A chequered banner over the bus's road, which leaves every diamond in view."""
    piece = scene.piece(winner)
    banner = surface.window(grid.around(frozenset(LOOPS[Vehicle.BUS])))
    banner.fill(banner.region, " ", Ink(bg=PANEL))
    chequer = "##  " if look.ascii else "▀▄" if grid.rows < 4 else "██  "
    flag, deep = Ink(c.WHITE, c.BLACK), 1 + (grid.rows >= 4)
    for row in range(deep):
        for y in (row, banner.height - deep + row):
            banner.put(-2 * row, y, chequer * banner.width, flag)
    headline = "YOU WIN!" if mine else f"{cut(scene.seats[winner].name, 18)} WINS!"
    middle = banner.height // 2
    banner.centre(middle - 1, [("★ ★ ★  ", ACCENT), (headline, piece.ink), ("  ★ ★ ★", ACCENT)])
    banner.centre(middle, f"All four across by turn {scene.turn}", QUIET)
    feet = min(banner.height - deep - 1, middle + grid.rows // 2)
    for x in (grid.pitch * 2 // 3, banner.width - 1 - grid.pitch * 2 // 3):
        paint_pawn(banner, Offset(x, feet), piece, grid.scale, look, Mood.GLAD)
