"""`honor join`."""

from typing import TYPE_CHECKING

from honor_net.plan import Pilot
from honor_net.status import Player
from honor_tui.cli import options
from honor_tui.cli.arguments import check_pace, read_name
from honor_tui.cli.nearby import Destination
from honor_tui.cli.run_app import show
from honor_tui.cli.run_table import run_table

if TYPE_CHECKING:
    from honor_net.room import Room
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
    stay: options.Stay = False,
    room: options.Room = None,
    language: options.Language = None,
) -> int:
    """Take an open seat, or take back your own. --broker replaces the invite's address.

    Examples:
      honor join 4821
      honor join 192.168.1.20/7KQ2-M9XD-4TRB-H3WE
      honor join mqtts://friends@mqtt.example.org/public/friday-night --name Fox
    """
    given = Destination(invite, broker, cafile, room)
    player = Player(read_name(name))
    if (code := given.code_to_ask_about) and autopilot is None:
        from honor_tui.setup.joining import join_nearby

        check_pace(pace)
        return show(
            join_nearby(code, player.name, cafile, pace),
            ascii_only=ascii_only,
            motion=motion,
            language=language,
        )

    async def opener(pilot: Pilot, password: str | None) -> "Table | Room":
        from honor_net.opening import join_room

        attended = autopilot is None
        return await join_room(
            await given.invite(password), player, pilot, attended=attended, stay=stay or attended
        )

    async def watcher(pilot: Pilot, password: str | None) -> "Table | Room":
        from honor_net.opening import watch_room

        return await watch_room(await given.invite(password), player.name, pilot=pilot)

    return run_table(
        opener,
        "Joining",
        autopilot=autopilot,
        pace=pace,
        ascii_only=ascii_only,
        motion=motion,
        language=language,
        watcher=watcher,
    )
