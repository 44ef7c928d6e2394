"""The town with nobody in it: lawns, corners, streets and coordinates."""

from functools import lru_cache

from textual.geometry import Region

from honor_core.chance import Stream
from honor_core.sticky_pit.board import (
    CORNERS,
    DIAMOND_OF,
    DIAMONDS,
    GOALS,
    SIZE,
    SQUARES,
    Goal,
    Square,
    at,
)
from honor_core.sticky_pit.traffic import LOOPS, Vehicle, heading
from honor_tui.kit.look import Look
from honor_tui.kit.palette import PAPER, QUIET, Colour, Ink, Piece
from honor_tui.kit.surface import Surface
from honor_tui.sticky_pit import colours as c
from honor_tui.sticky_pit.layout import Grid, Scale
from honor_tui.sticky_pit.vehicles import ARROWS

Claimants = tuple[Piece | None, ...]
"""For each diamond, the piece of the seat that has claimed it."""

_CROSSING = frozenset(LOOPS[Vehicle.BUS]).intersection(LOOPS[Vehicle.CAR])
_SOCKETS = {"●": "○", "▲": "△", "■": "□", "◆": "◇"}


@lru_cache(maxsize=4)
def scenery(grid: Grid, look: Look, goal: Goal, claimants: Claimants) -> Surface:
    surface = Surface(grid.region.right, grid.region.bottom + 2)
    soft = look.shades and not look.ascii
    _ground(surface, grid, [ground_colour(s, look, goal, claimants) for s in SQUARES], soft)
    if soft:
        _kerbs(surface, grid)
    else:
        _outlines(surface, grid, claimants, look)
    _road_marks(surface, grid, look)
    for diamond, claimant in enumerate(claimants):
        for square in DIAMONDS[diamond]:
            if claimant and square in GOALS[goal][diamond]:
                socket = "\\_/" if look.ascii else f" {_SOCKETS[claimant.shape]}"
                x, y = grid.middle(square)
                surface.put(x - 1, y, socket, Ink(claimant.colour))
            elif square not in CORNERS[diamond]:
                _grass(surface, grid, square, look)
            else:
                surface.put(*grid.middle(square), "·", QUIET)
    for index in range(SIZE):
        paint_coordinates(surface, grid, at(index, index), QUIET)
    return surface


def ground_colour(square: Square, look: Look, goal: Goal, claimants: Claimants) -> Colour:
    diamond, ground = DIAMOND_OF[square], c.ground(look)
    if diamond is None:
        return c.ASPHALT
    if (claimant := claimants[diamond]) and square in GOALS[goal][diamond]:
        pair = ground.claimed[claimant.colour]
    else:
        pair = ground.paving if square in CORNERS[diamond] else ground.lawn
    return pair[(square.column + square.row) % 2]


def _ground(surface: Surface, grid: Grid, colours: list[Colour], soft: bool) -> None:
    for square in SQUARES:
        x, y, width, height = grid.inside(square)
        here = colours[square]
        left = colours[square - 1] if square.column else PAPER
        surface.fill(Region(x, y, width, height), " ", Ink(bg=here))
        edge = Region(x - 1, y, 1, height)
        if left == here or (square.column and not soft):
            surface.fill(edge, " ", Ink(bg=here))
        elif soft:
            surface.fill(edge, "▌", Ink(left, here))
        if soft and square.column == SIZE - 1:
            surface.fill(Region(x + width, y, 1, height), "▐", Ink(PAPER, here))


def _road_marks(surface: Surface, grid: Grid, look: Look) -> None:
    for vehicle, loop in LOOPS.items():
        for square in set(loop) - _CROSSING:
            surface.put(*grid.middle(square), ARROWS[heading(vehicle, square)], Ink(c.LANE_ARROW))
    for square in _CROSSING:
        surface.put(*grid.middle(square), "+", Ink(c.LANE_ARROW))
    box, board, line = grid.around(_CROSSING), grid.region, Ink(c.LANE_LINE)
    thick = 1 + (grid.scale >= Scale.LARGE)
    dash = "_" if look.ascii else "▁" if thick == 1 else "▂"
    middle_x, middle_y = board.x + board.width // 2, board.y + board.height // 2 - 1
    for x in range(board.x, board.right):
        near = box.x - thick - 1 <= x <= box.right + thick
        if not near and grid.pitch // 4 < (x - board.x) % grid.pitch < grid.pitch - grid.pitch // 4:
            surface.put(x, middle_y, dash, line)
    for y in range(board.y, board.bottom):
        near = box.y - 1 <= y <= box.bottom
        if not near and ((y - board.y) % grid.rows < grid.rows // 2) == (y < box.y):
            surface.put(middle_x, y, "│" if thick == 1 else "┃", line)
    _zebras(surface, box, thick, look)


def _zebras(surface: Surface, box: Region, thick: int, look: Look) -> None:
    ink = Ink(c.ZEBRA)
    for y in range(box.y, box.bottom):
        for x in (box.x - thick, box.right - 1):
            surface.put(x, y, ("=" if look.ascii else "▀") * (thick + 1), ink)
    above, below = ('"', '"') if look.ascii else ("▄", "▀") if thick == 1 else ("█", "█")
    for x in range(box.x + 1, box.right - 1, 2):
        surface.put(x, box.y - 1, above, ink)
        surface.put(x, box.bottom, below, ink)


def _kerbs(surface: Surface, grid: Grid) -> None:
    for squares in DIAMONDS:
        x, y, width, height = block = grid.around(squares)
        west, north = x == grid.x, y == grid.y
        surface.put(x + 1, block.bottom - 1 if north else y - 1, "▂" * (width - 2), Ink(c.KERB))
        edge = block.right - 1 if west else x
        for row in range(y, y + height):
            # The kerb takes the lawn's half of the edge column.
            surface.put(edge, row, "▌" if west else "▐", Ink(c.KERB, c.ASPHALT))
        if not north:
            surface.put(edge, y - 1, "▂", Ink(c.KERB))


def _outlines(surface: Surface, grid: Grid, claimants: Claimants, look: Look) -> None:
    """Lines for kerbs and, where backgrounds can't tell them from the lawn, round the corners."""
    for diamond, claimant in enumerate(claimants):
        _outline(surface, grid, DIAMONDS[diamond], "│", Ink(c.KERB))
        if not look.shades:
            ink = claimant.ink if claimant else QUIET
            _outline(surface, grid, CORNERS[diamond], ":" if look.ascii else "┆", ink)


def _outline(surface: Surface, grid: Grid, squares: frozenset[Square], side: str, ink: Ink) -> None:
    x, y, width, _ = block = grid.around(squares)
    for row in block.line_range:
        surface.put(x, row, side, ink)
        surface.put(block.right - 1, row, side, ink)
    edge = "_" if side == "│" else "."
    surface.put(x + 1, block.bottom - 1 if y == grid.y else y - 1, edge * (width - 2), ink)


def _grass(surface: Surface, grid: Grid, square: Square, look: Look) -> None:
    surface.put(*grid.middle(square), "·", Ink(c.GRASS, bold=True))
    if not look.shades or look.ascii:
        return
    x, y, width, height = grid.inside(square)
    chance = Stream("grass", square)
    for _ in range(width * height // 14):
        glyph, colour = chance.choice(
            (('"', c.GRASS), (",", c.GRASS), ("'", c.GRASS), ("*", c.PETAL))
        )
        surface.put(x + chance.below(width), y + chance.below(height - 1), glyph, Ink(colour))


def paint_coordinates(surface: Surface, grid: Grid, square: Square, ink: Ink) -> None:
    """The square's letter under the board, and its number beside it."""
    x, y = grid.middle(square)
    surface.put(x, grid.region.bottom + 1, str(square)[0], ink)
    surface.put(grid.x - 1 - (grid.pitch > 6), y, str(square)[1], ink)
