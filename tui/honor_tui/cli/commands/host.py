"""`honor host`."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Annotated

from typer import Option

from honor_core.registry import find_game
from honor_core.seats import seats_to_host
from honor_net.address import parse_listen
from honor_net.invite import read_public_name
from honor_net.plan import Pilot
from honor_net.room_status import Late, RoomOptions
from honor_tui.cli import options
from honor_tui.cli.arguments import read_broker, read_listen, read_plan
from honor_tui.cli.run_table import run_table
from honor_tui.cli.ways_in import open_ways_in, read_web
from honor_tui.serve.limits import PORT

if TYPE_CHECKING:
    from honor_net.room import Room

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
Then = Annotated[
    list[str] | None,
    Option("--then", metavar="GAME", help="Play this next, with default rules. Can be repeated."),
]
LateArrivals = Annotated[
    Late,
    Option(
        "--late",
        help="Whether a late arrival gets a seat. With no screen, ask refuses, except in Doodle.",
    ),
]
Nearby = Annotated[
    options.Switch, Option("--nearby", help="Announce the room, with a code, on the local network.")
]
Ssh = Annotated[
    str | None,
    Option(
        "--ssh",
        metavar="[HOST:PORT]",
        help=f"Let in guests who have only ssh. Default: beside the broker, on port {PORT}.",
    ),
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
    then: Then = None,
    late: LateArrivals = Late.ASK,
    nearby: Nearby = options.Switch.ON,
    ssh: Ssh = None,
    web: options.Web = None,
    web_url: options.WebUrl = None,
    encoding: options.Encoding = None,
    column: options.Column = None,
    mix: options.Mix = False,
    language: options.Language = None,
) -> int:
    """Open a room and show its invite. With no --broker, the embedded one carries the games.

    Examples:
      honor host amulet
      honor host doodle --web
      honor host doodle --rule laps=3 --rule own=on --words ours.txt
      honor host amulet --then sticky-pit --late welcome --ssh
      honor host sticky-pit --seats you,open,open,hard --turn-clock 60
      honor host amulet --broker mqtts://friends@mqtt.example.org --public friday-night
    """
    chosen = find_game(game)
    place = read_listen(listen, advertise, broker)
    address = read_broker(broker, cafile)
    listed = None if public is None else read_public_name(public)
    usual = seats_to_host(chosen)
    warnings: list[str] = []
    plan = read_plan(
        chosen,
        usual if seats is None else seats,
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
    plan = replace(plan, away_after=float(away_after), turn_clock=turn_clock)
    if seats is not None:
        # The bots that fill this game's spare seats have no place in the next.
        plan = replace(plan, seats=plan.seats[: len(seats.split(","))])
    later = tuple(find_game(each).id for each in then or ())
    choices = RoomOptions(late, nearby == options.Switch.ON, later)
    ssh_place = parse_listen(ssh, PORT) if ssh else None
    web_place = read_web(web, web_url)
    entrance = partial(open_ways_in, web=web_place, ssh=ssh is not None, listen=ssh_place)

    async def opener(pilot: Pilot, password: str | None) -> "Room":
        from honor_net.opening import host_room

        return await host_room(
            plan,
            pilot,
            choices,
            broker=address and address.with_password(password),
            listen=place,
            advertise=advertise,
            public=listed,
            attended=autopilot is None,
        )

    return run_table(
        opener,
        "Opening the table",
        autopilot=autopilot,
        pace=pace,
        ascii_only=ascii_only,
        motion=motion,
        warning=" ".join(warnings),
        language=language,
        entrance=entrance if web_place or ssh is not None else None,
    )
