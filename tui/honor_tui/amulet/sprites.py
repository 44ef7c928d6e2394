"""The pixel art: a letter a pixel, and a dot for none."""

from functools import cache

from honor_core.amulet.cards import Card
from honor_tui.kit.palette import Colour

Sprite = tuple[str, ...]

PAINTS = {
    "k": Colour("#17151c", "#17151c", 0),
    "K": Colour("#1f1d26", "#1f1d26", 8, 0),
    "d": Colour("#626274", "#4c4c5c", 8),
    "G": Colour("#9fa1ae", "#858795", 7, 8),
    "g": Colour("#c3c5cf", "#aeb1bd", 7),
    "w": Colour("#f7f4ec", "#fffdf8", 15, 7),
    "c": Colour("#f2dcae", "#f7e3b5", 15, 7),
    "p": Colour("#f39aa8", "#ec8798", 13),
    "r": Colour("#e8282a", "#dc2626", 9),
    "R": Colour("#9c1c24", "#9c1c24", 1),
    "o": Colour("#f5982a", "#f08c1e", 3),
    "O": Colour("#c05f1a", "#b85616", 1),
    "y": Colour("#ffdb4d", "#ffcf26", 11),
    "Y": Colour("#cf9a1f", "#b9830c", 3),
    "t": Colour("#c79a62", "#b98850", 7, 3),
    "b": Colour("#8a5a33", "#84532c", 3),
    "B": Colour("#46291a", "#4d2d1b", 1),
    "s": Colour("#a9e1f7", "#8fd3f0", 14),
    "u": Colour("#3f7fd9", "#3573cc", 12),
    "U": Colour("#27468f", "#27468f", 4),
    "v": Colour("#9a55d6", "#8c46c9", 13),
    "V": Colour("#5a2a8a", "#5a2a8a", 5),
    "l": Colour("#8fd65a", "#86c94e", 10),
    "e": Colour("#4a9e3f", "#4f9f42", 2),
    "E": Colour("#1b4423", "#2f7436", 2),
}


def sheet(text: str) -> list[Sprite]:
    """Split a sprite sheet, in which the sprites stand side by side with spaces between."""
    return list(zip(*(row.split() for row in text.strip().splitlines()), strict=True))


_SMALL = sheet("""
ww....ww ...uuuuu b......b o......o GG..GG.s .....GG. Y......Y
wpwwwwpw .g..ussu bbttttbb oooOOooo GpGGpGss ....GppG .Y.yy.Y.
.wwwwww. .G..ussu yyyttyyy oooooooo .GGGG..s ..GGGGG. ..yrry..
YskYYksY uuuuuuuu ykyttyky olkookso .kGGk..t .GGrGGG. .yrwrry.
.wwwwww. yuuuuKK. yyyooyyy oowppwoo .gppg..t pGGGGGGV yrwrrrRy
..wppw.. uuuuKyyK btcoctcb wowwwwow UUwwUUGt .w.GGvVV .yrrrRy.
.uuwwuu. KK..KyyK btctcttb .oooooo. UUUUUU.t ..vvvvVV ..yRRy..
uuuwwuuu KK...KK. .bobbob. .ww..ww. GG..GG.t .VvyyvVV ...yy...
""")

_LARGE = sheet("""
.ww......ww. .gg......... bb........bb oo........oo ..........s. .w......dd.. Y..........Y
wppw.gg.wppw ..G..uuuuuuu .bbbttttbbb. opo......opo GG....GG.sss .w.....dppd. .Y...yy...Y.
wppwwwwwwppw ..G...usssu. .bcccttcccb. oooOoOOoOooo GpGGGGpG.sss .w...dddppd. ..YYyyyyYY..
.wwwwwwwwww. ..G...usssu. bcyyyccyyycb oooooOOooooo .GGGGGG...t. .w.ddkyddd.. ...yyrryy...
.wYYYwwYYYw. ..G...usssu. bcykyccykycb oolkooooksoo .GkGGkG...t. .wpddddddd.V ..yyrwrryy..
.YskYYYYksY. uuuuuuuuuuuu bcyyyooyyycb Oolkooooksoo .GGggGG...t. .w..wdwdddVV .yyrwwrrryy.
.wYYYwwYYYw. yuUuUuuKKKKu bbcccoocccbb ooowwppwwooo UUgppgUUU.t. yyy...GGGvvV yyrrwrrrrRyy
..wwwppwww.. uuUuUuKKyyKK BbttctOcttbB wwwwwOOwwwww UUUwwUUUUGGG dddvvvvvvvVV .yYrrrrrRYy.
..uuwwwwuu.. uuuuuuKyYYyK BbtctcctctbB .oowwwwwwoo. GUUUUUUU..t. .t...vvvvvVV ..YYrrRRYY..
.uuuuwwuuuu. .KKK..KyYYyK BbbtcttctbbB .ooOowwoOo.O GYYYyYYY..t. .....yyyyyVV ...YYRRYY...
.wuuuyuuuuw. .KyK..KKyyKK .BbbttttbbB. .oooowwooooO .UUUUUUU..t. ...VVvvvvvVV ....YYYY....
..UUUUUUUU.. .KKK...KKKK. BBBoBooBoBBB .wwOoooOww.. .GG...GG..t. ..VVVdd.ddVV .....YY.....
""")

TREE, PINE, ROSES, STACK = sheet("""
..eeee.. ...e.... ........ ........
.elleee. ...e.... ........ ........
eleeeeeE ..eeE... ..eeee.. ...yy...
eeereeeE ..leE... .erepeE. ..yyyY..
eeeeerEE .eeeEE.. eepeeerE .yyYyyY.
.EeeEEE. .leeeE.. ereerEEE .yyyyYY.
...bB... eeeeEEE. eeeEEpEE yyYyyyYY
...bB... ...B.... .EEEEEE. yyyyYYYY
""")

(POND,) = sheet("""
...uuuuuu..e
.uusssuuuu.e
uuuuuuulluue
.uuuuuuuuuu.
...UUUUUU...
""")
(FENCE,) = sheet("""
c...c...c...c
ttttttttttttt
c...c...c...c
""")
(WHEAT,) = sheet("""
y.y.y.y.y.y
Y.Y.Y.Y.Y.Y
e.e.e.e.e.e
""")
(CABBAGES,) = sheet("""
.l...l...l.
lel.lel.lel
BBBBBBBBBBB
""")
TOADSTOOL, PUMPKIN, DAISY, POPPY = sheet("""
rwr .e. .w. ...
rrr oOo wyw .r.
.c. oOo .e. .e.
""")
(FARMSTEAD,) = sheet("""
...GGG....gg.....B....
.GGrrrGG.gggg...RRRRR.
GrrrwrrrGgGgg..RRRRRRR
.rrrrrrr.gggg...ccccc.
.rrwBwrr.gGgg...cycyc.
.rrwBwrr.gggg...cycBc.
""")
MOON, SUN = sheet("""
.ccc. .yyy.
cc... yyyyy
cc... yyyyy
.ccc. .yyy.
""")
(CLOUD,) = sheet("""
...www....
.wwwwwwww.
""")


@cache
def portrait(card: Card, size: int) -> Sprite:
    """The picture of an obstacle or the Amulet: 8, 12 or 24 pixels each way."""
    index = list(Card).index(card)
    return _SMALL[index] if size == 8 else _LARGE[index] if size == 12 else doubled(_LARGE[index])


@cache
def doubled(sprite: Sprite) -> Sprite:
    """Twice the size, with its corners rounded off (the Scale2x algorithm)."""

    def at(x: int, y: int) -> str:
        return sprite[y][x] if 0 <= y < len(sprite) and 0 <= x < len(sprite[y]) else "."

    def quarter(x: int, y: int, across: int, down: int) -> str:
        beside, over = at(x + across, y), at(x, y + down)
        corner = beside == over and beside not in (at(x - across, y), at(x, y - down))
        return beside if corner else at(x, y)

    return tuple(
        "".join(quarter(x, y, across, down) for x in range(len(row)) for across in (-1, 1))
        for y, row in enumerate(sprite)
        for down in (-1, 1)
    )
