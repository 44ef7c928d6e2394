"""The colours of the town."""

from honor_core._moved import keep_old_names
from honor_core.frozen import frozen
from honor_tui.kit.look import Depth, Look
from honor_tui.kit.palette import PIECES, Colour

BLACK = Colour("#101116", "#1d1c22", 0)
WHITE = Colour("#ffffff", "#ffffff", 15)

CHALK = Colour("#ffffff", "#14161f", 15, 0)
"""For the cursor."""

ASPHALT = Colour("#2f323b", "#c9cbd0", 8, 7)
WORN_ASPHALT = Colour("#363943", "#d2d4d8", 8, 7)
KERB = Colour("#666b78", "#9a9ca3", 7, 8)
LANE_ARROW = Colour("#565a67", "#a3a5ad", 0, 8)
LANE_LINE = Colour("#5d5c52", "#f0f0f0", 0, 15)
GRASS = Colour("#356b45", "#a3c983", 2)

LOW_RISK = Colour("#e4f3ea", "#33415c", 15, 0)
MEDIUM_RISK = Colour("#ffbe2e", "#ffbe2e", 3)
HIGH_RISK = Colour("#d0161f", "#c4121b", 1)

BUS = Colour("#ffd50b", "#f7b900", 11, 3)
CAR = Colour("#e92e26", "#ff513a", 9, 1)
GLASS = Colour("#a5e3ff", "#d5f1ff", 14)
DARK_GLASS = Colour("#1f4f7d", "#1f4f7d", 4)
LAMP = Colour("#fff6c2", "#fff6c2", 15)
CHROME = Colour("#c5c9d3", "#55565e", 7, 0)
FIRE = Colour("#ff8a1f", "#f06c00", 9)

GOO = Colour("#7a35c9", "#9a5fe0", 5)
GOO_SHINE = Colour("#b47cff", "#cda8ff", 13)
BRICK = Colour("#9c5a43", "#b9775c", 8)
MORTAR = Colour("#4a2b25", "#8f5742", 8)

IVORY = Colour("#f4efe2", "#ffffff", 15, 7)


@frozen
class Ground:
    """Each pair is the two colours of a chequer."""

    lawn: tuple[Colour, Colour]
    paving: tuple[Colour, Colour]
    claimed: dict[Colour, tuple[Colour, Colour]]
    """By the colour of the claimant's piece."""


def _pair(dark: str, light: str) -> tuple[Colour, Colour]:
    one, other = (Colour(*both) for both in zip(dark.split(), light.split(), strict=True))
    return one, other


def _claimed(*pairs: tuple[Colour, Colour]) -> dict[Colour, tuple[Colour, Colour]]:
    return {piece.colour: pair for piece, pair in zip(PIECES, pairs, strict=True)}


_TRUE = Ground(
    _pair("#1c3d2a #20452f", "#c2e0a2 #cfe8b3"),
    _pair("#3d3a36 #48443f", "#e3dac5 #ede5d3"),
    _claimed(
        _pair("#153f63 #1a4b75", "#aed8f5 #c2e2f8"),
        _pair("#5c3a12 #6b4516", "#fbd49c #fde0b6"),
        _pair("#0c4b4b #0f5958", "#9fe3d3 #b7ecdf"),
        _pair("#5a2748 #692e54", "#f6c3df #f9d3e8"),
    ),
)
# The nearest of 256 colours to any dark tint is a grey, so these are picked from the cube itself.
_CUBE = Ground(
    _pair("#005f00 #005f00", "#afd787 #afd787"),
    _pair("#444444 #4e4e4e", "#dadada #e4e4e4"),
    _claimed(
        _pair("#005f87 #005f87", "#afd7ff #afd7ff"),
        _pair("#875f00 #875f00", "#ffd7af #ffd7af"),
        _pair("#005f5f #005f5f", "#afffd7 #afffd7"),
        _pair("#87005f #87005f", "#ffd7ff #ffd7ff"),
    ),
)


def ground(look: Look) -> Ground:
    return _CUBE if look.depth is Depth.EXTENDED else _TRUE


def lit(colour: Colour, amount: float = 0.45) -> Colour:
    return colour.towards(WHITE, amount)


def shaded(colour: Colour, amount: float = 0.28) -> Colour:
    return colour.towards(BLACK, amount)


keep_old_names(
    __name__,
    ZEBRA="honor_tui.sticky_pit._deprecated.ZEBRA",
    PETAL="honor_tui.sticky_pit._deprecated.PETAL",
)
