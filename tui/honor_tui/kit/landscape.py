"""The landscape behind the screens before and after a game: stars, hills and a farm."""

from functools import lru_cache
from math import sin

from textual.geometry import Region

from honor_core.chance import Stream
from honor_tui.kit.lines import Line
from honor_tui.kit.look import Look
from honor_tui.kit.palette import FAINT, GOLD, GREEN, MUTED, PANEL, PAPER, Colour, Ink
from honor_tui.kit.pixmap import Pixmap
from honor_tui.kit.surface import Surface

_HILLS = (
    Colour("#232a42", "#dde3d2"),
    Colour("#1f3340", "#cbdcb8"),
    Colour("#1d4038", "#b2cf9a"),
)
_PROPS = {
    "t": Colour("#2a5747", "#8dba7c"),
    "b": Colour("#4a3b33", "#a8876a"),
    "r": Colour("#6b3038", "#cf7d6c"),
    "w": Colour("#e0b050", "#fff6e0"),
    "m": Colour("#e8dfb8", "#f7d774"),
}
_TREE = (".ttt.", "ttttt", "ttttt", ".ttt.", "..b..", "..b..", "..b..")
_PINE = ("..t..", "..t..", ".ttt.", ".ttt.", "ttttt", "ttttt", "..b..", "..b..")
_BARN = (
    "....bbb....",
    "..bbrrrbb..",
    "bbrrrwrrrbb",
    ".rrrrrrrrr.",
    ".rwrbbbrwr.",
    ".rrrbbbrrr.",
    ".rrrbbbrrr.",
    ".rrrbbbrrr.",
)
_MOON = ("..mmm.", ".mmm..", "mmm...", "mmm...", "mmm...", ".mmm..", "..mmm.")
_SUN = (".mmmm.", "mmmmmm", "mmmmmm", "mmmmmm", "mmmmmm", ".mmmm.")


def paint_landscape(surface: Surface, look: Look) -> None:
    surface.paste(0, 0, _landscape(surface.width, surface.height, look))


def panel(surface: Surface, region: Region, title: Line = "") -> Surface:
    """A framed panel that hides the landscape. Returns its inside."""
    surface.clear(region)
    return surface.box(region, title, bg=PANEL)


@lru_cache(maxsize=4)
def _landscape(width: int, height: int, look: Look) -> Surface:
    surface = Surface(width, height)
    chance = Stream("scenery")
    roomy = height >= 30
    ground = (height - 22) // 4 if roomy else 0
    inks = (Ink(FAINT), Ink(FAINT), Ink(MUTED), Ink(GOLD.towards(PAPER, 0.4)))
    for _ in range(width * height // 110 if roomy else 0):
        x, y = chance.below(width), chance.below(height - ground)
        surface.put(x, y, chance.choice("····+✦"), chance.choice(inks))
    if roomy and look.shades and look.pixels:
        _farm(width, 2 * height, 2 * ground, look).paint(surface, 0, 0)
    elif roomy:
        for _ in range(width * ground // 24):
            x, y = chance.below(width), height - 1 - chance.below(ground)
            surface.put(x, y, chance.choice(("\\|/", "\\/", ",,", ".", "_.")), Ink(GREEN))
    return surface


def _farm(width: int, height: int, ground: int, look: Look) -> Pixmap:
    picture = Pixmap(width, height)

    def crest(layer: int, x: int) -> int:
        wave = sin(x / (17 - 2 * layer) + 2.1 * layer) + 0.5 * sin(x / 7.3 + layer)
        return height - round(ground * (0.9 - 0.28 * layer + 0.12 * wave))

    if width >= 180:
        picture.sprite(4, 3, _SUN if look.light else _MOON, _PROPS)
    props = {0.03: _PINE, 0.08: _TREE, 0.16: _PINE, 0.79: _TREE, 0.85: _BARN, 0.96: _PINE}
    for layer, colour in enumerate(_HILLS):
        for place, prop in props.items() if layer == len(_HILLS) - 1 else ():
            x = round(place * width)
            foot = max(crest(layer, x), crest(layer, x + len(prop[0])))
            picture.sprite(x, foot - len(prop) + 1, prop, _PROPS)
        for x in range(width):
            picture.block(x, crest(layer, x), 1, height, colour)
    return picture
