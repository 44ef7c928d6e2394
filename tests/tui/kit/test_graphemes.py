"""What a reader sees as one character stays whole, and its neighbours keep their columns."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.segment import Segment
from textual import events

from honor_tui.kit.field import Field
from honor_tui.kit.glyphs import to_ascii
from honor_tui.kit.lines import cut, glyphs, text_of, width_of, wrap
from honor_tui.kit.look import Depth, Look
from honor_tui.kit.surface import Surface
from honor_tui.terminal.cells import cells_of
from honor_tui.terminal.frames import Frames
from honor_tui.terminal.graphemes import NARROW, visible_graphemes
from tests.support.kit import OneField, showing

WIDTHS = {
    "👨\u200d👩\u200d👧\u200d👦": 2,
    "👩🏽\u200d🚀": 2,
    "👍🏿": 2,
    "✌🏽": 2,
    "🇯🇵": 2,
    "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f": 2,
    "🏳\ufe0f\u200d🌈": 2,
    "❤\ufe0f": 2,
    "❤\ufe0e": 1,
    "1\ufe0f\u20e3": 2,
    "\U0001fae8": 2,
    "e\u0323\u0302": 1,
    "か\u3099": 2,
}
each_cluster = pytest.mark.parametrize(("cluster", "width"), WIDTHS.items(), ids=ascii)


@each_cluster
def test_it_is_measured_cut_and_wrapped_as_one(cluster, width):
    assert width_of(cluster * 3) == 3 * width
    assert cut(cluster * 9, 6) == cluster * (5 // width) + "…"
    rows = [text_of(row) for row in wrap(cluster * 10, 5)]
    assert rows == [cluster * (5 // width)] * (10 // (5 // width))
    assert len(to_ascii(cluster)) == width


@each_cluster
def test_it_is_sent_whole_and_what_follows_is_placed_by_its_own_column(cluster, width):
    surface, frames = Surface(8, 1), Frames()
    frames.resize(8, 1)
    frames.changes()
    for shown, columns, after in ((cluster, width, "x"), ("🦊", 2, "y"), (cluster, width, "z")):
        surface.put(0, 0, f"a{shown}{after}  ")
        frames.paint(0, 0, [Segment(surface.text())])
        sent = frames.changes()
        assert f"\x1b[1;2H{shown}\x1b[1;{2 + columns}H{after}" in sent


def test_a_wide_cluster_that_the_screens_edge_would_cut_is_left_out():
    frames = Frames()
    frames.resize(3, 2)
    frames.paint(0, 0, [Segment("ab🇯🇵")])
    frames.paint(0, 1, [Segment("a👍🏿")])
    assert "🇯" not in frames.changes()
    frames.resize(2, 2)
    assert frames.changes().isascii()


def test_the_characters_that_skip_splitting_are_each_one_column_wide():
    narrow = "".join(filter(NARROW.fullmatch, map(chr, range(0x10000))))
    assert visible_graphemes(narrow) == [(char, 1) for char in narrow]


PIECES = st.text(
    "a 👩🚀❤✌\U0001f3fd\u200d\u200c\ufe0f\u0301\u20e3\U000e0067\x1bक\u094d", max_size=8
)


@given(st.lists(PIECES | st.sampled_from(list(WIDTHS)), max_size=6))
def test_pieces_painted_side_by_side_are_sent_in_the_cells_they_were_painted_in(pieces):
    painted = [glyph for piece in pieces for glyph in glyphs(piece)]
    assert [cell.text for cell in cells_of("".join(painted), None)] == painted


@each_cluster
async def test_a_field_takes_it_key_by_key_and_edits_it_as_one(cluster, width):
    field = Field()
    for char in cluster * 3:
        field.press(events.Key(char, char))
    assert field.text == cluster * 3
    for key in ("left", "left", "backspace"):
        field.press(events.Key(key, None))
    async with showing(OneField(field), Look(Depth.NONE)) as person:
        await person.until(lambda: field.has_focus)
        assert person.reversed_text() == cluster
    field.press(events.Key("delete", None))
    assert field.text == cluster


def test_a_paste_that_overfills_a_field_is_cut_between_clusters():
    field = Field(limit=5)
    field.insert("🇯🇵" * 3)
    assert field.text == "🇯🇵" * 2
