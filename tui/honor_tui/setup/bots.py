"""The bots of a game that people drop in to, which are counted by level and not seat by seat."""

from collections.abc import Callable, Sequence
from functools import partial

from honor_core.game import LEVELS
from honor_net.opponents import CAST
from honor_tui.kit.form import Row

_MOST_NAMED = 3
_ABOUT = {
    "easy": "Slow enough for a newcomer to beat.",
    "medium": "Gets a fair picture in about 20 s.",
    "hard": "A real race: about 10 s.",
}


def _who(level: str, count: int) -> str:
    names = [opponent.name for opponent in CAST[level][: min(count, _MOST_NAMED)]]
    return f" {', '.join(names)}{'…' if count > _MOST_NAMED else '.'}" if count else ""


def bot_rows(kinds: Sequence[str], change: Callable[[str, int], object]) -> list[Row]:
    """`change` takes a level, and 1 to add a bot of it or -1 to drop one."""
    return [
        Row(
            f"{level.title()} bots",
            str(kinds.count(level)),
            f"Right adds one, and left drops one. {_ABOUT[level]}{_who(level, kinds.count(level))}",
            change=partial(change, level),
        )
        for level in LEVELS
    ]
