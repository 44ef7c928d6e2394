"""Asks which game."""

from collections.abc import Callable
from functools import partial

from honor_tui.kit.dialog import Dialog
from honor_tui.kit.form import Row
from honor_tui.kit.tile import Tile
from honor_tui.registry import all_tiles
from honor_tui.shell import Shell


def pick_game(
    app: Shell,
    then: Callable[[Tile], object],
    title: str = "Which game?",
    fits: Callable[[Tile], bool] = lambda _: True,
) -> None:
    tiles = filter(fits, all_tiles())
    rows = [Row(tile.title, help=tile.blurb, run=partial(then, tile)) for tile in tiles]
    app.push_screen(Dialog(title, rows=lambda: rows))
