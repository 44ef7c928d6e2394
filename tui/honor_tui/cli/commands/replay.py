"""`honor replay`."""

import json
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

from typer import Option

from honor_core.errors import HonorError
from honor_tui.cli import options
from honor_tui.cli.run_app import has_terminal, show

if TYPE_CHECKING:
    from textual.screen import Screen

    from honor_net.storage.saved_game import SavedGame

Json = Annotated[
    bool, Option("--json", help="Print JSON Lines: a header, then the state after each turn.")
]


def command(
    file: options.Save,
    as_json: Json = False,
    ascii_only: options.Ascii = None,
    motion: options.Motion = None,
    language: options.Language = None,
) -> int:
    """Step forward and back through a saved game, finished or not.

    Until a network game is over, the other players' cards are hidden.

    Examples:
      honor replay game.honor
      honor replay game.honor --json
    """
    from honor_net.storage.saved_game import load_game

    saved = load_game(file)
    if as_json:
        for line in _transcript(saved):
            print(json.dumps(line))
        return 0
    if not has_terminal():
        raise HonorError(
            "Stepping through a replay needs a terminal.", advice="Without one, add --json."
        )
    from honor_tui.start import ShowPage

    def page() -> "Screen[None]":
        from honor_tui.replay.screen import ReplayScreen
        from honor_tui.settings import load_settings

        return ReplayScreen(saved, language=language or load_settings().word_language)

    return show(ShowPage(page), ascii_only=ascii_only, motion=motion, language=language)


def _transcript(saved: "SavedGame") -> Iterator[dict[str, object]]:
    transitions = [step.transition for step in saved.steps if step.transition]
    start = saved.steps[0].state
    if saved.networked and not saved.finished:
        mine = [seat.seat for seat in saved.seats if seat.mine]
        lines = saved.game.masked_transcript(start, transitions, mine)
    else:
        lines = saved.game.transcript(start, transitions)
    yield {
        "game": saved.game.id,
        "seats": [seat.name for seat in saved.seats],
        "rules": dict(saved.rules),
        **next(lines),
    }
    yield from lines
    if saved.ended_early:
        yield {"ended_early": True}
