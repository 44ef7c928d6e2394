"""`honor watch`."""

from typing import TYPE_CHECKING, Annotated

from typer import Option

from honor_net.plan import Pilot
from honor_tui.cli import options
from honor_tui.cli.arguments import read_name
from honor_tui.cli.nearby import Destination
from honor_tui.cli.run_app import show
from honor_tui.cli.run_table import run_table

if TYPE_CHECKING:
    from honor_net.room import Room
    from honor_net.table import Table

Text = Annotated[
    bool, Option("--text", help="Print a plain line for each event, for pipes and screen readers.")
]


def command(
    invite: options.Invite,
    text: Text = False,
    broker: options.Broker = None,
    cafile: options.Cafile = None,
    name: options.Name = None,
    ascii_only: options.Ascii = None,
    motion: options.Motion = None,
    stay: options.Stay = False,
    room: options.Room = None,
    language: options.Language = None,
) -> int:
    """Follow a table from its lobby on. With --broker, a public table's name or topic will do.

    Examples:
      honor watch 4821 --text --stay
      honor watch 192.168.1.20/7KQ2-M9XD-4TRB-H3WE
      honor watch honor/friday-night --broker mqtt.example.org --text
    """
    given = Destination(invite, broker, cafile, room)
    watcher = read_name(name)
    if (code := given.code_to_ask_about) and not text:
        from honor_tui.setup.joining import watch_nearby

        return show(
            watch_nearby(code, cafile), ascii_only=ascii_only, motion=motion, language=language
        )

    async def opener(pilot: Pilot, password: str | None) -> "Table | Room":
        from honor_net.opening import watch_room

        return await watch_room(
            await given.invite(password), watcher, stay=stay or not text, pilot=pilot
        )

    return run_table(
        opener,
        "Finding the table",
        text=text,
        ascii_only=ascii_only,
        motion=motion,
        language=language,
    )
