"""What is cached while a move is picked never changes the picture."""

import pytest

from honor_tui.kit.look import Depth, Look
from honor_tui.kit.surface import Surface
from honor_tui.sticky_pit.layout import lay_out
from honor_tui.sticky_pit.painter import StickyPitPainter
from honor_tui.sticky_pit.town import Guidance, paint_town
from tests.support.sticky_pit import position
from tests.support.sticky_pit_board import go, table_at

CROWDED = position(
    {0: "B2 A1 G7 F6", 1: "B3 G1 C6 A8", 2: "H8 F3 H1 E3", 3: "pit pit C2 A2"}, bus="F5", car="D7"
)


@pytest.mark.parametrize("look", [Look(), Look(Depth.NONE, ascii=True)])
async def test_each_option_looks_as_it_does_when_every_layer_is_painted_in_order(look):
    async with table_at(CROWDED, 4) as person:
        await go(person, "enter")
        painter = StickyPitPainter(scene=person.board.scene, look=look)
        painter.set_offer(person.board.offer)
    picker = painter.picker
    assert len(picker.options) > 4
    for size, painter.risk in (((80, 19), False), ((80, 19), True), ((140, 45), False)):
        layout, guidance = lay_out(*size), Guidance(painter.me, True, picker, painter._chances())
        for option in picker.options:
            picker.current = option
            cached, whole = Surface(*size), Surface(*size)
            painter.paint(cached)
            painter._paint_background(layout, guidance, whole)
            paint_town(whole, layout.grid, painter.shown, painter.scene, guidance, look)
            assert cached.rows == whole.rows
