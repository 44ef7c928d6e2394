"""One's own piece, the cards' distances and the numbers of the spaces, from the painter alone."""

import re

import pytest

from honor_tui.amulet.layout import lay_out
from honor_tui.amulet.painter import AmuletPainter
from honor_tui.amulet.route import plan_route
from honor_tui.amulet.scenery import painterly
from honor_tui.kit.look import Depth, Look
from honor_tui.kit.surface import Surface
from tests.support.amulet import position
from tests.support.amulet_board import offer_of, scene_of

SIZES = [(80, 19), (120, 31), (200, 50)]
LOOKS = {
    "true": Look(),
    "16": Look(Depth.BASIC),
    "no colour": Look(Depth.NONE),
    "ascii": Look(ascii=True),
}
every_look = pytest.mark.parametrize("look", LOOKS.values(), ids=LOOKS)
every_size = pytest.mark.parametrize("size", SIZES)


def painted(match, look, size, viewer=0):
    """The whole picture, the farm in it, and the route on the farm."""
    painter = AmuletPainter(scene=scene_of(match, viewer), look=look)
    painter.set_offer(offer_of(match) if viewer == 0 else None)
    surface, layout = Surface(*size), lay_out(*size)
    painter.paint(surface)
    farm = [
        row[layout.farm.x : layout.farm.right]
        for row in surface.rows[layout.farm.y : layout.farm.bottom]
    ]
    return (
        surface,
        farm,
        plan_route(match.view.track, layout.scale, layout.farm.size, painterly(look)),
    )


def text_in(rows, region):
    part = (row[max(0, region.x) : region.right] for row in rows[max(0, region.y) : region.bottom])
    return "\n".join("".join(glyph for glyph, _ in row) for row in part)


@every_look
@every_size
def test_a_tag_beside_ones_own_piece_hides_no_piece_and_no_name(look, size):
    for space in (0, 8, 19, 24, 39, 55):
        match = position(space, "owl owl owl", others=(space, space + 1, max(0, space - 1)))
        surface, farm, route = painted(match, look, size)
        assert surface.text().count("YOU") == 1
        assert " ● YOU " in text_in(farm, route.spaces[space].grow((1, 7, 1, 7)))
        for shape, at in zip("●▲■◆", match.state.positions, strict=True):
            assert shape in text_in(farm, route.spaces[at]), (space, shape)
        for name in ("START", "Mr. Ages", "Tractor", "Owl", "Dragon", "Brutus", "Jenner", "FINISH"):
            assert name in text_in(farm, surface.region), (space, name)


@pytest.mark.parametrize("name", ["16", "no colour", "ascii"])
def test_in_a_line_drawing_only_ones_own_piece_is_solid(name):
    _, farm, _ = painted(position(5, "owl owl owl", others=(5, 20, 33)), LOOKS[name], SIZES[0])
    assert {glyph for row in farm for glyph, ink in row if ink.reverse} == set(" ●YOU")


def test_a_spectator_sees_no_tag():
    surface, _, _ = painted(position(5, "owl owl owl"), Look(), SIZES[0], viewer=None)
    assert "YOU" not in surface.text()


@every_look
@every_size
def test_a_card_says_how_far_ahead_its_obstacle_is_apart_from_its_key(look, size):
    surface, farm, _ = painted(position(32, "tractor jenner amulet").draw("brutus"), look, size)
    tray = surface.text().splitlines()[len(farm) + 1 :]
    names = next(y for y, row in enumerate(tray) if "Jenner" in row)
    foot = next(row for row in tray if "ahead" in row)
    assert re.findall(r"past|wins|\d+ ahead", foot) == ["past", "16 ahead", "wins", "8 ahead"]
    assert tray[names + 1] != foot
    assert re.findall(r"\d", tray[names + 1])[:4] == ["1", "2", "3", "4"]


@every_look
@every_size
def test_the_spaces_are_numbered_at_least_every_other_one(look, size):
    _, farm, route = painted(position(0, "owl owl owl"), look, size)
    for number in range(4 if size == SIZES[0] else 3, 56, 2 if size == SIZES[0] else 1):
        assert str(number) in text_in(farm, route.spaces[number].grow((0, 1, 0, 0))), number
