"""Starts the server for phones on a port, and works out the address of its page."""

from pathlib import Path

from honor_net.address import spell_place
from honor_net.broker import USUAL_PORT, outside_address
from honor_net.plan import Pilot
from honor_tui.serve.listening import cannot_listen
from honor_tui.web.entrance import RoomSource
from honor_tui.web.server import WebServer


async def start_server(
    listen: tuple[str, int],
    usual_port: int,
    guests: Path,
    rooms: RoomSource,
    public_url: str | None,
    machine: bytes,
) -> WebServer:
    """If the usual port is taken, any will do, unless a tunnel or a proxy leads to that one."""
    host, port = listen
    wanted = usual_port if port == USUAL_PORT else port
    server = WebServer((host, wanted), guests, rooms, public_url, pilot=Pilot(machine=machine))
    try:
        await server.start()
    except OSError as error:
        if port != USUAL_PORT or public_url:
            raise cannot_listen(host, wanted, error, "--web") from None
        return await start_server((host, 0), usual_port, guests, rooms, public_url, machine)
    return server


def page_url(host: str, port: int, name: str | None) -> str:
    """For a server that guests reach directly, by that name if there is one."""
    return f"http://{spell_place(name or outside_address(host, port).host, port)}/"
