"""The turns that four pawns still need, looked up for any of their 635,376 layouts.

The table is for a player alone on the board with the traffic, who heads for the diamond at A1.
The other diamonds are its mirror images. `scripts/train-sticky-pit` builds it.
"""

import zlib
from collections.abc import Iterable
from functools import cache
from math import comb
from pathlib import Path

from honor_core.sticky_pit.board import PAWNS, SQUARES, TIPS, Diamond, Goal, Square

TURN = 12
"""The table counts in twelfths of a turn, so that an entry fits a byte."""
PIT_TURNS = 1.56
"""The mean stay in the pit, for a player who guesses three pictures in five."""
DATA = Path(__file__).with_name("data")

RANKS = tuple(tuple(comb(square, place + 1) for square in SQUARES) for place in range(PAWNS))
"""A layout's place in the table is the sum of `RANKS[n][square]` over its squares, lowest first."""
_FIRST, _SECOND, _THIRD, _FOURTH = RANKS


def table_path(goal: Goal) -> Path:
    return DATA / f"{goal}.zlib"


@cache
def _table(goal: Goal) -> bytes:
    return zlib.decompress(table_path(goal).read_bytes())


def turns_needed(goal: Goal, diamond: Diamond, pawns: Iterable[Square]) -> int:
    # A tip's column and row are 0 or 7, so XOR with it is the mirroring that takes it to A1.
    tip = TIPS[diamond]
    a, b, c, d = sorted([pawn ^ tip for pawn in pawns])
    return _table(goal)[_FIRST[a] + _SECOND[b] + _THIRD[c] + _FOURTH[d]]
