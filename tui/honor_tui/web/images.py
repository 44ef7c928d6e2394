"""Finished pictures, the games' posters, charts and QR codes, as data URLs for `<img>`."""

from base64 import b64encode
from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby

import segno

from honor_core.sketch.canvas import Canvas
from honor_core.sketch.marks import HEIGHT, WIDTH, Mark
from honor_tui.kit.chart import resampled
from honor_tui.kit.look import Look
from honor_tui.kit.palette import PANEL
from honor_tui.kit.surface import Surface
from honor_tui.kit.tile import PICTURE_ROWS, Tile
from honor_tui.sketch.inks import PAINTS
from honor_tui.web.items import hex_of

_SAVED_SCALE = 12
_CHART_WIDTH, _CHART_HEIGHT, _MOST_POINTS = 600, 100, 120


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


def chart_url(values: Sequence[float], colour: str) -> str:
    """An area chart of values from 0 to 1, with a faint line at a half."""
    shown, width, height = (
        resampled(values, max(2, min(len(values), _MOST_POINTS))),
        _CHART_WIDTH,
        _CHART_HEIGHT,
    )
    points = " ".join(
        f"{width * x / (len(shown) - 1):.0f},{height * (1 - value):.0f}"
        for x, value in enumerate(shown)
    )
    return _svg_url(
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" fill="{colour}">'
        f'<rect width="{width}" height="{height}" opacity=".12"/>'
        f'<rect y="{height // 2}" width="{width}" height="1" opacity=".4"/>'
        f'<polygon points="0,{height} {points} {width},{height}"/></svg>'
    )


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
    return _svg_url(svg)


def _svg_url(svg: str) -> str:
    return f"data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}"
