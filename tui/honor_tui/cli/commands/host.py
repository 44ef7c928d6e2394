"""`honor host`."""

from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

from typer import Option

from honor_core.registry import find_game
from honor_core.seats import OPEN, YOU
from honor_net.invite import read_public_name
from honor_net.plan import Pilot
from honor_tui.cli import options
from honor_tui.cli.arguments import read_broker, read_listen, read_plan
from honor_tui.cli.run_table import run_table

if TYPE_CHECKING:
    from honor_net.table import Table

Public = Annotated[
    str | None,
    Option("--public", metavar="NAME", help="List the table on the broker, for anyone to follow."),
]
AwayAfter = Annotated[
    float,
    Option("--away-after", metavar="SECONDS", help="When a bot steps in for a player who is gone."),
]
TurnClock = Annotated[
    float | None,
    Option("--turn-clock", metavar="SECONDS", help="When a bot steps in for a player who is idle."),
]


def command(
    game: options.Game,
    seats: options.Seats = None,
    broker: options.Broker = None,
    cafile: options.Cafile = None,
    listen: options.Listen = None,
    advertise: options.Advertise = None,
    public: Public = None,
    seed: options.Seed = None,
    rules: options.Rules = None,
    words: options.Words = None,
    away_after: AwayAfter = 30,
    turn_clock: TurnClock = None,
    name: options.Name = None,
    autopilot: options.Autopilot = None,
    pace: options.Pace = None,
    ascii_only: options.Ascii = None,
    motion: options.Motion = None,
) -> int:
    """Open a table and show its invite. With no --broker, the embedded one carries the game.

    Examples:
      honor host amulet
      honor host sticky-pit --seats you,open,open,hard --turn-clock 60
      honor host amulet --broker mqtts://friends@mqtt.example.org --public friday-night
    """
    chosen = find_game(game)
    place = read_listen(listen, advertise, broker)
    address = read_broker(broker, cafile)
    listed = None if public is None else read_public_name(public)
    usual = (YOU, *(OPEN for _ in chosen.default_seats[1:]))
    plan = read_plan(chosen, usual if seats is None else seats, rules, seed, words, name)
    plan = replace(plan, away_after=float(away_after), turn_clock=turn_clock)

    async def opener(pilot: Pilot, password: str | None) -> "Table":
        from honor_net.opening import host

        return await host(
            plan,
            pilot,
            broker=address and address.with_password(password),
            listen=place,
            advertise=advertise,
            public=listed,
        )

    return run_table(
        opener,
        "Opening the table",
        autopilot=autopilot,
        pace=pace,
        ascii_only=ascii_only,
        motion=motion,
    )
