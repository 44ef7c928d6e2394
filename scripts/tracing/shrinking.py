"""Brings an icon's patches down to the canvas's pixels, with a black line around them."""

import numpy as np
from scipy import ndimage

from honor_core.sketch.marks import HEIGHT, WIDTH
from scripts.tracing.inking import BLACK, PAPER, PIXEL, YELLOW, Patches

_SAMPLES = 6
"""Each way, in one of the canvas's pixels."""
_INSIDE, _TOUCHED = 0.72, 0.42
"""How much of a pixel the icon must cover for it to be filled, and to be drawn at all."""
_WIDEST = WIDTH - 4


def shrunk(patches: Patches, size: float, stretch: float, tilt: float) -> np.ndarray:
    """Rows of inks, cropped. At a `size` of 1 they are as tall or as wide as will fit."""
    cover = _cover(patches, size, stretch, tilt)
    filled = 1 - cover[..., 0]
    inside = filled >= _INSIDE
    # A thin patch needs less of a pixel to win it, or lines would break up.
    votes = cover * np.clip(1.25 * PIXEL / np.maximum(patches.widths, 1), 1, 1.9)
    votes[..., 0] = 0
    by_ink = votes @ np.eye(9)[patches.inks]
    inks = by_ink.argmax(axis=2)
    winners = np.where(patches.inks == inks[..., None], votes, -1).argmax(axis=2)
    for spot in patches.spots:
        at = np.unravel_index(cover[..., spot].argmax(), inks.shape)
        if cover[..., spot].sum() > 0.45:
            inks[at], winners[at] = patches.inks[spot], spot

    # Only what is wide enough to fill gets an outline. The rest is a line in its own ink.
    body = ndimage.binary_opening(inside, np.ones((2, 2)))
    body = inside & ndimage.binary_dilation(body)
    line = ~body & (filled >= _TOUCHED)
    picture = np.where(body | line, inks, PAPER)
    picture[line & np.isin(inks, (PAPER, YELLOW))] = BLACK
    picture[_divisions(patches, winners, inks, body)] = BLACK
    picture[ndimage.binary_dilation(body & (inks != BLACK)) & ~body] = BLACK
    rim = ~body & ndimage.binary_dilation(body, np.ones((3, 3))) & (picture != BLACK)
    picture[rim & ~ndimage.binary_dilation(line & ~rim & (picture != BLACK))] = PAPER
    picture[line & ndimage.binary_dilation(body)] = BLACK
    return picture[ndimage.find_objects((picture > 0).astype(int))[0]].astype(np.uint8)


def _cover(patches: Patches, size: float, stretch: float, tilt: float) -> np.ndarray:
    """For each of the canvas's pixels, the share that each patch covers."""
    turn = np.array([[np.cos(tilt), -np.sin(tilt)], [np.sin(tilt), np.cos(tilt)]])
    turn = np.diag((1, stretch)) @ turn
    points = turn @ np.array(np.nonzero(patches.numbers))
    low, high = points.min(axis=1), points.max(axis=1)
    scale = size * min((HEIGHT - 2, _WIDEST - 2) / (high - low))
    # Whole pixels each way, so that both sides of a symmetrical icon come out alike.
    spans = np.maximum(np.rint((high - low) * scale), 1).astype(int)
    axes = [
        start + ((np.arange((span + 2) * _SAMPLES) + 0.5) / _SAMPLES - 1) * (end - start) / span
        for start, end, span in zip(low, high, spans, strict=True)
    ]
    places = np.tensordot(np.linalg.inv(turn), np.meshgrid(*axes, indexing="ij"), 1)
    samples = ndimage.map_coordinates(patches.numbers, places, order=0)
    rows, columns = np.indices(samples.shape) // _SAMPLES
    shape = (*(spans + 2), len(patches.inks))
    cells = np.ravel_multi_index((rows, columns, samples), shape).ravel()
    return np.bincount(cells, minlength=np.prod(shape)).reshape(shape) / _SAMPLES**2


def _divisions(
    patches: Patches, winners: np.ndarray, inks: np.ndarray, body: np.ndarray
) -> np.ndarray:
    """Where two surfaces of one ink meet. The line takes its pixels from the larger."""
    surfaces = patches.surfaces[winners]
    rank = patches.areas[surfaces] * len(patches.areas) + surfaces
    lines = np.zeros(body.shape, bool)
    for shift in (0, 1), (0, -1), (1, 0), (-1, 0):
        other_rank, other_ink, other_body = (np.roll(a, shift, (0, 1)) for a in (rank, inks, body))
        lines |= body & other_body & (inks == other_ink) & (rank > other_rank)
    return lines
