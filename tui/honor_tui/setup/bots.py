"""The bots of a game that people drop in to, which are counted by level and not seat by seat."""

from collections.abc import Callable, Sequence
from functools import partial

from honor_core.game import LEVELS
from honor_net.opponents import CAST, Opponent
from honor_tui.kit.form import Row

_MOST_NAMED = 3
_ABOUT = {
    "easy": "Slow enough for a newcomer to beat.",
    "medium": "Gets a fair picture in about 20 s.",
    "hard": "A real race: about 10 s.",
}


def _who(level: str, count: int, record: Callable[[Opponent], str]) -> str:
    """The first few names, and the record against the one who was added last."""
    if not count:
        return ""
    names = [opponent.name for opponent in CAST[level][: min(count, _MOST_NAMED)]]
    listed = f" {', '.join(names)}{'…' if count > _MOST_NAMED else '.'}"
    return f"{listed} {record(CAST[level][count - 1])}".rstrip()


def bot_rows(
    kinds: Sequence[str], change: Callable[[str, int], object], record: Callable[[Opponent], str]
) -> list[Row]:
    """`change` takes a level, and 1 to add a bot of it or -1 to drop one."""
    return [
        Row(
            f"{level.title()} bots",
            str(count),
            f"Right adds one, and left drops one. {_ABOUT[level]}{_who(level, count, record)}",
            change=partial(change, level),
        )
        for level in LEVELS
        for count in [kinds.count(level)]
    ]
