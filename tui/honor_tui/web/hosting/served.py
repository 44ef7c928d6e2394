"""`honor serve --web`: one server for phones, and a link for each room that its guests open."""

import asyncio
import time
from typing import NoReturn

from honor_net.invite import parse_invite
from honor_net.room_status import Stage
from honor_net.storage.folders import serve_dir
from honor_tui.serve.gateway.record import Request, read_record
from honor_tui.serve.limits import WEB_PORT
from honor_tui.serve.roster import GuestRecord, read_roster
from honor_tui.serve.state import ServerState
from honor_tui.web.entrance import Entrance
from honor_tui.web.hosting.listening import page_url, start_server
from honor_tui.web.hosting.place import folder_of
from honor_tui.web.hosting.room_link import RoomLink
from honor_tui.web.server import WebServer

_CHECK_SECONDS = 0.5


class ServedRooms:
    """A room's host lists a gateway in it, and leaves that gateway's secret in the roster."""

    def __init__(self, ssh: ServerState) -> None:
        self.url = ""
        self._broker, self._limits, self._note = ssh.broker, ssh.limits, ssh.note
        self._roster, self._machine = ssh.data_folder.roster, ssh.machine
        self._links: dict[str, RoomLink] = {}
        self._wanted_at: dict[str, float] = {}
        self._server: WebServer | None = None

    async def open(self, listen: tuple[str, int], public_url: str | None, name: str | None) -> None:
        guests = serve_dir() / "web_guests"
        self._server = await start_server(
            listen, WEB_PORT, guests, self._entrance, public_url, self._machine
        )
        self.url = public_url or page_url(listen[0], self._server.address[1], name)

    async def run(self) -> NoReturn:
        """Until it is cancelled."""
        while True:
            now = time.monotonic()
            for guest in read_roster(self._roster):
                if guest.table and guest.table.room:
                    self._wanted_at[guest.table.room] = now
                    self._offer(guest)
            for room_id, link in list(self._links.items()):
                status = link.room.status if link.room else None
                if status and not status.trouble:
                    self._wanted_at[room_id] = now
                deserted = now - self._wanted_at[room_id] > self._limits.deserted_seconds
                if deserted or (status and status.stage is Stage.CLOSED):
                    await self._links.pop(room_id).close()
            self._wanted_at = {room_id: self._wanted_at[room_id] for room_id in self._links}
            await asyncio.sleep(_CHECK_SECONDS)

    async def close(self) -> None:
        if self._server:
            await self._server.close()
        await asyncio.gather(*(link.close() for link in self._links.values()))

    def _offer(self, guest: GuestRecord) -> None:
        table, server = guest.table, self._server
        assert table and server
        if table.room in self._links:
            return
        before = read_record(folder_of(table.room))
        if not (secret := bytes.fromhex(guest.gateway) or (before and before.secret)):
            return
        invite = str(parse_invite(f"{self._broker}/{table.code}", self._broker))
        request = Request(
            table.room, invite, self._broker, server.address, None, b"", secret, table.removals
        )

        def note(link: str) -> None:
            self._note(f"web: {link} ({guest.name}'s room)")

        try:
            self._links[table.room] = RoomLink(request, server.address[1], self.url, note)
        except OSError as error:
            self._note(f"{guest.name}'s room has no link for phones ({error.strerror}).")

    def _entrance(self, secret: str) -> Entrance | None:
        return next(filter(None, (link.entrance(secret) for link in self._links.values())), None)
