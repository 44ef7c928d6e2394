"""`honor play`."""

from typing import TYPE_CHECKING

from honor_core.errors import UsageError
from honor_core.registry import find_game
from honor_core.seats import OPEN, is_own_bot
from honor_net.plan import Pilot
from honor_tui.cli import options
from honor_tui.cli.arguments import read_plan
from honor_tui.cli.run_table import run_table

if TYPE_CHECKING:
    from honor_net.table import Table


def command(
    game: options.Game,
    seats: options.Seats = None,
    seed: options.Seed = None,
    rules: options.Rules = None,
    words: options.Words = None,
    name: options.Name = None,
    autopilot: options.Autopilot = None,
    pace: options.Pace = None,
    ascii_only: options.Ascii = None,
    motion: options.Motion = None,
    encoding: options.Encoding = None,
    column: options.Column = None,
    mix: options.Mix = False,
    language: options.Language = None,
) -> int:
    """Play on this machine. Name "you" more than once for a game at one keyboard.

    Doodle takes one person to a keyboard, so here it is you and up to 23 bots.

    Examples:
      honor play amulet
      honor play sticky-pit --seats you,you,easy,hard --rule timer=60
      honor play doodle --rule laps=1
      honor play amulet --seed 7 --autopilot medium --pace 0
    """
    chosen = find_game(game)
    warnings: list[str] = []
    plan = read_plan(
        chosen,
        chosen.default_seats if seats is None else seats,
        rules,
        seed,
        words,
        name,
        encoding=encoding,
        column=column,
        mix=mix,
        language=language,
        warn=warnings.append,
    )
    if OPEN in plan.seats:
        raise UsageError(
            "Nobody can join a game on this machine, so it can't have an open seat.",
            advice=f"Put a bot in that seat, or use `honor host {chosen.id}`.",
        )

    async def opener(pilot: Pilot, password: str | None) -> "Table":
        from honor_net.opening import play

        return await play(plan, pilot)

    return run_table(
        opener,
        "Starting",
        autopilot=autopilot,
        pace=pace,
        # A player's own bot may take any time to import.
        instant=not any(map(is_own_bot, plan.seats)),
        ascii_only=ascii_only,
        motion=motion,
        warning=" ".join(warnings),
        language=language,
    )
