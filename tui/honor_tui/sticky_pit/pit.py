"""The pit: goo that brims over a brick wall, with a place in it for each seat's pawns.

While it is empty, it is only a puddle.
"""

from functools import lru_cache
from math import sin

from textual.geometry import Offset, Region, Size

from honor_core._moved import keep_old_names
from honor_core.chance import Stream
from honor_core.game import Seat
from honor_core.sticky_pit.board import SEATS
from honor_core.sticky_pit.events import TRIES
from honor_core.sticky_pit.state import View
from honor_tui.kit.look import Look
from honor_tui.kit.palette import PAPER, VIOLET, Ink
from honor_tui.kit.scene import Scene
from honor_tui.kit.surface import Surface
from honor_tui.sticky_pit import colours as c
from honor_tui.sticky_pit.layout import Scale
from honor_tui.sticky_pit.pawns import Mood, paint_pawn, pawn_rows
from honor_tui.sticky_pit.shown import Shown

_SMALLEST = Size(10, 4)
_SIGN = " THE STICKY PIT "
_WAVES = "▂▃▄▅▆"
_TONES = {"g": c.GOO, "s": c.GOO_SHINE, "b": c.BRICK, "m": c.MORTAR}
_BUBBLE = (".ss.", "s..s", "s..s", ".ss.")
_LEVELS = {Scale.SMALL: 1, Scale.MEDIUM: 2, Scale.LARGE: 3, Scale.HUGE: 5}
"""The row of the waves."""


def _scale(width: int, height: int) -> Scale:
    return Scale(sum(width >= w and height >= h for w, h in ((26, 8), (30, 9), (50, 16))))


def berth(pit: Region, seat: Seat) -> Offset:
    """Where the feet of a seat's pawn are, under the waves."""
    scale = _scale(*pit.size)
    x = 1 + (pit.width - 2) * (2 * seat + 1) // (2 * len(SEATS))
    return pit.offset + Offset(x, _LEVELS[scale] + (scale > Scale.SMALL))


def paint_pit(surface: Surface, shown: Shown, scene: Scene[View], look: Look) -> None:
    if surface.width < _SMALLEST.width:
        return
    if surface.height < _SMALLEST.height:
        _puddle(surface, look)
        return
    scale = _scale(surface.width, surface.height)
    level = _LEVELS[scale]
    surface.paste(0, 0, _empty_pit(surface.width, surface.height, look))
    air = surface.window(Region(0, 0, surface.width, level))
    for seat in SEATS:
        if not (count := shown.standing(seat).count(None)):
            continue
        piece = scene.piece(seat)
        x, y = foot = berth(surface.region, seat)
        above = air if look.pixels or y > level else surface
        outline = not look.colour and scene.me not in (seat, None)
        paint_pawn(above, foot, piece, scale, look, Mood.DAZED, outline=outline)
        if look.pixels:
            waist = pawn_rows(scale)[level - y - 1]
            surface.tint(Region(x - waist // 2, level, waist, 1), piece.colour)
        if count > 1:
            air.put(x + 1 + scale // 2 * (scale - 1), level - 1, f"×{count}", piece.ink)
        label = [piece.shape] * (scale >= Scale.LARGE)
        if tries := len(shown.view.tried[seat]):
            label.append(f"{tries}/{TRIES}")
        text = " ".join(label)
        ink = Ink(c.WHITE, c.GOO, bold=True) if look.pixels else Ink(bold=True)
        surface.put(x - len(text) // 2, level + 1, text, ink)
        if shown.splash == seat:
            gap = " " * (pawn_rows(scale)[1])
            drops = (f"°  {gap}  °", f" °\\{gap}/° ")
            air.art(x - len(drops[0]) // 2, level - 2, drops, Ink(c.GOO_SHINE, bold=True))


def _puddle(surface: Surface, look: Look) -> None:
    label = "  empty pit  "
    if look.pixels and look.shades:
        goo = c.GOO.towards(PAPER, 0.5)
        waves = ("▁▂▃"[round(1 + sin(x * 1.1))] for x in range(len(label)))
        surface.centre(surface.height - 2, "".join(waves), Ink(goo))
        surface.centre(surface.height - 1, label, Ink(VIOLET, goo))
    else:
        surface.centre(surface.height - 1, f"~~ {label.strip()} ~~", Ink(VIOLET))


@lru_cache(maxsize=2)
def _empty_pit(width: int, height: int, look: Look) -> Surface:
    surface, level = Surface(width, height), _LEVELS[_scale(width, height)]
    body = surface.window(Region(0, level, width, height - level))
    if look.pixels:
        _in_pixels(body)
    else:
        _in_letters(body)
    return surface


def _in_pixels(surface: Surface) -> None:
    width, height = surface.width, surface.height
    depth = max(1, (height - 2) * 2 // 5)
    stretch = 1.1 if width < 30 else 0.6
    waves = (_WAVES[round(2 + 2 * sin(x * stretch))] for x in range(width))
    surface.put(0, 0, "".join(waves), Ink(c.GOO))
    surface.fill(Region(0, 1, width, depth), " ", Ink(bg=c.GOO))
    if (wall := height - depth - 1) > 2:
        surface.pixels(0, 1 + depth, _dripping_wall(width, 2 * wall), _TONES)
    else:
        surface.fill(Region(0, 1 + depth, width, wall), " ", Ink(bg=c.MORTAR))
    chance = Stream("bubbles")
    for x in range(0, width - 1, 4):
        y = 1 + chance.below(depth)
        if depth >= 4 and x % 12 == 4 and x < width - 4:
            surface.pixels(x, min(max(y, 2), depth - 1), _BUBBLE, _TONES)
        else:
            surface.put(x + 1, y, chance.choice("o°○•"), Ink(c.GOO_SHINE))
    surface.centre(height - 1, _SIGN, Ink(c.LAMP, c.MORTAR, bold=True))


def _dripping_wall(width: int, height: int) -> list[str]:
    chance, thick = Stream("drips"), 1 + (height >= 12)
    drips = [
        1 + chance.below(2) * (thick - 1) if index % 3 != 1 else 2 + chance.below(height - 4) + 1
        for index in range(width)
    ]

    def pixel(x: int, y: int) -> str:
        if y < (drip := drips[x // thick]):
            return "s" if y == drip - 1 and drip > 2 else "g"
        course, row = divmod(y, thick + 1)
        joint = (x + 3 * course) % 6 == 0
        return "m" if row == thick or joint or y >= height - 2 else "b"

    return ["".join(pixel(x, y) for x in range(width)) for y in range(height)]


def _in_letters(surface: Surface) -> None:
    width, height = surface.width, surface.height
    surface.box(surface.region, ink=Ink(c.BRICK), edges="││╰╯─│")
    surface.put(1, 0, "~" * (width - 2), Ink(VIOLET, bold=True))
    chance = Stream("bubbles")
    for y in range(1, height - 1):
        goo = "".join(chance.choice("~~~   o.") for _ in range(width - 2))
        surface.put(1, y, goo if y > 1 else "", Ink(VIOLET))
    surface.centre(height - 1, _SIGN, Ink(VIOLET, bold=True))


keep_old_names(__name__)
