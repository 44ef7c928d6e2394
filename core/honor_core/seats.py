"""The kinds of seat, as `--seats` lists them."""

import re
from collections.abc import Sequence

from honor_core import unicode14
from honor_core.errors import UsageError
from honor_core.game import LEVELS, AnyGame

YOU = "you"
OPEN = "open"
PIECES = 4
"""Pieces are numbered from 0; the screens give each a shape and a colour."""

_OWN_BOT = re.compile(r"[A-Za-z_][\w.]{0,100}:[A-Za-z_]\w{0,60}", re.ASCII)


def is_own_bot(kind: str) -> bool:
    """True for `module:Class`."""
    # A digit stands in for each letter or digit beyond ASCII: it may go anywhere but first.
    shape = "".join("0" if not c.isascii() and unicode14.is_alnum(c) else c for c in kind)
    return _OWN_BOT.fullmatch(shape) is not None


def is_bot(kind: str) -> bool:
    return kind in LEVELS or is_own_bot(kind)


def read_seats(game: AnyGame, listed: str | Sequence[str]) -> tuple[str, ...]:
    """Check a list of seats. In a game with a fixed number, bots fill those left over."""
    kinds = []
    for item in listed.split(",") if isinstance(listed, str) else listed:
        given = unicode14.strip(item)
        kind = given if ":" in given else unicode14.lower(given)
        if kind not in (YOU, OPEN) and not is_bot(kind):
            raise UsageError(
                f"{given!r} is not a kind of seat. "
                f"Use you, open, {', '.join(LEVELS)} or module:Class."
            )
        kinds.append(kind)
    fewest, most = game.seat_counts[0], game.seat_counts[-1]
    if fewest == most:
        kinds += ["medium"] * (most - len(kinds))
    if len(kinds) not in game.seat_counts:
        counts = str(most) if fewest == most else f"{fewest} to {most}"
        raise UsageError(f"{game.title} has {counts} seats, and this list has {len(kinds)}.")
    return tuple(kinds)
