"""A pawn, in each size and for each kind of terminal. Every one wears its seat's shape."""

from textual.geometry import Offset

from honor_tui.kit.look import Look
from honor_tui.kit.palette import PAPER, Ink, Piece
from honor_tui.kit.surface import Surface
from honor_tui.sticky_pit.colours import lit, shaded
from honor_tui.sticky_pit.layout import Scale

# @ is the seat's shape.
_GLYPHS = {
    Scale.SMALL: (" @ ", "▟█▙"),
    Scale.MEDIUM: ("  @  ", " ▟█▙ ", "▝▀▀▀▘"),
}
_ASCII = {
    Scale.SMALL: (" @ ", "/_\\"),
    Scale.MEDIUM: (" (@) ", " / \\ ", "/___\\"),
    Scale.LARGE: ("  _  ", " (@) ", " ) ( ", "/___\\"),
    Scale.HUGE: ("   .-.   ", "  ( @ )  ", "   ) (   ", "  /   \\  ", " (_____) "),
}
# p is the seat's colour, h its highlight and s its shadow.
_PIXELS = {
    Scale.LARGE: (
        ".......",
        "..hpp..",
        "..ppp..",
        "...s...",
        "..hpp..",
        "..ppp..",
        ".hppps.",
        ".sssss.",
    ),
    Scale.HUGE: (
        ".........",
        "...hpp...",
        "..hhppp..",
        "..hppps..",
        "...pps...",
        "..hppps..",
        "...pps...",
        "...pps...",
        "..hpppp..",
        "..hppps..",
        ".hppppps.",
        ".sssssss.",
    ),
}


def pawn_height(scale: Scale, look: Look) -> int:
    if look.ascii or scale in _GLYPHS:
        return len((_ASCII if look.ascii else _GLYPHS)[scale])
    return len(_PIXELS[scale]) // 2


def paint_pawn(surface: Surface, foot: Offset, piece: Piece, scale: Scale, look: Look) -> None:
    top = foot.y + 1 - pawn_height(scale, look)
    if look.ascii or scale in _GLYPHS:
        rows = [row.replace("@", piece.shape) for row in (_ASCII if look.ascii else _GLYPHS)[scale]]
        for y, row in enumerate(rows, top):
            solid = row.strip()
            surface.put(foot.x - len(solid) // 2, y, solid, piece.ink)
        return
    colour, picture = piece.colour, _PIXELS[scale]
    tones = {"p": colour, "h": lit(colour), "s": shaded(colour)}
    if not look.colour:
        tones = dict.fromkeys(tones, colour)
    surface.pixels(foot.x - len(picture[0]) // 2, top, picture, tones)
    surface.put(foot.x, foot.y - 1, piece.shape, Ink(colour, PAPER, reverse=True))
