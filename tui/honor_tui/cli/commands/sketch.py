"""`honor sketch`."""

from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

from typer import Option

from honor_core.errors import UsageError
from honor_core.game import LEVELS
from honor_core.house_rules import SKETCH_RULES, settle, split_pairs
from honor_tui.cli import options
from honor_tui.cli.arguments import read_name
from honor_tui.cli.run_app import need_terminal, show

if TYPE_CHECKING:
    from textual.screen import Screen


class Role(StrEnum):
    DRAW = "draw"
    GUESS = "guess"
    BOTH = "both"


def command(
    role: Annotated[
        Role | None, Option("--role", help="Your part. Given one, the first round starts at once.")
    ] = None,
    level: Annotated[
        str, Option("--level", metavar="LEVEL", help="The bot: easy, medium or hard.")
    ] = "medium",
    rules: options.Rules = None,
    seed: Annotated[
        int | None, Option("--seed", metavar="N", help="The same words and pictures each time.")
    ] = None,
    name: options.Name = None,
    ascii_only: options.Ascii = None,
    motion: options.Motion = None,
    language: options.Language = None,
) -> int:
    """Practise Pictionary with a bot, in either role, with a running score.

    Examples:
      honor sketch
      honor sketch --role draw --level hard --rule timer=60 --rule hints=off
    """
    from honor_tui.start import ShowPage

    if level not in LEVELS:
        raise UsageError(f"There is no level {level!r}. Use {', '.join(LEVELS)}.")
    settled = settle(SKETCH_RULES, split_pairs(rules or ()))
    player = read_name(name)

    def page() -> "Screen[None]":
        from honor_tui.settings import load_settings
        from honor_tui.sketch.practice_screen import PracticeScreen

        code = language or load_settings().word_language
        return PracticeScreen(
            player, level=level, role=role, rules=settled, seed=seed, language=code
        )

    need_terminal(advice=None)
    return show(ShowPage(page), ascii_only=ascii_only, motion=motion, language=language)
