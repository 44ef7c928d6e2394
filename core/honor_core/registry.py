"""The list of games. Each is imported when it is first asked for."""

from collections.abc import Container, Mapping
from importlib import import_module

from honor_core.errors import UsageError
from honor_core.game import AnyGame

__all__ = ["GAMES", "find_game", "title_of"]

GAMES = {
    "amulet": "honor_core.amulet",
    "sticky-pit": "honor_core.sticky_pit",
    "doodle": "honor_core.doodle",
}
"""Each game's id, and the module whose `GAME` it is."""

_PICTIONARY = {"timer": range(30, 181), "hints": ("on", "off")}
RULES_OF_1_0: Mapping[str, Mapping[str, Container[object]]] = {
    "amulet": {
        "length": range(28, 85, 7),
        "spinner": range(3, 9),
        "amulets": (9, 3),
        "sketch": ("off", "on"),
        **_PICTIONARY,
    },
    "sticky-pit": {"goal": ("corner", "diamond"), "passing": ("strict", "free"), **_PICTIONARY},
}
"""The house rules and values that release 1.0 knows. A table with any other needs protocol 2."""


def listed_games() -> str:
    *others, last = GAMES
    return f"{', '.join(others)} or {last}"


def find_game(game_id: str) -> AnyGame:
    if game_id not in GAMES:
        raise UsageError(f"There is no game {game_id!r}. Choose {listed_games()}.")
    game: AnyGame = import_module(GAMES[game_id]).GAME
    return game


def title_of(game_id: str) -> str:
    """The game's title, or its id if this release does not have the game."""
    return find_game(game_id).title if game_id in GAMES else game_id
