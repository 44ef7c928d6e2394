"""`honor watch`."""

from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

from typer import Option

from honor_net.plan import Pilot
from honor_tui.cli import options
from honor_tui.cli.arguments import read_invite, read_name
from honor_tui.cli.run_table import run_table

if TYPE_CHECKING:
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
) -> int:
    """Follow a table from its lobby on. With --broker, a public table's name or topic will do.

    Examples:
      honor watch 192.168.1.20/7KQ2-M9XD-4TRB-H3WE
      honor watch honor/friday-night --broker mqtt.example.org --text
    """
    given = read_invite(invite, broker, cafile)
    watcher = read_name(name)

    async def opener(pilot: Pilot, password: str | None) -> "Table":
        from honor_net.opening import watch

        address = given.address.with_password(password)
        return await watch(replace(given, address=address), watcher)

    return run_table(opener, "Finding the table", text=text, ascii_only=ascii_only, motion=motion)
