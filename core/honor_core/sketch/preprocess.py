"""Reduces a canvas to what the network sees: the lines, cropped and scaled to a small square.

Colour, fills, position and size are gone by then, so the network need not learn to ignore
them. Every sum is of whole numbers, so every machine sees the same.
"""

from functools import cache
from itertools import pairwise
from math import isqrt

from honor_core.sketch.arrays import Floats, NDArray, np
from honor_core.sketch.marks import COLOURS, HEIGHT, WIDTH

SIDE = 32
_INNER = 30
_SPECK_PIXELS = 4
_SPECK_GAP = 7
_UNIT = 64
"""A full weight in a resampling matrix."""


def see(pixels: bytes | bytearray) -> Floats:
    """A `SIDE` by `SIDE` image of whole numbers from 0 (paper) to 255."""
    lines = _lines(np.frombuffer(pixels, np.uint8).reshape(HEIGHT, WIDTH))
    if not lines.any():
        return np.zeros((SIDE, SIDE), np.float32)
    lines = lines[_extent(lines.sum(axis=1))]
    lines = lines[:, _extent(lines.sum(axis=0))]
    height, width = lines.shape
    longer = max(height, width)
    # A thin picture is stretched half-way to a square: it keeps its detail and still looks thin.
    rows, columns = (_resampler(n, isqrt(_INNER * _INNER * n // longer)) for n in (height, width))
    image: Floats = np.minimum(np.rint(rows @ lines.astype(np.float32) @ columns.T / 16), 255)
    return image


def _lines(inks: NDArray[np.uint8]) -> NDArray[np.bool_]:
    """The borders between colours, each drawn on the side of the colour used more thinly.

    So an outline survives and the fill inside or around it goes, and a solid shape with no
    outline leaves its rim.
    """
    lowest = _nearby(inks, np.minimum)
    lines: NDArray[np.bool_] = inks > lowest
    if inks.max() > 1:
        area = np.bincount(inks.ravel(), minlength=COLOURS + 1)
        inside = np.bincount(inks[_nearby(inks, np.maximum) == lowest], minlength=COLOURS + 1)
        solidity = inside / np.maximum(area, 1)
        solidity[0] = 2
        rank = np.argsort(np.argsort(solidity, kind="stable")).astype(np.uint8)[inks]
        lines = _nearby(rank, np.maximum) > rank
    return lines


def _nearby(grid: NDArray[np.uint8], pick: np.ufunc) -> NDArray[np.uint8]:
    """The greatest or least of each pixel's three by three neighbourhood."""
    for _ in range(2):
        spread = grid.copy()
        pick(spread[1:], grid[:-1], out=spread[1:])
        pick(spread[:-1], grid[1:], out=spread[:-1])
        grid = spread.T
    return grid


def _extent(ink: NDArray[np.int_]) -> slice:
    """The inked rows or columns, less a far-off speck: a slip of the mouse or the eraser."""
    inked = np.flatnonzero(ink).tolist()
    start, end, total = inked[0], inked[-1], int(ink.sum())
    speck = min(_SPECK_PIXELS, total // 10)
    for before, after in pairwise(inked):
        if after - before > _SPECK_GAP:
            if ink[:after].sum() <= speck:
                start = after
            elif ink[after:].sum() <= speck:
                end = min(end, before)
    return slice(start, end + 1)


@cache
def _resampler(source: int, target: int) -> Floats:
    """The matrix that scales `source` pixels to `target` and centres them in `SIDE`."""
    # Positions are in units of 1 / (2 * source) of a pixel of the result.
    to = (2 * np.arange(SIDE) + 1 - SIDE) * source
    of = (2 * np.arange(source) + 1 - source) * target
    reach = 2 * max(source, target)
    tent = np.maximum(reach - np.abs(to[:, None] - of[None, :]), 0)
    matrix: Floats = (tent * _UNIT // reach).astype(np.float32)
    return matrix
