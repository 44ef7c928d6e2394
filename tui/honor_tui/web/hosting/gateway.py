"""The server for phones and the link of its one room, in a process that outlives the host."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from io import FileIO

from honor_net.storage.private_file import lock_now
from honor_tui.serve.gateway.lifetime import while_wanted
from honor_tui.serve.gateway.record import Record, Request, read_record, write_record
from honor_tui.serve.limits import WEB_PORT, Limits
from honor_tui.web.entrance import Entrance
from honor_tui.web.hosting.listening import page_url, start_server
from honor_tui.web.hosting.place import make_folder
from honor_tui.web.hosting.room_link import RoomLink
from honor_tui.web.server import WebServer

_LAST_LOOK_SECONDS = 15.0


class WebGateway:
    def __init__(self, request: Request, limits: Limits) -> None:
        self._request, self._limits = request, limits
        self._folder = make_folder(request.room_id)
        self._lock = FileIO(self._folder / "lock", "a")
        self._server: WebServer | None = None
        self._link: RoomLink | None = None

    @property
    def record(self) -> Record:
        assert self._link
        return self._link.record

    async def open_room(self) -> None:
        """Call `close` afterwards, even if this fails."""
        request, folder = self._request, self._folder
        lock_now(self._lock)
        if before := read_record(folder):
            write_record(folder, replace(before, pid=0))
        # The link that friends were given should go on working after a restart.
        usual = before.port if before else WEB_PORT
        self._server = await start_server(
            request.listen,
            usual,
            folder / "guests",
            self._entrance,
            request.public_url,
            request.owner,
        )
        port = self._server.address[1]
        url = request.public_url or page_url(request.listen[0], port, request.advertise)
        self._link = RoomLink(request, port, url)

    async def run(self, host_has_gone: Callable[[], bool]) -> None:
        server, link, owner = self._server, self._link, self._request.owner
        assert server and link
        await while_wanted(
            lambda: link.room, owner, lambda: server.present, host_has_gone, self._limits
        )
        # Each guest's page is told why, and may have a game's last moves to show.
        with suppress(TimeoutError):
            async with asyncio.timeout(_LAST_LOOK_SECONDS):
                while server.present:
                    await asyncio.sleep(0.2)

    async def close(self) -> None:
        if self._server:
            await self._server.close()
        if self._link:
            await self._link.close()
        self._lock.close()

    def _entrance(self, secret: str) -> Entrance | None:
        return self._link.entrance(secret) if self._link else None
