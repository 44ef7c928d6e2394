"""`honor review`."""

import json
import shutil
import sys
from typing import Annotated

from typer import Option

from honor_core.errors import HonorError
from honor_tui.cli import options

Json = Annotated[bool, Option("--json", help="Print one JSON object.")]
Every = Annotated[bool, Option("--all", help="List every seat's mistakes, and not only three.")]


def command(
    file: options.Save,
    as_json: Json = False,
    every: Every = False,
    ascii_only: options.Ascii = None,
) -> int:
    """Print a game's placings, each player's chances and luck, and the choices that cost most.

    For Doodle it prints the scores round by round. A network game must be over.

    Examples:
      honor review game.honor
      honor review game.honor --json --all
    """
    from honor_net.reviewing import review_steps
    from honor_net.storage.saved_game import load_game
    from honor_tui.cli import review_report
    from honor_tui.kit.story import Story

    saved = load_game(file)
    if saved.networked and not saved.finished:
        raise HonorError(
            f"The network game in {file} is not over, and a review could give a player away.",
            advice="Finish it with `honor resume`, or have its host end it.",
        )
    review = review_steps(saved.steps)
    story = Story.of(review, saved.steps, saved.seats, every) if review else None
    if as_json:
        print(json.dumps(review_report.as_data(saved, story)))
        return 0
    plain = ascii_only or not (sys.stdout.encoding or "").lower().startswith("utf")
    width = max(60, min(120, shutil.get_terminal_size().columns))
    print(*review_report.as_lines(saved, story, width, plain), sep="\n")
    return 0
