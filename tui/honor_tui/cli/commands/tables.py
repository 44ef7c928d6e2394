"""`honor tables`."""

import json
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

from typer import Option

from honor_core.errors import UsageError
from honor_net.invite import Invite
from honor_tui.cli import options
from honor_tui.cli.arguments import read_broker
from honor_tui.cli.listings import print_rooms, print_tables

if TYPE_CHECKING:
    from honor_net.address import Address

Json = Annotated[bool, Option("--json", help="Print a line of JSON for each room or table.")]


def command(
    broker: options.Broker = None, cafile: options.Cafile = None, as_json: Json = False
) -> None:
    """List the rooms on this network, or with --broker the public tables on that broker.

    It listens for three seconds.

    Examples:
      honor tables
      honor tables --broker mqtt.example.org
    """
    if address := read_broker(broker, cafile):
        _list_public(address, as_json)
    else:
        _list_nearby(as_json)


def _list_nearby(as_json: bool) -> None:
    from honor_net import lan
    from honor_tui import event_loop

    if not lan.enabled():
        raise UsageError(
            f"Rooms nearby are not looked for, as {lan.NEARBY_VARIABLE} is off.",
            advice="Unset it, or name a broker: honor tables --broker URL",
        )
    rooms = event_loop.run(lan.browse(3))
    if as_json:
        for room in rooms:
            print(json.dumps(asdict(room)))
    elif rooms:
        print_rooms(rooms)
        print("Join with the four digits in the host's lobby: honor join CODE")
    else:
        print(lan.NONE_FOUND)


def _list_public(address: "Address", as_json: bool) -> None:
    from honor_net.mqtt.listings import list_tables
    from honor_tui import event_loop
    from honor_tui.cli.password import asking_for_password

    found = asking_for_password(
        lambda typed: event_loop.run(list_tables(address.with_password(typed)))
    )
    tables = {str(Invite(address, None, listing.name)): listing for listing in found}
    if as_json:
        for invite, listing in tables.items():
            print(json.dumps(asdict(listing) | {"invite": invite}))
    elif found:
        print_tables(tables)
    else:
        print(f"No public table is open on {address.place}.")
        print(f"Open one with: honor host amulet --broker {address} --public NAME")
