"""`honor tables`."""

import json
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

from typer import Option

from honor_core.errors import UsageError
from honor_net.invite import Invite
from honor_tui.cli import options
from honor_tui.cli.arguments import read_broker

if TYPE_CHECKING:
    from honor_net.mqtt.listings import Listing

Json = Annotated[bool, Option("--json", help="Print a line of JSON for each table.")]


def command(
    broker: options.Broker = None, cafile: options.Cafile = None, as_json: Json = False
) -> None:
    """List the public tables on the broker that --broker names. It listens for three seconds.

    Example:
      honor tables --broker mqtt.example.org
    """
    from honor_net.mqtt.listings import list_tables
    from honor_tui import event_loop
    from honor_tui.cli.password import asking_for_password

    address = read_broker(broker, cafile)
    if address is None:
        raise UsageError("No broker is a default.", advice="Name one: honor tables --broker URL")
    found = asking_for_password(
        lambda typed: event_loop.run(list_tables(address.with_password(typed)))
    )
    invites = [str(Invite(address, None, listing.name)) for listing in found]
    if as_json:
        for listing, invite in zip(found, invites, strict=True):
            print(json.dumps(asdict(listing) | {"invite": invite}))
    elif found:
        _print_columns(found, invites)
    else:
        print(f"No public table is open on {address.place}.")
        print(f"Open one with: honor host amulet --broker {address} --public NAME")


def _print_columns(found: "list[Listing]", invites: list[str]) -> None:
    from honor_tui.kit.lines import width_of

    rows = [("INVITE", "GAME", "PHASE", "OPEN", "WATCHING", "PLAYERS")]
    for table, invite in zip(found, invites, strict=True):
        counts = str(table.open_seats), str(table.watchers)
        rows.append((invite, table.game, table.phase, *counts, ", ".join(table.players)))
    widths = [max(map(width_of, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = zip(row, widths, strict=True)
        print("  ".join(text + " " * (width - width_of(text)) for text, width in cells).rstrip())
