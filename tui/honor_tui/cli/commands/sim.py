"""`honor sim`: many games between bots."""

from pathlib import Path
from typing import Annotated

from typer import Option

from honor_core.errors import UsageError
from honor_core.game import AnyGame
from honor_tui.cli import options


def command(
    game: options.Game,
    seats: Annotated[
        str | None,
        Option(
            "--seats",
            metavar="LIST",
            help="The bots, with commas between: easy, medium, hard or module:Class. "
            "Default: easy in every seat, of which Doodle gets four.",
        ),
    ] = None,
    games: Annotated[int, Option("--games", metavar="N", help="How many to play.")] = 1000,
    seed: options.Seed = None,
    rules: options.Rules = None,
    guess_rate: Annotated[
        float | None,
        Option(
            "--guess-rate",
            metavar="P",
            help="Replace each round of Pictionary by a coin that wins with this chance, "
            "from 0 to 1. Much faster.",
        ),
    ] = None,
    save: Annotated[
        Path | None, Option("--save", metavar="DIR", help="Write each game to this folder.")
    ] = None,
    as_json: Annotated[bool, Option("--json", help="Print the summary as one object.")] = False,
    jobs: Annotated[
        int | None,
        Option("--jobs", metavar="N", help="Processes to use. Default: one for each core."),
    ] = None,
) -> None:
    """Have bots play many games, and sum them up.

    The bots take turns in every seat, and wins are counted for each entry of --seats. A seed
    gives the same results on any number of cores.

    Examples:
    honor sim amulet --seats hard,easy --games 2000
    honor sim doodle --seats easy,medium,hard --games 100
    honor sim sticky-pit --seats medium,easy,easy,easy --guess-rate 0.6 --json
    """
    import json
    import secrets
    import time

    from honor_core.house_rules import settle, split_pairs
    from honor_core.registry import find_game
    from honor_tui.cli import sim_report
    from honor_tui.cli.sim_pool import Series, cores, play_series
    from honor_tui.cli.sim_progress import ProgressBar

    chosen = find_game(game)
    if games < 1:
        raise UsageError(f"--games can't be {games}. Give 1 or more.")
    if jobs is not None and jobs < 1:
        raise UsageError(f"--jobs can't be {jobs}. Give 1 or more.")
    if guess_rate is not None and not 0 <= guess_rate <= 1:
        raise UsageError(f"--guess-rate can't be {guess_rate:g}. Give 0 to 1, such as 0.6.")
    series = Series(
        chosen.id,
        settle(chosen.house_rules, split_pairs(rules or ())),
        _bots(chosen, seats),
        secrets.randbelow(1_000_000) if seed is None else seed,
        games,
        guess_rate,
        save,
    )
    began = time.perf_counter()
    with ProgressBar(games) as bar:
        tally = play_series(series, jobs or cores(), bar.show)
    seconds = time.perf_counter() - began
    if as_json:
        print(json.dumps(sim_report.as_data(series, tally, seconds)))
    else:
        print(*sim_report.as_lines(series, tally, seconds), sep="\n")


def _bots(game: AnyGame, listed: str | None) -> tuple[str, ...]:
    from honor_core.seats import is_bot, read_seats

    usual = len(game.default_seats) if game.drop_in else game.seat_counts[-1]
    kinds = read_seats(game, ["easy"] * usual if listed is None else listed)
    for kind in kinds:
        if not is_bot(kind):
            raise UsageError(
                f"Only bots play in a sim, so a seat can't be {kind!r}. "
                "Use easy, medium, hard or module:Class."
            )
    return kinds
