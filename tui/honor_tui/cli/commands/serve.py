"""`honor serve`."""

import os
import sys
import warnings
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NoReturn

from typer import Option

from honor_core.errors import HonorError, UsageError
from honor_net.address import EVERY_INTERFACE, PORTS, parse_listen, spell_place
from honor_tui.cli import options
from honor_tui.cli.arguments import read_broker
from honor_tui.cli.ways_in import read_web
from honor_tui.serve.limits import MEGABYTE, PORT, Limits

if TYPE_CHECKING:
    from honor_tui.serve.server import Server
    from honor_tui.web.hosting.place import Place

_DEFAULTS = Limits()

Listen = Annotated[
    str | None,
    Option("--listen", metavar="HOST:PORT", help=f"Default: every interface, on port {PORT}."),
]
Advertise = Annotated[
    str | None,
    Option("--advertise", metavar="HOST[:PORT]", help="The address in the line that guests type."),
]
BrokerListen = Annotated[
    str | None,
    Option(
        "--broker-listen",
        metavar="HOST:PORT",
        help="Let installed players reach the server's own broker there, and so join its rooms.",
    ),
]
Keys = Annotated[
    Path | None,
    Option("--authorized-keys", metavar="FILE", help="Let in these SSH keys, with no password."),
]
Open = Annotated[bool, Option("--open", help="Let anyone in, with or without a key.")]
Guests = Annotated[int, Option("--max-guests", metavar="N", help="Guests at one time.")]
PerAddress = Annotated[
    int, Option("--max-per-address", metavar="N", help="Connections from one address.")
]
Idle = Annotated[
    float, Option("--idle-minutes", metavar="N", help="Disconnect after this long with no key.")
]
Disk = Annotated[int, Option("--disk-mb", metavar="N", help="Room for all guests' saved games.")]


def command(
    listen: Listen = None,
    advertise: Advertise = None,
    authorized_keys: Keys = None,
    open_to_all: Open = False,
    broker: options.Broker = None,
    cafile: options.Cafile = None,
    max_guests: Guests = _DEFAULTS.guests,
    max_per_address: PerAddress = _DEFAULTS.connections_per_address,
    idle_minutes: Idle = _DEFAULTS.idle_seconds / 60,
    disk_mb: Disk = _DEFAULTS.disk // MEGABYTE,
    broker_listen: BrokerListen = None,
    web: options.Web = None,
    web_url: options.WebUrl = None,
) -> int:
    """Run an SSH server until Ctrl-C. Guests play with nothing installed but ssh, and get the game
    and nothing else. They need the password that it prints, or the one in HONOR_SERVE_PASSWORD.

    Examples:
      honor serve
      honor serve --listen 0.0.0.0:2200 --authorized-keys friends.pub
    """
    if sys.platform == "win32":
        raise HonorError(
            "`honor serve` needs a pty for each guest, and Windows has none.",
            advice="Run it under WSL, or on Linux or macOS. Guests can connect from Windows.",
        )
    # asyncssh names ciphers that its own library has deprecated. No user can act on that.
    warnings.filterwarnings("ignore", module="asyncssh")
    import asyncio

    from honor_net.broker import parse_advertise
    from honor_tui.cli.password import asking_for_password
    from honor_tui.cli.signals import run_until_stopped
    from honor_tui.serve.access import PASSWORD_VARIABLE, choose_access
    from honor_tui.serve.server import Server

    limits = _read_limits(max_guests, max_per_address, idle_minutes, disk_mb)
    place = (EVERY_INTERFACE, PORT) if listen is None else parse_listen(listen, PORT)
    advertised = None if advertise is None else parse_advertise(advertise)
    address = read_broker(broker, cafile)
    if broker and broker_listen is not None:
        raise UsageError(
            "--broker-listen is for the server's own broker, and --broker names another.",
            advice="Use only one of them.",
        )
    own_broker = None if broker_listen is None else parse_listen(broker_listen, PORTS["mqtt"])
    web_place = read_web(web, web_url)
    access = choose_access(open_to_all, authorized_keys, os.environ.get(PASSWORD_VARIABLE))

    async def serve(typed: str | None) -> int:
        server = Server(access, limits, _note)
        try:
            given = address.with_password(typed) if address else None
            await server.open(place, given, advertised, own_broker)
            if web_place:
                await _serve_with_web(server, web_place, place[0], advertised and advertised[0])
            _print_summary(server, place[0])
            forever: asyncio.Future[int] = asyncio.Future()
            return await forever
        finally:
            await server.close()

    # A signal is the only way that a server ends, so it is no failure.
    with suppress(KeyboardInterrupt):
        asking_for_password(lambda typed: run_until_stopped(lambda: serve(typed)))
    _note("The server has stopped.")
    return 0


async def _serve_with_web(
    server: "Server", place: "Place", host: str, name: str | None
) -> NoReturn:
    from honor_net.broker import USUAL_PORT
    from honor_tui.web.hosting.served import ServedRooms

    rooms = ServedRooms(server)
    try:
        await rooms.open(place.listen or (host, USUAL_PORT), place.public_url, name)
        server.web = True
        _print_summary(server, host, rooms.link)
        await rooms.run()
    finally:
        await rooms.close()


def _read_limits(guests: int, per_address: int, idle_minutes: float, disk_mb: int) -> Limits:
    given = {
        "--max-guests": guests,
        "--max-per-address": per_address,
        "--idle-minutes": idle_minutes,
        "--disk-mb": disk_mb,
    }
    for flag, value in given.items():
        if not value > 0:
            raise UsageError(f"{flag} can't be {value}.", advice="Give a number above zero.")
    return Limits(
        guests=guests,
        connections_per_address=per_address,
        idle_seconds=idle_minutes * 60,
        disk=disk_mb * MEGABYTE,
        disk_per_guest=min(_DEFAULTS.disk_per_guest, disk_mb * MEGABYTE),
    )


def _print_summary(server: "Server", host: str, web: str = "") -> None:
    access = server.access
    print(f"listening: {spell_place(host, server.port)}")
    print(f"host key: {server.fingerprint} (ED25519)")
    print(f"guests type: {server.invitation}")
    if web:
        print(f"web: {web} (all the rooms; each also has a link of its own)")
    if server.outside:
        print(f"broker for installed players: {server.outside}")
    if access.password:
        print(f"password: {access.password if access.generated else '(from HONOR_SERVE_PASSWORD)'}")
    if access.authorized_keys:
        print(f"keys: {access.authorized_keys}")
    if access.open:
        print("open: anyone who can reach this port gets in")
    print("Each guest puts their own name for NAME. Ctrl-C stops the server.")


def _note(line: str) -> None:
    # Guests play on even if nobody reads the log any more.
    with suppress(OSError):
        print(line)
