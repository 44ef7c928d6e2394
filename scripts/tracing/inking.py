"""Splits a rendered icon into patches of one colour, and chooses an ink for each."""

import colorsys
from dataclasses import dataclass

import numpy as np
from scipy import ndimage

PAPER, BLACK, RED, ORANGE, YELLOW, GREEN, BLUE, PURPLE, BROWN = range(9)
_DARKER = {PAPER: BLACK, YELLOW: ORANGE, ORANGE: BROWN}
_LIGHTER = {BROWN: ORANGE, ORANGE: YELLOW, GREEN: YELLOW}
PIXEL = 6.6
"""About how many of the icon's pixels make one of the canvas's."""
_SHADING = 9
"""Colours nearer than this are shades of one surface."""
_THIN = 1.5 * PIXEL
_SMALL = 10 * PIXEL**2


@dataclass
class Patches:
    numbers: np.ndarray
    """Each pixel's patch, or 0 outside the icon."""
    inks: np.ndarray
    """By patch, like the rest."""
    surfaces: np.ndarray
    """A line divides two patches that have one ink and different surfaces."""
    widths: np.ndarray
    areas: np.ndarray
    spots: list[int]
    """Small patches that stand out, such as eyes."""


def nearest_ink(rgb: np.ndarray) -> int:
    """By hue, as a person picks a crayon. There is no grey or pink."""
    hue, saturation, value = colorsys.rgb_to_hsv(*(rgb / 255))
    hue *= 360
    if value < 0.27 or (value < 0.46 and (saturation < 0.3 or 200 < hue < 320)):
        return BLACK
    if saturation < 0.24 or (saturation < 0.33 and 175 < hue < 245 and value > 0.9):
        return PAPER
    if 8 <= hue < 45 and (value < 0.72 or (value < 0.86 and saturation < 0.6)):
        return BROWN if value < 0.75 else ORANGE
    if hue < 14 or hue >= 315:
        return BROWN if value < 0.55 else PAPER if saturation < 0.3 else RED
    if hue < 68:
        return ORANGE if (hue < 36.5 and saturation > 0.5) or hue < 28 else YELLOW
    return GREEN if hue < 175 else BLUE if hue < 245 else PURPLE


def _lightness(rgb: np.ndarray) -> float:
    return float(rgb @ (0.3, 0.59, 0.11)) / 2.55


def _difference(one: np.ndarray, other: np.ndarray) -> float:
    return max(abs(_lightness(one) - _lightness(other)), float(abs(one - other).max()) / 5)


def _numbered(rgba: np.ndarray) -> tuple[np.ndarray, list[np.ndarray]]:
    """Each pixel's patch and each patch's colour. Gradients are cut into bands."""
    solid = rgba[..., 3] > 100
    keys = np.where(solid, (rgba[..., :3] >> 3).astype(int) @ (1024, 32, 1), -1)
    numbers, colours = np.zeros(keys.shape, int), [np.full(3, 255.0)]
    for key, count in zip(*np.unique(keys[solid], return_counts=True), strict=True):
        if count > PIXEL:
            same = keys == key
            found, patches = ndimage.label(same, np.ones((3, 3)))
            numbers[same] = found[same] + len(colours) - 1
            colours += [rgba[same][0, :3].astype(float)] * patches
    specks = (np.bincount(numbers.ravel())[numbers] <= PIXEL) | (solid & (numbers == 0))
    nearest = ndimage.distance_transform_edt(specks, return_distances=False, return_indices=True)
    return numbers[tuple(nearest)], colours


def patches(rgba: np.ndarray, swaps: dict[int, int], *, fine: bool = False) -> Patches:
    """`swaps` replaces the inks that the icon's colours would get. `fine` keeps faint shading."""
    numbers, colours = _numbered(rgba)
    count = len(colours)
    areas = np.bincount(numbers.ravel(), minlength=count)
    borders = np.zeros((count, count))
    for one, other in (numbers[1:], numbers[:-1]), (numbers[:, 1:], numbers[:, :-1]):
        np.add.at(borders, (one[one != other], other[one != other]), 1)
    borders += borders.T
    widths = 2.4 * areas / np.maximum(borders.sum(axis=1), 1)
    natural = [swaps.get(ink, ink) for ink in map(nearest_ink, colours)]
    inks, surfaces, spots = np.array(natural), np.arange(count), []
    done: list[int] = []
    for patch in sorted(np.flatnonzero(areas[1:]) + 1, key=lambda n: -areas[n]):
        beside = [n for n in done if borders[patch, n] > 0.12 * borders[patch].sum()]
        done.append(patch)
        if not beside:
            continue
        ground = max(beside, key=lambda n: borders[patch, n] * (1 + (inks[n] == inks[patch])))
        difference = _difference(colours[patch], colours[ground])
        darker = _lightness(colours[patch]) < _lightness(colours[ground])
        detail = widths[patch] < _THIN or areas[patch] < _SMALL
        rim = widths[patch] < _THIN and borders[patch, 0] > 0.3 * borders[patch].sum()
        faint = _SHADING * (0.6 if widths[patch] < PIXEL and natural[patch] != PAPER else 1)
        faint *= 0.25 if fine else 1
        if (difference < faint or rim) and natural[patch] == natural[ground]:
            inks[patch], surfaces[patch] = inks[ground], surfaces[ground]
        elif inks[patch] == inks[ground] and (detail or inks[patch] == BLACK):
            surfaces[patch] = surfaces[ground]
            if darker and inks[patch] != BLACK:
                inks[patch] = _DARKER.get(inks[patch], BLACK)
            elif not darker and difference > 1.5 * _SHADING:
                inks[patch] = _LIGHTER.get(inks[patch], PAPER)
        if inks[patch] != inks[ground] and difference > 25 and areas[patch] < _SMALL / 3:
            spots.append(patch)
    inks[0] = PAPER
    return Patches(numbers, inks, surfaces, widths, areas, spots)
