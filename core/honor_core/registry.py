"""The list of games. Each is imported when it is first asked for."""

from importlib import import_module

from honor_core.errors import UsageError
from honor_core.game import AnyGame

GAMES = {
    "amulet": "honor_core.amulet",
    "sticky-pit": "honor_core.sticky_pit",
}
"""Each game's id, and the module whose `GAME` it is."""


def find_game(game_id: str) -> AnyGame:
    if game_id not in GAMES:
        raise UsageError(f"There is no game {game_id!r}. Choose {' or '.join(GAMES)}.")
    game: AnyGame = import_module(GAMES[game_id]).GAME
    return game


def title_of(game_id: str) -> str:
    """A game from a later release goes by its id."""
    return find_game(game_id).title if game_id in GAMES else game_id
