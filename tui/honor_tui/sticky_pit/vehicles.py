"""The bus, seen from the side, and the car, seen from the front or from behind."""

from textual.geometry import Offset

from honor_core.sticky_pit.traffic import Vehicle
from honor_tui.kit.look import Look
from honor_tui.kit.palette import Colour, Ink
from honor_tui.kit.surface import Surface
from honor_tui.sticky_pit import colours as c
from honor_tui.sticky_pit.layout import Scale

Heading = tuple[int, int]

ARROWS = {(-1, 0): "←", (1, 0): "→", (0, 1): "↑", (0, -1): "↓"}
PAINT = {Vehicle.BUS: c.BUS, Vehicle.CAR: c.CAR}

# Each bus faces left. b is the body, with highlight h and shadow s; w a window, with glint g;
# l a lamp, r a rear lamp, k a tyre and m chrome.
_BUS = {
    Scale.MEDIUM: (
        ".hhhhhhh.",
        ".wbwbwbwb",
        "bbbbbbbbb",
        "lbbbbbbbr",
        "skkssskks",
        ".kk...kk.",
    ),
    Scale.LARGE: (
        "..hhhhhhhh.",
        ".bbbbbbbbbb",
        ".gwbgwbgwbb",
        ".wwbwwbwwbb",
        "bbbbbbbbbbb",
        "lbbbbbbbbbr",
        "sskksssskks",
        "..kk....kk.",
    ),
    Scale.HUGE: (
        ".................",
        "....hhhhhhhhhhhh.",
        "...bbbbbbbbbbbbbb",
        "...ggwbgwbgwbgwbb",
        "...gwwbwwbwwbwwbb",
        "...wwwbwwbwwbwwbb",
        ".hhbbbbbbbbbbbbbb",
        "lbbbbbbbbbbbbbbbr",
        "bbbbbbbbbbbbbbbbb",
        "mskkkssssssskkksm",
        "..kmk.......kmk..",
        "..kkk.......kkk..",
    ),
}
_CAR = {
    Scale.MEDIUM: (
        ".hhhhh.",
        ".bgwwb.",
        "bbbbbbb",
        "lbbbbbl",
        "sssssss",
        "kk...kk",
    ),
    Scale.LARGE: (
        ".........",
        "..hhhhh..",
        ".bgwwwwb.",
        ".bwwwwwb.",
        "bbbbbbbbb",
        "llbbbbbll",
        "sssssssss",
        ".kk...kk.",
    ),
    Scale.HUGE: (
        ".............",
        "...hhhhhhh...",
        "..bggwwwwwb..",
        "..bgwwwwwwb..",
        "bbbwwwwwwwbbb",
        ".hhhhhhhhhhh.",
        "bllbbbbbbbllb",
        "bllbbbbbbbllb",
        "bbbbbbbbbbbbb",
        "mmmmmmmmmmmmm",
        ".kkk.....kkk.",
        ".kkk.....kkk.",
    ),
}
_SIGN_ROW = {Scale.MEDIUM: 1, Scale.LARGE: 2, Scale.HUGE: 3}

# @ is the arrow.
_ASCII_BUS = (
    ("@[BUS]]", " o---o "),
    (" .______.", "/_|_|_|_|", "| @ BUS |", "'-O---O-'"),
)
_ASCII_CAR = (("/CAR\\", "o-@-o"), ("  .---.  ", " /_____\\ ", "(@ CAR @)", " U-----U "))
_MIRROR = str.maketrans("/\\[]", "\\/][")


def paint_vehicle(
    surface: Surface, foot: Offset, vehicle: Vehicle, heading: Heading, scale: Scale, look: Look
) -> None:
    if look.ascii or (scale is Scale.SMALL and not look.colour):
        _in_letters(surface, foot, vehicle, heading, scale)
    elif scale is not Scale.SMALL:
        _in_pixels(surface, foot, vehicle, heading, scale, look)
    elif vehicle is Vehicle.BUS:
        _small_bus(surface, foot, heading)
    else:
        _small_car(surface, foot, heading)


def _in_letters(
    surface: Surface, foot: Offset, vehicle: Vehicle, heading: Heading, scale: Scale
) -> None:
    rows = (_ASCII_BUS if vehicle is Vehicle.BUS else _ASCII_CAR)[scale >= Scale.LARGE]
    ink = Ink(PAINT[vehicle], c.BLACK, bold=True, reverse=True)
    for y, row in enumerate(rows, foot.y + 1 - len(rows)):
        if heading[0] > 0:
            row = row[::-1].translate(_MIRROR).replace("SUB", "BUS")
        x = foot.x - len(row) // 2 + len(row) - len(row.lstrip())
        solid = "BUS" in row or "CAR" in row
        text = row.strip().replace("@", ARROWS[heading])
        surface.put(x, y, text, ink if solid else Ink(PAINT[vehicle], bold=True))


def _in_pixels(
    surface: Surface, foot: Offset, vehicle: Vehicle, heading: Heading, scale: Scale, look: Look
) -> None:
    body, is_bus = PAINT[vehicle], vehicle is Vehicle.BUS
    rows = [row[:: -heading[0] or 1] for row in (_BUS if is_bus else _CAR)[scale]]
    tones: dict[str, Colour] = dict.fromkeys("bhskmr", body)
    if look.colour:
        glass = c.DARK_GLASS if is_bus else c.GLASS
        tones |= {"h": c.lit(body), "s": c.shaded(body), "w": glass, "g": c.lit(glass)}
        tones |= {"l": c.FIRE if heading[1] > 0 else c.LAMP, "r": c.CAR}
        tones |= {"k": c.BLACK, "m": c.CHROME}
    top = foot.y + 1 - len(rows) // 2
    surface.pixels(foot.x - len(rows[0]) // 2, top, rows, tones)
    arrow = ARROWS[heading]
    sign = (f"{arrow} BUS" if heading[0] < 0 else f"BUS {arrow}") if is_bus else arrow * 3
    ink = Ink(body, c.BLACK if is_bus else c.WHITE, bold=True, reverse=True)
    surface.put(foot.x - len(sign) // 2, top + _SIGN_ROW[scale], sign, ink)


def _small_bus(surface: Surface, foot: Offset, heading: Heading) -> None:
    body, wheel = Ink(c.BUS), ("◉", Ink(c.CHROME, bold=True))
    side = [(ARROWS[heading], Ink(c.BLACK, c.BUS, bold=True)), ("▪▪▪▪", Ink(c.DARK_GLASS, c.BUS))]
    surface.put(foot.x - 3, foot.y - 1, ["▐", *side[:: -heading[0]], "▌"], body)
    surface.put(foot.x - 3, foot.y, ["▝", wheel, "▀▀▀", wheel, "▘"], body)


def _small_car(surface: Surface, foot: Offset, heading: Heading) -> None:
    body = Ink(c.CAR)
    lamp = ("•", Ink(c.BUS if heading[1] > 0 else c.LAMP, c.CAR, bold=True))
    arrow = (ARROWS[heading], Ink(c.WHITE, c.CAR, bold=True))
    tyre = ("▃", Ink(c.BLACK, c.CAR))
    surface.put(foot.x - 2, foot.y - 1, [("▗", body), ("▆▆▆", Ink(c.GLASS, c.CAR)), ("▖", body)])
    surface.put(foot.x - 2, foot.y, [tyre, lamp, arrow, lamp, tyre])
