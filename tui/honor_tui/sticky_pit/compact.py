"""The board at one row a square, for a widget too small for the town."""

from textual.geometry import Region

from honor_core.sticky_pit.board import DIAMOND_OF, GOALS, SEATS, SIZE, SQUARES, Square, at
from honor_core.sticky_pit.risk import hit_chances
from honor_core.sticky_pit.state import View
from honor_core.sticky_pit.traffic import Vehicle
from honor_tui.kit.look import Look
from honor_tui.kit.palette import BAD, FRAME, PAPER, QUIET, Ink
from honor_tui.kit.scene import Scene
from honor_tui.kit.surface import Surface
from honor_tui.sticky_pit import colours as c
from honor_tui.sticky_pit.layout import Grid
from honor_tui.sticky_pit.picker import target_of
from honor_tui.sticky_pit.preview import drives, small_die
from honor_tui.sticky_pit.scenery import ground_colour
from honor_tui.sticky_pit.shown import Shown
from honor_tui.sticky_pit.targets import BANDS, band_of
from honor_tui.sticky_pit.town import Guidance, last_moves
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
            own = view.claimant(diamond) == guidance.me
            mark(square, "★" if own else "+", Ink(piece.colour))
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
    for move in last_moves(shown, scene, guidance.me):
        mark(move.origin, "∘", scene.piece(move.seat).ink)
    if guidance.previews(view):
        for vehicle in Vehicle:
            for roll, stop in drives(view, vehicle).items():
                pips, ink = small_die(roll, vehicle, look)
                mark(stop.forward.path[-1], pips.strip("[]")[: grid.pitch], ink)
    for vehicle in Vehicle:
        run = shown.runs.get(vehicle)
        ink = Ink(PAINT[vehicle], c.BLACK, bold=True, reverse=True)
        name = vehicle.upper() if grid.pitch > 2 else vehicle.upper()[0]
        mark(run.origin if run else view.traffic.where(vehicle), name, ink)
    if shown.wreck is not None and shown.blast:
        mark(shown.wreck, "*" * grid.pitch, BAD)
    for seat in SEATS:
        piece, solid = scene.piece(seat), seat == guidance.me
        for standing in shown.standing(seat):
            if standing is not None:
                held = picker is not None and picker.pawn == standing
                shape = f"[{piece.shape}]" if held and grid.pitch > 2 else piece.shape
                ink = piece.ink._replace(bg=PAPER, reverse=True) if solid else piece.ink
                mark(standing, shape, ink._replace(underline=held))
    chances = hit_chances(view, view.seat) if picker else {}
    for number, option in enumerate(picker.numbered if picker else (), 1):
        if picker and (target := target_of(option)) is not None:
            band, chosen = band_of(chances.get(target, 0)), option == picker.current
            sign = f"{number if number < 10 else '·'}{'!' * BANDS.index(band)}"[: grid.pitch]
            sign = f">{sign}" if chosen and len(sign) < grid.pitch else sign
            mark(target, sign, band.ink(look)._replace(underline=chosen))
