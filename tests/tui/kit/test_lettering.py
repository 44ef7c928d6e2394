"""Large capitals."""

import pytest

from honor_tui.kit.lettering import lettering_height, paint_lettering
from honor_tui.kit.look import Look
from honor_tui.kit.palette import GOLD, PAPER, RED
from honor_tui.kit.surface import Surface


def inked(text, scale, look):
    surface = Surface(120, lettering_height(scale))
    paint_lettering(surface, 0, text, scale, look, GOLD, RED)
    return {
        (x, y)
        for y, row in enumerate(surface.rows)
        for x, (glyph, ink) in enumerate(row)
        if glyph != " " or ink.reverse or ink.bg not in (None, PAPER)
    }


@pytest.mark.parametrize("scale", [1, 2, 3])
def test_letters_never_touch_even_by_their_shadows(scale):
    columns = {x for x, _ in inked("SYSTEM", scale, Look())}
    assert sum(x - 1 not in columns for x in columns) == len("SYSTEM")


@pytest.mark.parametrize("letter", "KVXYZ7")
def test_a_diagonal_is_unbroken_in_ascii(letter):
    left = inked(letter, 1, Look(ascii=True))
    reached = [left.pop()]
    for x, y in reached:
        near = {(x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)} & left
        left -= near
        reached += near
    assert not left
