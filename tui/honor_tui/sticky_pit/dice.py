"""The die, and the reminder of which roll moves which vehicle."""

from textual.geometry import Offset, Region

from honor_core.sticky_pit.board import FACES
from honor_core.sticky_pit.state import View
from honor_core.sticky_pit.traffic import Traffic, Vehicle, drive, heading
from honor_tui.kit.journal import badge
from honor_tui.kit.lines import Line
from honor_tui.kit.look import Look
from honor_tui.kit.palette import PLAIN, QUIET, STRONG, Colour, Ink
from honor_tui.kit.scene import Scene
from honor_tui.kit.surface import Surface
from honor_tui.sticky_pit import colours as c
from honor_tui.sticky_pit.layout import Scale
from honor_tui.sticky_pit.preview import small_die
from honor_tui.sticky_pit.shown import Die
from honor_tui.sticky_pit.vehicles import ARROWS, PAINT, paint_vehicle

_PIPS = ("", "4", "26", "246", "0268", "02468", "023568")
"""By face: which of the nine places have a pip, in reading order."""
_PIP_PICTURES = {12: ("kk", "kk"), 21: (".kkk.", *["kkkkk"] * 3, ".kkk.")}
"""By the die's side in pixels."""
_WAYS = {(-1, 0): "west", (1, 0): "east", (0, 1): "north", (0, -1): "south"}


def paint_die(surface: Surface, die: Die, scene: Scene[View], look: Look) -> None:
    if surface.height < 5:
        label = f"{die.vehicle} +" if die.vehicle else "Die "
        surface.put(0, 0, [(label, QUIET), (str(die.face or "-"), STRONG)])
        return
    pips = [divmod(int(place), 3) for place in _PIPS[die.face or 5]]
    colour = PAINT[die.vehicle] if die.vehicle else c.IVORY if die.face else c.KERB
    room = min(surface.width, 2 * (surface.height - 1))
    sides = [side for side in _PIP_PICTURES if side <= room and not look.ascii]
    if sides:
        rows = _in_pixels(surface, pips, colour, sides[-1], look)
    else:
        rows = _in_glyphs(surface, pips, colour, look)
    caption: Line = ""
    if die.vehicle:
        caption = [(f"{die.vehicle} +{die.face}", STRONG)]
    elif die.seat is not None:
        caption = [badge(scene.seats[die.seat], surface.width)]
    surface.centre(rows, caption)


def _in_glyphs(surface: Surface, pips: list[tuple[int, int]], colour: Colour, look: Look) -> int:
    tall = surface.height >= 10
    across, down = (4, 2) if tall else (2, 1)
    width, height = 2 * across + 5 + 2 * tall, 2 * down + 3 + 2 * tall
    x = (surface.width - width) // 2
    pip = Ink(colour, c.BLACK, reverse=True)
    if look.ascii:
        surface.box(
            Region(x, 0, width, height),
            ink=Ink(colour if colour in PAINT.values() else None),
            edges="..''-|",
        )
        pip = STRONG
    else:
        surface.box(Region(x, 0, width, height), ink=Ink(colour), edges="▗▖▝▘▄▐")
        surface.put(x + 1, height - 1, "▀" * (width - 2), Ink(colour))
        surface.fill(Region(x + width - 1, 1, 1, height - 2), "▌", Ink(colour))
        surface.fill(Region(x + 1, 1, width - 2, height - 2), " ", pip)
    for row, column in pips:
        surface.put(x + 2 + tall + column * across, 1 + tall + row * down, "●", pip)
    return height


def _in_pixels(
    surface: Surface, pips: list[tuple[int, int]], colour: Colour, side: int, look: Look
) -> int:
    picture = [["f"] * side for _ in range(side)] + [["s"] * side] * (side % 2)
    for y in (0, -1):
        picture[y][0] = picture[y][-1] = "."
    pip = _PIP_PICTURES[side]
    for row, column in pips:
        top, left = (2 + place * (len(pip) + 1) for place in (row, column))
        for y, line in enumerate(pip, top):
            picture[y][left : left + len(line)] = line.replace(".", "f")
    tones = {"f": colour, "s": colour}
    if look.colour:
        tones |= {"s": c.shaded(colour), "k": c.BLACK}
    surface.pixels((surface.width - side) // 2, 0, ["".join(row) for row in picture], tones)
    return len(picture) // 2


def paint_stops_key(surface: Surface) -> None:
    """What the small dice on the roads are, in the row that the traffic's key leaves free."""
    if surface.height == 3:
        surface.put(0, 2, "dice mark stops", QUIET)
    elif surface.height >= 6:
        texts = ("Dice on the road: where each roll stops", "Dice on the road mark stops")
        text = next((text for text in texts if len(text) < surface.width), "Dice mark stops")
        surface.put(1, surface.height - 1, text, QUIET)


def paint_traffic_key(surface: Surface, traffic: Traffic, look: Look) -> None:
    """One row, two, a list or two portraits, as the room allows."""
    for index, vehicle in enumerate(Vehicle):
        faces = [n for n in FACES if drive(traffic, n).forward.vehicle is vehicle]
        rolls = " ".join(map(str, faces))
        dice = [part for n in faces for part in ((f" {n}", QUIET), small_die(n, vehicle, look))]
        if not look.pixels:
            dice = [(" on ", QUIET), (rolls, PLAIN)]
        where = traffic.where(vehicle)
        way = heading(vehicle, where)
        name = (f" {vehicle.upper()} ", Ink(PAINT[vehicle], c.BLACK, bold=True, reverse=True))
        half = surface.window(
            Region(index * surface.width // 2, 0, surface.width // 2, surface.height)
        )
        if surface.height == 1:
            half.centre(0, [name, (f" {rolls}", QUIET)])
        elif surface.height <= 3:
            surface.put(0, index, [name, *dice])
        elif surface.height < 10:
            surface.put(1, 3 * index + (surface.height > 6), [name, *dice])
            place = f"{where} {ARROWS[way]} {_WAYS[way]}"
            surface.put(2, 3 * index + 1 + (surface.height > 6), place, QUIET)
        else:
            half.fill(Region(1, 0, half.width - 2, 8), " ", Ink(bg=c.ASPHALT))
            paint_vehicle(
                half,
                Offset(half.width // 2, 6),
                vehicle,
                (-1, 0) if way[0] else (0, -1),
                Scale.HUGE,
                look,
            )
            half.centre(9, [name, *dice])
            half.centre(10, f"{where} {ARROWS[way]} {_WAYS[way]}", QUIET)
