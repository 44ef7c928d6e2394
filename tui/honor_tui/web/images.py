"""Finished pictures, the games' posters and QR codes, as data URLs for `<img>`."""

from base64 import b64encode
from functools import lru_cache
from itertools import groupby

import segno

from honor_core.sketch.canvas import Canvas
from honor_core.sketch.marks import HEIGHT, WIDTH, Mark
from honor_tui.kit.look import Look
from honor_tui.kit.palette import PANEL
from honor_tui.kit.surface import Surface
from honor_tui.kit.tile import PICTURE_ROWS, Tile
from honor_tui.sketch.inks import PAINTS
from honor_tui.web.items import hex_of

_SAVED_SCALE = 12


@lru_cache(maxsize=64)
def picture_url(marks: tuple[Mark, ...]) -> str:
    colours = [PAINTS[ink].colour.light for ink in Canvas(marks).pixels]
    return _url([colours[y * WIDTH : (y + 1) * WIDTH] for y in range(HEIGHT)])


@lru_cache(maxsize=16)
def poster_url(tile: Tile, light: bool) -> str:
    surface = Surface(40, 2 * PICTURE_ROWS)
    tile.paint(surface, Look(light=light))
    rows = [
        [hex_of((ink.fg if glyph in filled else ink.bg) or PANEL, light) for glyph, ink in row]
        for row in surface.rows
        for filled in (("▀", "█"), ("▄", "█"))
    ]
    return _url(rows)


@lru_cache(maxsize=16)
def code_url(link: str) -> str:
    rows = segno.make(link, micro=False).matrix_iter()
    return _url([["#000" if dark else "#fff" for dark in row] for row in rows])


def _url(rows: list[list[str]]) -> str:
    paths: dict[str, list[str]] = {}
    for y, row in enumerate(rows):
        x = 0
        for colour, run in groupby(row):
            length = len(list(run))
            paths.setdefault(colour, []).append(f"M{x} {y}.5h{length}")
            x += length
    width, height = len(rows[0]), len(rows)
    body = "".join(f'<path stroke="{c}" d="{"".join(path)}"/>' for c, path in paths.items())
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" '
        f'width="{width * _SAVED_SCALE}" height="{height * _SAVED_SCALE}" '
        f'shape-rendering="crispEdges">{body}</svg>'
    )
    return f"data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}"
