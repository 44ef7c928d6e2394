"""The town with nobody in it: lawns, corners, streets and coordinates."""

from collections.abc import Container
from functools import lru_cache

from textual.geometry import Region

from honor_core.chance import Stream
from honor_core.sticky_pit.board import (
    CORNERS,
    DIAMOND_OF,
    DIAMONDS,
    GOALS,
    SEATS,
    SIZE,
    SQUARES,
    Goal,
    Square,
    at,
)
from honor_core.sticky_pit.traffic import LOOPS, Vehicle, heading
from honor_tui.kit.look import Look
from honor_tui.kit.palette import FRAME, PAPER, QUIET, Colour, Ink, Piece
from honor_tui.kit.surface import Surface
from honor_tui.sticky_pit import colours as c
from honor_tui.sticky_pit.layout import Grid, Scale
from honor_tui.sticky_pit.vehicles import ARROWS

Claimants = tuple[Piece | None, ...]
"""For each diamond, the piece of the seat that has claimed it."""

_CROSSING = frozenset(LOOPS[Vehicle.BUS]).intersection(LOOPS[Vehicle.CAR])


@lru_cache(maxsize=4)
def scenery(grid: Grid, look: Look, goal: Goal, claimants: Claimants) -> Surface:
    surface = Surface(grid.region.right, grid.region.bottom + 2)
    soft = look.shades and not look.ascii
    _ground(surface, grid, [ground_colour(s, look, goal, claimants) for s in SQUARES], soft)
    if soft:
        _kerbs(surface, grid)
    else:
        _outlines(surface, grid, goal, claimants, look)
    _road_marks(surface, grid, look)
    for diamond in SEATS:
        for square in DIAMONDS[diamond]:
            if not look.shades:
                surface.put(*grid.middle(square), "·", FRAME)
            elif soft and grid.scale >= Scale.LARGE and square not in CORNERS[diamond]:
                _grass(surface, grid, square)
    for index in range(SIZE):
        paint_coordinates(surface, grid, at(index, index), QUIET)
        if not look.shades:
            # With no chequer, this is all that shows where a row ends.
            surface.put(grid.x - 1, grid.foot(at(0, index)).y, "_", FRAME)
    return surface


def paint_goal(
    surface: Surface,
    grid: Grid,
    goal: frozenset[Square],
    taken: Container[Square | None],
    piece: Piece,
    look: Look,
) -> None:
    """The person's own goal: a star on each empty square, and a fence if it can't be tinted."""
    for square in goal:
        if square not in taken:
            surface.put(*grid.middle(square), "★", piece.ink)
    if not look.shades:
        _outline(surface, grid, goal, "┃", "=" if look.ascii else "▁", piece.ink)


def ground_colour(square: Square, look: Look, goal: Goal, claimants: Claimants) -> Colour:
    diamond, ground = DIAMOND_OF[square], c.ground(look)
    if diamond is None:
        return (c.ASPHALT, c.WORN_ASPHALT)[(square.column + square.row) % 2]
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
    if not look.shades:
        for square in _CROSSING:
            surface.put(*grid.middle(square), "·", Ink(c.LANE_ARROW))
    elif grid.scale >= Scale.LARGE and not look.ascii:
        _centre_lines(surface, grid)


def _centre_lines(surface: Surface, grid: Grid) -> None:
    box, board, line = grid.around(_CROSSING), grid.region, Ink(c.LANE_LINE)
    middle_x, middle_y = board.x + board.width // 2, board.y + board.height // 2 - 1
    for x in range(board.x, board.right):
        dash = grid.pitch // 4 < (x - board.x) % grid.pitch < grid.pitch - grid.pitch // 4
        if dash and x not in box.column_range:
            surface.put(x, middle_y, "▁", line)
    for y in range(board.y, board.bottom):
        if y not in box.line_range and 0 < (y - board.y) % grid.rows < grid.rows - 1:
            surface.put(middle_x, y, "│", line)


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


def _outlines(surface: Surface, grid: Grid, goal: Goal, claimants: Claimants, look: Look) -> None:
    """Lines for kerbs and, with too few colours to tint them, beside the goals."""
    for diamond, claimant in enumerate(claimants):
        _outline(surface, grid, DIAMONDS[diamond], "│", "_", Ink(c.KERB))
        if claimant and look.colour and not look.shades:
            side = ":" if look.ascii else "┆"
            _outline(surface, grid, GOALS[goal][diamond], side, "", Ink(claimant.colour))


def _outline(
    surface: Surface, grid: Grid, squares: frozenset[Square], side: str, edge: str, ink: Ink
) -> None:
    x, y, width, _ = block = grid.around(squares)
    for row in block.line_range:
        surface.put(x, row, side, ink)
        surface.put(block.right - 1, row, side, ink)
    surface.put(x + 1, block.bottom - 1 if y == grid.y else y - 1, edge * (width - 2), ink)


def _grass(surface: Surface, grid: Grid, square: Square) -> None:
    x, y, width, height = grid.inside(square)
    chance = Stream("grass", square)
    for _ in range(width * height // 30):
        surface.put(x + chance.below(width), y + chance.below(height - 1), '"', Ink(c.GRASS))


def paint_coordinates(surface: Surface, grid: Grid, square: Square, ink: Ink) -> None:
    """The square's letter under the board, and its number beside it."""
    x, y = grid.middle(square)
    surface.put(x, grid.region.bottom + 1, str(square)[0], ink)
    surface.put(grid.x - 1 - (grid.pitch > 6), y, str(square)[1], ink)
