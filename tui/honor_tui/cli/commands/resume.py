"""`honor resume`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from honor_core.errors import UsageError
from honor_net.plan import Pilot
from honor_net.table import Table
from honor_tui.cli import options
from honor_tui.cli.arguments import read_broker, read_listen
from honor_tui.cli.run_table import run_table
from honor_tui.cli.ways_in import read_web, resumed_web_lines, web_lines

if TYPE_CHECKING:
    from honor_net.room import Room

Save = Annotated[
    Path | None,
    Argument(metavar="[FILE]", help="A saved game or room. Default: the latest unfinished one."),
]
Host = Annotated[bool, Option("--host", help="Run the broker, for a table that has lost its own.")]


def command(
    file: Save = None,
    host: Host = False,
    broker: options.Broker = None,
    cafile: options.Cafile = None,
    listen: options.Listen = None,
    advertise: options.Advertise = None,
    autopilot: options.Autopilot = None,
    pace: options.Pace = None,
    ascii_only: options.Ascii = None,
    motion: options.Motion = None,
    stay: options.Stay = False,
    web: options.Web = None,
    web_url: options.WebUrl = None,
    language: options.Language = None,
) -> int:
    """Go on with an unfinished game from its last move. --broker gives the table's new address.

    A room comes back with its score. A finished network game is opened to hand it over to a player
    who missed its end. That player can also resume a copy of anyone's finished save.

    Examples:
      honor resume
      honor resume --host
      honor resume --broker 192.168.1.31
    """
    place = read_listen(listen, advertise, broker)
    address = read_broker(broker, cafile)
    if cafile and not address:
        raise UsageError("A game remembers its --cafile. To change it, give --broker as well.")

    web_place = read_web(web, web_url)

    async def entrance(opened: "Table | Room") -> list[str]:
        if isinstance(opened, Table):
            return []
        if web_place:
            return await web_lines(opened, web_place)
        # With a screen, the app starts it again behind the first frame.
        return await resumed_web_lines(opened) if autopilot else []

    async def opener(pilot: Pilot, password: str | None) -> "Table | Room":
        from honor_net.opening import resume_room

        return await resume_room(
            file,
            pilot,
            host=host,
            broker=address and address.with_password(password),
            listen=place,
            advertise=advertise,
            password=password,
            attended=autopilot is None,
            stay=stay or autopilot is None,
        )

    return run_table(
        opener,
        "Resuming",
        autopilot=autopilot,
        pace=pace,
        ascii_only=ascii_only,
        motion=motion,
        language=language,
        entrance=entrance,
    )
