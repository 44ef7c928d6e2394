"""The board at one row a square, for a widget too small for the town."""

from textual.geometry import Region

from honor_core.sticky_pit.board import DIAMOND_OF, GOALS, SEATS, SIZE, SQUARES, Square, at
from honor_core.sticky_pit.state import View
from honor_core.sticky_pit.traffic import Vehicle
from honor_tui.kit.look import Look
from honor_tui.kit.palette import ACCENT, BAD, FRAME, PAPER, QUIET, SELECTED, Ink
from honor_tui.kit.scene import Scene
from honor_tui.kit.surface import Surface
from honor_tui.sticky_pit import colours as c
from honor_tui.sticky_pit.layout import Grid
from honor_tui.sticky_pit.picker import target_of
from honor_tui.sticky_pit.scenery import ground_colour
from honor_tui.sticky_pit.shown import Shown
from honor_tui.sticky_pit.town import Guidance
from honor_tui.sticky_pit.vehicles import PAINT


def place_square(grid: Grid, square: Square) -> Region:
    return grid.inside(square).grow((0, 0, 0, 1))


def paint_compact_town(
    surface: Surface, grid: Grid, shown: Shown, scene: Scene[View], guidance: Guidance, look: Look
) -> None:
    view, picker = shown.view, guidance.picker

    def mark(square: Square, text: str, ink: Ink) -> None:
        surface.window(place_square(grid, square)).centre(0, text, ink)

    claimants = (view.claimant(diamond) for diamond in SEATS)
    pieces = tuple(None if seat is None else scene.piece(seat) for seat in claimants)
    for square in SQUARES:
        colour = ground_colour(square, look, view.goal, pieces)
        surface.fill(place_square(grid, square), " ", Ink(bg=colour if look.shades else None))
        if (diamond := DIAMOND_OF[square]) is None:
            continue
        if (piece := pieces[diamond]) and square in GOALS[view.goal][diamond]:
            mark(square, "+", Ink(piece.colour))
        else:
            mark(square, "·", QUIET if look.shades else FRAME)
    for index in range(SIZE):
        square = at(index, index)
        name, place = str(square), place_square(grid, square)
        surface.put(grid.x - 2, place.y, name[1], QUIET)
        surface.put(place.x + (place.width - 1) // 2, grid.region.bottom, name[0], QUIET)
    for square, chance in guidance.chances.items():
        mark(
            square,
            f"{min(99, round(100 * chance)):2}" + "%" * (grid.pitch > 2),
            BAD if chance else QUIET,
        )
    for seat in SEATS:
        piece = scene.piece(seat)
        for standing in shown.standing(seat):
            if standing is not None:
                held = picker is not None and picker.pawn == standing
                mark(
                    standing,
                    piece.shape,
                    piece.ink._replace(bg=PAPER, reverse=True) if held else piece.ink,
                )
    for vehicle in Vehicle:
        run = shown.runs.get(vehicle)
        ink = Ink(PAINT[vehicle], c.BLACK, bold=True, reverse=True)
        name = vehicle.upper() if grid.pitch > 2 else vehicle.upper()[0]
        mark(run.origin if run else view.traffic.where(vehicle), name, ink)
    if shown.wreck is not None and shown.blast:
        mark(shown.wreck, "*" * grid.pitch, BAD)
    for number, option in enumerate(picker.numbered if picker else (), 1):
        if picker and (target := target_of(option)) is not None:
            mark(target, str(number), SELECTED if option == picker.current else ACCENT)
