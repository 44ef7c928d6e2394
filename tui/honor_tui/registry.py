"""Where each game's screens are. Each part is imported when it is first asked for.

A game's package keeps its `__init__` empty, and has these modules:

    board.py    BOARD: type[Board]
    painter.py  PAINTER: type[BoardPainter], which also gives phones the board (optional)
    tile.py     TILES: tuple[Tile, ...], light enough to load before the first frame
    manual.py   RULES: tuple[tuple[str, str], ...], headings and paragraphs (optional)
    guide.py    GUIDE: Guide (optional)
"""

from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from honor_core.errors import HonorError

if TYPE_CHECKING:
    from honor_tui.kit.board import AnyBoard
    from honor_tui.kit.board_painter import BoardPainter
    from honor_tui.kit.guide import Guide
    from honor_tui.kit.tile import Tile

__all__ = [
    "SCREENS",
    "all_tiles",
    "find_board",
    "find_guide",
    "find_manual",
    "find_painter",
    "has_guide",
]

SCREENS = {
    "amulet": "honor_tui.amulet",
    "sticky-pit": "honor_tui.sticky_pit",
    "doodle": "honor_tui.doodle",
}


def _part(game_id: str, module: str, name: str) -> Any:
    if game_id not in SCREENS:
        raise HonorError(
            f"The game {game_id!r} has no screens.",
            advice="Use --autopilot to play it, or honor replay --json to read its save.",
            needs_shell=True,
        )
    return getattr(import_module(f"{SCREENS[game_id]}.{module}"), name)


def _has(game_id: str, module: str) -> bool:
    return game_id in SCREENS and find_spec(f"{SCREENS[game_id]}.{module}") is not None


def find_board(game_id: str) -> "type[AnyBoard]":
    board: type[AnyBoard] = _part(game_id, "board", "BOARD")
    return board


def find_painter(game_id: str) -> "type[BoardPainter[Any, Any]] | None":
    return _part(game_id, "painter", "PAINTER") if _has(game_id, "painter") else None


def find_manual(game_id: str) -> tuple[tuple[str, str], ...]:
    return tuple(_part(game_id, "manual", "RULES")) if _has(game_id, "manual") else ()


def has_guide(game_id: str) -> bool:
    return _has(game_id, "guide")


def find_guide(game_id: str) -> "Guide":
    guide: Guide = _part(game_id, "guide", "GUIDE")
    return guide


def all_tiles() -> "list[Tile]":
    tiles: list[Tile] = [tile for game_id in SCREENS for tile in _part(game_id, "tile", "TILES")]
    return sorted(tiles, key=lambda tile: bool(tile.rules))
