"""The kinds of seat, as `--seats` lists them."""

import re
from collections.abc import Sequence

from honor_core import unicode14
from honor_core.errors import UsageError
from honor_core.game import LEVELS, AnyGame

YOU = "you"
OPEN = "open"
PIECES = 4
"""The pieces that every game has. They are numbered from 0, and `Game.pieces` may be more."""

_OWN_BOT = re.compile(r"[A-Za-z_][\w.]{0,100}:[A-Za-z_]\w{0,60}", re.ASCII)


def is_own_bot(kind: str) -> bool:
    """True for `module:Class`."""
    # A digit stands in for each letter or digit beyond ASCII: it may go anywhere but first.
    shape = "".join("0" if not c.isascii() and unicode14.is_alnum(c) else c for c in kind)
    return _OWN_BOT.fullmatch(shape) is not None


def is_bot(kind: str) -> bool:
    return kind in LEVELS or is_own_bot(kind)


def nearest_count(game: AnyGame, count: int) -> int:
    """The number of seats nearest to that one that the game allows."""
    return min(game.seat_counts, key=lambda allowed: abs(allowed - count))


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
    if game.drop_in and kinds.count(YOU) > 1:
        raise UsageError(
            f"{game.title} is for one person at each keyboard, since the others must not see "
            "the word.",
            advice='Name "you" once, and let the others join from their own terminals.',
        )
    return tuple(kinds)


def seats_to_host(game: AnyGame) -> tuple[str, ...]:
    """The seats of a hosted table that lists none. A `drop_in` game adds more as people come."""
    count = game.seat_counts[0] if game.drop_in else len(game.default_seats)
    return (YOU, *[OPEN] * (count - 1))
