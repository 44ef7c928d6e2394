"""The board at each size and in each kind of terminal."""

from itertools import combinations, product

import pytest
from textual.geometry import Region

from honor_core.sticky_pit import GAME
from honor_core.sticky_pit.board import SQUARES
from honor_net.status import Presence, SeatInfo
from honor_tui.kit.board import Scene
from honor_tui.kit.glyphs import to_ascii
from honor_tui.kit.palette import PIECES
from honor_tui.kit.surface import Surface
from honor_tui.sticky_pit.layout import lay_out
from honor_tui.sticky_pit.seats import paint_seats
from tests.support.sticky_pit import position
from tests.support.sticky_pit_board import go, layout_of, shown_in, shown_on, state_of, table_at

MID_GAME = position(
    {0: "B2 A1 G7 F6", 1: "pit G1 C6 A8", 2: "H8 F3 H1 E3", 3: "pit pit C2 A2"},
    claims={0: 2, 1: 3, 2: 1, 3: 0},
    bus="F5",
    car="D7",
)
SIZES = [(80, 24), (100, 32), (120, 40), (200, 60)]
MODES = {
    "true colour": {},
    "light": {"background": "light"},
    "256": {"colours": "256"},
    "16": {"colours": "16"},
    "no colour": {"colours": "none"},
    "ascii": {"characters": "ascii"},
    "bare": {"characters": "ascii", "colours": "none"},
}


@pytest.mark.parametrize("mode", MODES)
async def test_the_glyphs_alone_tell_the_whole_position_at_every_size(mode):
    async with table_at(MID_GAME, 3, settings=MODES[mode]) as person:
        ascii = person.app.look.ascii
        assert ascii == ("characters" in MODES[mode])

        def glyph(text):
            return to_ascii(text) if ascii else text

        shapes = [glyph(piece.shape) for piece in PIECES]
        for size in SIZES:
            await person.pilot.resize_terminal(*size)
            await person.until(lambda: person.board.surface.width == size[0])  # noqa: B023
            layout = layout_of(person)
            for square in set(SQUARES) - set(MID_GAME.traffic):
                owner = MID_GAME.owner(square)
                seen = [s for s in range(4) if shapes[s] in shown_on(person, str(square))]
                assert seen == ([] if owner is None else [owner]), (size, square)
            assert glyph("←") in shown_in(person, layout.grid.around({MID_GAME.traffic.bus}))
            assert glyph("↓") in shown_on(person, "D7")
            pit = shown_in(person, layout.pit)
            assert [shape in pit for shape in shapes] == [False, True, False, True]
            assert glyph("×") + "2" in pit
            assert "YOUR GOAL" in person.rows[layout.grid.y][layout.grid.region.width // 2 :]
            assert person.rows[layout.grid.region.bottom + 2].split()[:8] == list("ABCDEFGH")
            if ascii:
                assert person.text.isascii()
                assert person.text.count("?") == 1, "only the help key"
        await go(person, "enter")
        await go(person, "tab", "right", "enter")
        assert state_of(person).pawns != MID_GAME.pawns


def test_the_parts_fit_any_terminal_without_overlapping():
    for width, height in product(range(80, 260, 3), range(19, 80)):
        layout = lay_out(width, height)
        town = layout.grid.region.grow((1, 0, 2, 2))
        parts = [town, layout.seats, layout.die, layout.traffic, layout.pit, layout.log]
        parts.append(layout.risk_key)
        assert all(Region(0, 0, width, height).contains_region(part) for part in parts)
        assert not any(one.intersection(other).area for one, other in combinations(parts, 2))
        assert min(layout.log.height - 4, layout.log.width - 22, layout.pit.height - 4) >= 0
        assert layout.risk_key.width >= 28


@pytest.mark.parametrize(("width", "height"), [(80, 19), (120, 35), (200, 55)])
def test_the_board_grows_to_fill_the_terminal(width, height):
    layout = lay_out(width, height)
    assert layout.log.right - layout.grid.x >= 0.96 * width
    assert layout.grid.region.height + 3 >= 0.9 * height


async def test_wide_names_and_markup_leave_the_grid_as_it_was():
    async with table_at(MID_GAME) as person:
        town = shown_in(person, layout_of(person).grid.region)
    names = ("狐狸狐狸狐狸狐狸狐狸", "🐔👩‍👩‍👧🐔", "[/x][b]", "Ioooooooooooooo")
    async with table_at(MID_GAME, names=names) as person:
        layout = layout_of(person)
        assert shown_in(person, layout.grid.region) == town
        seats = shown_in(person, layout.seats).splitlines()
        assert [row[-1] for row in seats] == list("╮││││╯")
        assert "[/x][b]" in seats[3]
        assert {strip.cell_length for strip in person.page._compositor.render_strips()} == {80}


@pytest.mark.parametrize(
    ("height", "tags"),
    [(6, ["you", "bot", "lost", "away"]), (10, ["you", "hard bot", "reconnecting", "away"])],
)
def test_the_seats_say_who_is_there_and_how_far_along(height, tags):
    presences = (Presence.HERE, Presence.BOT, Presence.RECONNECTING, Presence.AWAY)
    seats = tuple(
        SeatInfo(seat, "Bartholomew Wren", "hard", seat, None, presence, seat == 0)
        for seat, presence in enumerate(presences)
    )
    surface = Surface(28 if height == 6 else 34, height)
    scene = Scene(MID_GAME, 0, seats, {}, GAME.need(MID_GAME), 1)
    paint_seats(surface, scene, MID_GAME, None, print)
    rows = [row for row in surface.text().splitlines() if "Bart" in row]
    for row, tag, pawns in zip(rows, tags, ("●···", "▲··≈", "■···", "◆·≈≈"), strict=True):
        assert tag in row
        assert pawns in row
