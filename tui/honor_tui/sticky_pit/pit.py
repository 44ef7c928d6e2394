"""The pit: a brick tank of goo, with a place in it for each seat's pawns."""

from functools import lru_cache
from math import sin

from textual.geometry import Offset, Region

from honor_core.chance import Stream
from honor_core.game import Seat
from honor_core.sticky_pit.board import SEATS
from honor_core.sticky_pit.events import TRIES
from honor_core.sticky_pit.state import View
from honor_tui.kit.board import Scene
from honor_tui.kit.look import Look
from honor_tui.kit.palette import VIOLET, Ink
from honor_tui.kit.surface import Surface
from honor_tui.sticky_pit import colours as c
from honor_tui.sticky_pit.layout import Scale
from honor_tui.sticky_pit.pawns import paint_pawn, pawn_height
from honor_tui.sticky_pit.stage import Stage

_TONES = {"g": c.GOO, "d": c.GOO_DEEP, "s": c.GOO_SHINE, "b": c.BRICK, "m": c.MORTAR}
_BUBBLE = (".ss.", "s..s", "s..s", ".ss.")


def _scale(width: int, height: int) -> Scale:
    return Scale(sum(width >= w and height >= h for w, h in ((26, 8), (33, 10), (50, 16))))


def _level(width: int, height: int) -> int:
    """The row of the goo's surface."""
    return (2, 3, 4, 7)[_scale(width, height)]


def berth(pit: Region, seat: Seat) -> Offset:
    """Where the feet of a seat's pawn are, just under the surface."""
    wall = 1 + (pit.width >= 33)
    x = wall + (pit.width - 2 * wall) * (2 * seat + 1) // (2 * len(SEATS))
    return pit.offset + Offset(x, _level(*pit.size))


def paint_pit(surface: Surface, stage: Stage, scene: Scene[View], look: Look) -> None:
    width, height = surface.width, surface.height
    scale, level = _scale(width, height), _level(width, height)
    surface.paste(0, 0, _tank(width, height, look))
    on_goo = Ink(c.WHITE, bold=True) if look.pixels else Ink(bold=True)
    for seat in SEATS:
        if not (count := stage.standing(seat).count(None)):
            continue
        x, y = foot = berth(surface.region, seat)
        paint_pawn(surface, foot, scene.piece(seat), scale, look)
        reach = 1 + scale
        if look.pixels:
            surface.put(x - reach, y, "▄" * (2 * reach + 1), Ink(c.GOO_SHINE))
            surface.tint(
                Region(x - (reach - 1 or 1), y, 2 * (reach - 1 or 1) + 1, 1),
                scene.piece(seat).colour,
            )
        if count > 1:
            surface.put(
                x + 1 + scale // 2 * 2,
                y + 1 - pawn_height(scale, look),
                str(count),
                scene.piece(seat).ink,
            )
        if tries := len(stage.view.tried[seat]):
            label = f"{tries}/{TRIES}" if scale < Scale.LARGE else f"try {tries}/{TRIES}"
            surface.put(x - len(label) // 2, level + 1, label, on_goo)
        if stage.splash == seat:
            drops = ("°   °", "\\   /") if scale < Scale.LARGE else ("°  °   °  °", " \\       / ")
            surface.art(x - len(drops[0]) // 2, y - 2, drops, Ink(c.GOO_SHINE, bold=True))


@lru_cache(maxsize=2)
def _tank(width: int, height: int, look: Look) -> Surface:
    surface = Surface(width, height)
    level = _level(width, height)
    if look.pixels:
        surface.pixels(0, 0, _goo(width, height, level), _TONES)
        sign = Ink(c.LAMP, c.MORTAR, bold=True)
    else:
        surface.box(
            Region(0, level - 1, width, height - level + 1), ink=Ink(c.BRICK), edges="╖╓╚╝═║"
        )
        surface.put(1, level - 1, " " * (width - 2))
        surface.put(1, level, "~" * (width - 2), Ink(VIOLET, bold=True))
        surface.fill(Region(1, level + 1, width - 2, height - level - 2), "░", Ink(VIOLET))
        sign = Ink(VIOLET, bold=True)
    chance = Stream("bubbles")
    for x in range(3, width - 2, 4):
        y = level + 1 + chance.below(max(1, height - level - 2))
        surface.put(x, y, chance.choice("o°o•"), Ink(c.GOO_SHINE if look.pixels else VIOLET))
    surface.centre(height - 1, " THE STICKY PIT ", sign)
    return surface


def _goo(width: int, height: int, level: int) -> list[str]:
    wall, floor = 1 + (width >= 33), 2 * height - 2

    def pixel(x: int, y: int) -> str:
        top = 2 * level + (sin(x * 0.9 if width < 33 else x * 0.55) > 0.2)
        if y >= floor or not wall <= x < width - wall:
            ooze = y < 2 * level + (1, 3)[x % 2] and width >= 33
            bricks = "m" if y >= floor or (y + x % 2) % 3 == 2 else "b"
            return (
                "." if y < 2 * level - 1 else "s" if y == 2 * level - 1 else "g" if ooze else bricks
            )
        deep = y > (2 * level + floor) / 2 + 1.3 * sin(x * 0.35 + 1)
        return "." if y < top else "s" if y == top else "d" if deep else "g"

    rows = [[pixel(x, y) for x in range(width)] for y in range(2 * height)]
    if floor - 2 * level >= 16:
        chance = Stream("big bubbles")
        for left in range(6, width - 8, 11):
            for y, line in enumerate(_BUBBLE, 2 * level + 5 + chance.below(floor - 2 * level - 10)):
                for x, letter in enumerate(line, left):
                    rows[y][x] = rows[y][x] if letter == "." else letter
    return ["".join(row) for row in rows]
