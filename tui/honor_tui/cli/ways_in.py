"""The other ways into a room, for `ssh` guests and for phones. Each is imported when it is used."""

from typing import TYPE_CHECKING

from honor_core.errors import HonorError

if TYPE_CHECKING:
    from honor_net.room import Room
    from honor_tui.web.hosting.place import Place


def read_web(web: str | None, web_url: str | None) -> "Place | None":
    """Read `--web` and `--web-url`. Either one lets phones in."""
    if web is None and web_url is None:
        return None
    from honor_tui.web.hosting.place import read_place

    return read_place(web, web_url)


async def open_ways_in(
    room: "Room", web: "Place | None", ssh: bool, listen: tuple[str, int] | None
) -> list[str]:
    """Returns the lines that tell of them. `listen` is for `ssh`."""
    lines = await web_lines(room, web) if web else []
    return [*lines, *await _ssh_lines(room, listen)] if ssh else lines


async def _ssh_lines(room: "Room", listen: tuple[str, int] | None) -> list[str]:
    from honor_tui.serve.gateway import open_gateway

    gateway = await open_gateway(room, listen)
    return [
        f"host key: {gateway.fingerprint} (ED25519)",
        f"guests type: {gateway.line}",
        f"password: {gateway.password}",
    ]


async def web_lines(room: "Room", place: "Place | None") -> list[str]:
    from honor_tui.web.hosting.opening import open_web

    return [f"web: {await open_web(room, place)}"]


async def resumed_web_lines(room: "Room") -> list[str]:
    """The room goes on even if its gateway can't be started yet."""
    from honor_tui.cli.printer import warn
    from honor_tui.web.hosting.opening import had_web, keep_web

    try:
        return await web_lines(room, None) if had_web(room) else []
    except HonorError as error:
        warn(error)
        keep_web(room)
        return []
