"""The colours that carry meaning stay apart for someone who lacks any one kind of cone.

The simulation is that of Machado, Oliveira and Fernandes (2009) at full severity, on linear RGB.
A difference is the distance in CIELAB, where about 2 can just be noticed.
"""

from itertools import combinations, product
from math import dist

import pytest

from honor_tui.kit.look import Depth, Look
from honor_tui.kit.palette import PIECES, Ink
from honor_tui.sticky_pit import colours
from honor_tui.sticky_pit.targets import BANDS

VISIONS = {
    "usual": ((1, 0, 0), (0, 1, 0), (0, 0, 1)),
    "protan": (
        (0.152286, 1.052583, -0.204868),
        (0.114503, 0.786281, 0.099216),
        (-0.003882, -0.048116, 1.051998),
    ),
    "deutan": (
        (0.367322, 0.860646, -0.227968),
        (0.280085, 0.672501, 0.047413),
        (-0.011820, 0.042940, 0.968881),
    ),
    "tritan": (
        (1.255528, -0.076749, -0.178779),
        (-0.078411, 0.930809, 0.147602),
        (0.004733, 0.691367, 0.303900),
    ),
}
TO_XYZ = ((0.4124, 0.3576, 0.1805), (0.2126, 0.7152, 0.0722), (0.0193, 0.1192, 0.9505))
APART = 15
LOOKS = [Look(depth, light) for depth in (Depth.TRUE, Depth.EXTENDED) for light in (False, True)]
SEATS = [piece.colour for piece in PIECES]


def times(matrix, vector):
    return [sum(a * b for a, b in zip(row, vector, strict=True)) for row in matrix]


def lab(rgb, vision):
    linear = [v / 12.92 if v <= 0.04045 else ((v + 0.055) / 1.055) ** 2.4 for v in rgb]
    seen = [min(1, max(0, part)) for part in times(VISIONS[vision], linear)]
    shares = (part / sum(row) for part, row in zip(times(TO_XYZ, seen), TO_XYZ, strict=True))
    x, y, z = (t ** (1 / 3) if t > 0.008856 else 7.787 * t + 16 / 116 for t in shares)
    return 116 * y - 16, 500 * (x - y), 200 * (y - z)


def too_close(pairs, look):
    def seen(colour, vision):
        return lab(look.style(Ink(colour)).color.get_truecolor().normalized, vision)

    return [
        (vision, one[look.light], other[look.light], round(apart))
        for (one, other), vision in product(pairs, VISIONS)
        if (apart := dist(seen(one, vision), seen(other, vision))) < APART
    ]


def test_the_simulation_confuses_a_red_and_a_green_that_usual_vision_does_not():
    red, green = (0.8, 0.3, 0.2), (0.45, 0.52, 0.18)
    assert dist(lab(red, "usual"), lab(green, "usual")) > 60
    assert dist(lab(red, "deutan"), lab(green, "deutan")) < APART


@pytest.mark.parametrize("look", LOOKS, ids=lambda look: f"{look.depth}{' light' * look.light}")
class TestEveryVision:
    def test_the_seats_differ(self, look):
        assert not too_close(combinations(SEATS, 2), look)

    def test_the_bands_of_risk_differ_from_each_other_and_from_the_road(self, look):
        bands = [band.colour for band in BANDS]
        assert not too_close(combinations([*bands, colours.ASPHALT], 2), look)

    def test_the_bus_and_the_car_differ(self, look):
        assert not too_close([(colours.BUS, colours.CAR)], look)

    def test_a_pawn_differs_from_any_ground_that_it_can_stand_on(self, look):
        ground = colours.ground(look)
        floors = [colours.ASPHALT, *ground.lawn, *ground.paving, *sum(ground.claimed.values(), ())]
        assert not too_close(product(SEATS, floors), look)


@pytest.mark.parametrize("light", [False, True])
def test_in_16_colours_no_seat_shares_a_hue_with_another_or_with_a_vehicle(light):
    look = Look(Depth.BASIC, light)
    used = (*SEATS, colours.BUS, colours.CAR)
    assert len({look.style(Ink(colour)).color.number % 8 for colour in used}) == len(used)
