"""`honor puzzles`."""

from typing import TYPE_CHECKING

from honor_tui.cli import options
from honor_tui.cli.arguments import read_name
from honor_tui.cli.run_app import need_terminal, show

if TYPE_CHECKING:
    from textual.screen import Screen


def command(
    name: options.Name = None, ascii_only: options.Ascii = None, motion: options.Motion = None
) -> int:
    """Find the best move in Sticky Pit positions, which get harder as you solve them.

    Examples:
      honor puzzles
    """
    from honor_tui.start import ShowPage

    player = read_name(name)

    def page() -> "Screen[None]":
        from honor_tui.puzzles.ladder import LadderPage

        return LadderPage(player)

    need_terminal(advice=None)
    return show(ShowPage(page), ascii_only=ascii_only, motion=motion)
