"""Paints an obstacle or the Amulet: in pixels, or as a line drawing where there are none."""

from honor_core.amulet.cards import CARDS, Card
from honor_tui.amulet.sprites import PAINTS, portrait
from honor_tui.kit.look import Look
from honor_tui.kit.palette import BLUE, GOLD, GREEN, MUTED, RED, VIOLET, Ink
from honor_tui.kit.surface import Surface


def _drawings(text: str) -> dict[Card, list[str]]:
    """Drawings that stand side by side, with a $ between."""
    rows = (row.split("$") for row in text.strip("\n").splitlines())
    return dict(zip(CARDS, map(list, zip(*rows, strict=True)), strict=True))


_SMALL = _drawings(r"""
 ()__() $ |  ___ $ ,___,  $ /\_/\  $()_()  ^$\   _() $ \    /
 (O--O) $_|_|__| $ (O,O)  $( o.O ) $(>.<)  |$ \ <' ) $  .\/.
 =\../= $|___/ \ $ /)_)\  $=> ^ <= $/[#]\--|$ -+-/|\ $ ( <> )
  /\/\  $ o  \_/ $ -"-"-  $ (_ _)~ $ d b   |$   /_|_\$  `--'
""")
_LARGE = _drawings(r"""
  _      _  $ o   _____  $  /\____/\  $  /\    /\  $ _   _    /\$\        _  $ \        /
 ( )-""-( ) $ |   |[_]|  $ / _    _ \ $ /  `--'  \ $( )_( )   \/$ \    __( ) $  `-.().-'
  |(o)(o)|  $_|___|  __| $ |(O)\/(O)| $|  o    O  |$ (> <)    ||$  \ <'  / ) $   / /\ \
 ==\ .. /== $|===|  /  \ $ |\ vvvv /| $=\  .\/.  /=$/`\v/`\___||$  -+-vv-'\  $  | <  > |
   /`\/'\   $|___|_(  o )$  \|vvvv|/  $ /`-.__.-'\ $| [#] |---||$    \__/|  \$   \ \/ /
  (_|::|_)  $ (o)   \__/ $ =="===="== $(_(_)__(_)_)$ d   b    ||$      /_|___$    `--'
""")

HUES = dict(zip(CARDS, (BLUE, RED, GREEN, PAINTS["o"], MUTED, VIOLET, GOLD), strict=True))


def paint_portrait(surface: Surface, x: int, y: int, card: Card, size: int, look: Look) -> None:
    """It covers `size` columns and half as many rows."""
    if look.pixels:
        surface.pixels(x, y, portrait(card, size), PAINTS)
        return
    drawing, drawn = (_SMALL[card], 8) if size == 8 else (_LARGE[card], 12)
    surface.art(x + (size - drawn) // 2, y + (size - drawn) // 4, drawing, Ink(HUES[card]))
