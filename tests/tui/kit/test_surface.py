import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len
from textual.geometry import Region

from honor_tui.kit.glyphs import to_ascii
from honor_tui.kit.lines import cut, glyphs, text_of, width_of, wrap
from honor_tui.kit.look import Depth, Look
from honor_tui.kit.palette import (
    ALL_PIECES,
    GOLD,
    MUTED,
    PANEL,
    PAPER,
    PIECES,
    RAISED,
    RED,
    TEXT,
    Ink,
)
from honor_tui.kit.surface import Surface

AWKWARD = st.text("ab 漢字🦊é\u0301\u200d\ufe0f\U0001f3fd\x1b\x9b\n[/]", max_size=14)
PLACE = st.integers(-4, 12)


@given(st.lists(st.tuples(PLACE, PLACE, st.integers(0, 9), AWKWARD, st.booleans()), max_size=8))
def test_no_text_however_placed_or_clipped_changes_the_width_of_a_row(writes):
    surface = Surface(10, 1)
    for left, x, width, text, filled in writes:
        window = surface.window(Region(left, 0, width, 1))
        window.fill(Region(x, 0, 2, 1), "#") if filled else window.put(x, 0, text)
    assert cell_len(surface.text()) == 10
    assert not set(surface.text()) & set("\x1b\x9b\n")
    assert len("".join(to_ascii(glyph) for glyph, _ in surface.rows[0])) == 10


@given(AWKWARD, st.integers(2, 9))
def test_wrapping_and_cutting_keep_within_the_width_and_wrapping_loses_nothing(text, width):
    rows = wrap(text, width)
    assert max(map(width_of, rows)) <= width
    assert width_of(cut(text, width)) <= width
    letters = [char for char in "".join(map(text_of, rows)) if char in "ab漢字🦊"]
    assert letters == [char for char in text if char in "ab漢字🦊"]


def test_a_window_clips_and_has_its_own_origin():
    surface = Surface(8, 2)
    surface.window(Region(2, 1, 3, 1)).put(-1, 0, "abcdef")
    assert surface.text() == "        \n  bcd   "


def test_text_keeps_the_background_under_it():
    surface = Surface(2, 1)
    surface.fill(surface.region, " ", Ink(bg=PANEL))
    surface.put(0, 0, "x", Ink(RED))
    assert surface.rows[0][0] == ("x", Ink(RED, PANEL))


def test_a_joined_emoji_is_one_wide_glyph():
    assert glyphs("👩\u200d🚀") == ("👩\u200d🚀", "")


def test_pieces_differ_in_shape_in_ascii_and_in_colour_at_every_depth():
    assert len({to_ascii(piece.shape) for piece in PIECES}) == len(PIECES)
    for depth in (Depth.TRUE, Depth.EXTENDED, Depth.BASIC):
        for light in (False, True):
            assert len({Look(depth, light).style(piece.ink) for piece in PIECES}) == len(PIECES)


def test_24_pieces_differ_with_no_colour_and_in_ascii():
    assert ALL_PIECES[:4] == PIECES
    plain = {to_ascii(piece.shape) for piece in ALL_PIECES}
    assert len(plain) == len({piece.name for piece in ALL_PIECES}) == 24
    assert plain.isdisjoint(map(to_ascii, "?✓✗▸·"))
    assert all(len(glyphs(piece.shape)) == 1 for piece in ALL_PIECES)


def luminance(rgb):
    parts = [part / 255 for part in bytes.fromhex(rgb[1:])]
    linear = [p / 12.92 if p <= 0.04045 else ((p + 0.055) / 1.055) ** 2.4 for p in parts]
    return sum(weight * p for weight, p in zip((0.2126, 0.7152, 0.0722), linear, strict=True))


@pytest.mark.parametrize("side", ["dark", "light"])
def test_text_colours_stand_out_from_every_background(side):
    for colour in (TEXT, MUTED, GOLD, RED, *(piece.colour for piece in ALL_PIECES)):
        for ground, least in ((PAPER, 4.5), (PANEL, 4), (RAISED, 3)):
            low, high = sorted(luminance(getattr(each, side)) for each in (colour, ground))
            assert (high + 0.05) / (low + 0.05) >= least, (colour, ground)
