"""`honor join`."""

from dataclasses import replace
from typing import TYPE_CHECKING

from honor_net.plan import Pilot
from honor_net.status import Player
from honor_tui.cli import options
from honor_tui.cli.arguments import read_invite, read_name
from honor_tui.cli.run_table import run_table

if TYPE_CHECKING:
    from honor_net.table import Table


def command(
    invite: options.Invite,
    broker: options.Broker = None,
    cafile: options.Cafile = None,
    name: options.Name = None,
    autopilot: options.Autopilot = None,
    pace: options.Pace = None,
    ascii_only: options.Ascii = None,
    motion: options.Motion = None,
) -> int:
    """Take an open seat, or take back your own. --broker replaces the invite's address.

    Examples:
      honor join 192.168.1.20/7KQ2-M9XD-4TRB-H3WE
      honor join mqtts://friends@mqtt.example.org/public/friday-night --name Fox
    """
    given = read_invite(invite, broker, cafile)
    player = Player(read_name(name))

    async def opener(pilot: Pilot, password: str | None) -> "Table":
        from honor_net.opening import join

        address = given.address.with_password(password)
        return await join(replace(given, address=address), player, pilot)

    return run_table(
        opener, "Joining", autopilot=autopilot, pace=pace, ascii_only=ascii_only, motion=motion
    )
