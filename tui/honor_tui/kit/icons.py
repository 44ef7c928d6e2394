"""Small pictures for the daily, its parts, puzzles and practice."""

from honor_core.frozen import frozen
from honor_tui.kit.look import Look
from honor_tui.kit.palette import Colour, Ink
from honor_tui.kit.pixmap import paint_of
from honor_tui.kit.surface import Surface

ICON_ROWS, ICON_WIDTH = 3, 7
_COLOURS = {
    "y": paint_of("#ffc31f", 11),
    "o": paint_of("#f28e1c", 3),
    "g": paint_of("#3f9a5c", 2),
    "G": paint_of("#2b6e45", 2),
    "m": paint_of("#2fd0a0", 10),
    "b": paint_of("#56b4e9", 14),
    "B": paint_of("#3b86c0", 6),
    "p": paint_of("#ee8fc6", 13),
    "t": paint_of("#d9b27c", 7),
    "k": paint_of("#7c8298", 8),
    "r": paint_of("#ee5040", 9),
}


@frozen
class Icon:
    small: str
    """7 by 6 pixels, in rows parted by white space."""
    large: str
    """14 by 12."""
    line_art: tuple[str, ...]

    def paint(self, surface: Surface, look: Look, colour: Colour) -> None:
        """In the middle, as large as fits."""
        zoom = min(2, surface.height // ICON_ROWS, surface.width // ICON_WIDTH)
        if zoom and look.pixels:
            x, y, _, _ = surface.middle(ICON_WIDTH * zoom, ICON_ROWS * zoom)
            surface.pixels(x, y, (self.small, self.large)[zoom - 1].split(), _COLOURS)
        elif zoom:
            x, y, _, _ = surface.middle(ICON_WIDTH, ICON_ROWS)
            surface.art(x, y, self.line_art, Ink(colour))


SUNRISE = Icon(
    "o..o..o ..yyy.. .yyyyy. .yyyyy. ggggggg GGGGGGG",
    """
    ......oo......
    .o....oo....o.
    ..o........o..
    .....yyyy.....
    ....yyyyyy....
    oo.yyyyyyyy.oo
    ...yyyyyyyy...
    ...yyyyyyyy...
    ggggoooooo.ggg
    ggggggoogggggg
    GGGggggggggGGG
    GGGGGGGGGGGGGG
    """,
    (r" \ | / ", r"- (_) -", r"~~~~~~~"),
)
FRAMED = Icon(
    "ttttttt tbbbbyt tbbbbbt tbgbbgt tGGgGGt ttttttt",
    """
    tttttttttttttt
    tbbbbbbbbbbbbt
    tbbbbbbbbyybbt
    tbbbbbbbbyybbt
    tbbbrrbbbbbbbt
    tbbrrrrbbbbbbt
    tbrrrrrrbbbbbt
    tbbooyobbbbggt
    tggokooggggggt
    tggokooggGGGGt
    tGGGGGGGGGGGGt
    tttttttttttttt
    """,
    (r".-----.", r"|  ?  |", r"'-----'"),
)
PAWN = Icon(
    "....mm. .b....m bbb..m. .b...m. bbb.... BBB..m.",
    """
    .........mmmm.
    ..bbb...mm..mm
    .bbbbb......mm
    .bbbbb.....mm.
    ..bbB.....mm..
    .bbbbB....mm..
    ..bbB.........
    ..bbB.....mm..
    .bbbbB....mm..
    bbbbbbB.......
    BBBBBBB.......
    ..............
    """,
    (r"  o  ? ", r" /_\   ", r"[_][_]*"),
)
PENCIL = Icon(
    ".....pp ....yop ...yo.. ..yo... .tt.... .k.rrr.",
    """
    ...........pp.
    ..........kppp
    .........yykpp
    ........yyyok.
    .......yyyoo..
    ......yyyoo...
    .....yyyoo....
    ....ttyoo.....
    ....ttto......
    ....kt....rr..
    .rrr....rr..r.
    r....rrr.....r
    """,
    (r"    /\ ", r"   / / ", r"~~|_/  "),
)
