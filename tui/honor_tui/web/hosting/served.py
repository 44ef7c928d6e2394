"""`honor serve --web`: one server for phones, a link for each room, and one that lists them."""

import asyncio
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NoReturn

from honor_net.invite import parse_invite
from honor_net.room_status import RoomStatus, Stage
from honor_net.storage.folders import serve_dir, web_dir
from honor_tui.serve.gateway.record import Record, Request, read_record, store_record
from honor_tui.serve.guest_app.whereabouts import code_of
from honor_tui.serve.limits import WEB_PORT
from honor_tui.serve.roster import GuestRecord, read_roster
from honor_tui.serve.state import ServerState
from honor_tui.web.entrance import Entrance, ListedRoom
from honor_tui.web.hosting.listening import page_url, start_server
from honor_tui.web.hosting.place import folder_of
from honor_tui.web.hosting.room_link import RoomLink, is_among, new_secret
from honor_tui.web.server import WebServer

_CHECK_SECONDS = 0.5


class ServedRooms:
    """A room's host lists a gateway in it, and leaves that gateway's secret in the roster."""

    def __init__(self, ssh: ServerState) -> None:
        self.link = ""
        """The server's own, which lists the rooms."""
        self._url = self._secret = ""
        self._broker, self._limits, self._note = ssh.broker, ssh.limits, ssh.note
        self._roster, self._machine = ssh.data_folder.roster, ssh.machine
        self._links: dict[str, RoomLink] = {}
        self._deserted = dict(_stored_rooms())
        """Rooms that nobody is in. Each is followed again when someone opens its link."""
        self._wanted_at: dict[str, float] = {}
        self._server: WebServer | None = None

    async def open(self, listen: tuple[str, int], public_url: str | None, name: str | None) -> None:
        # The links that friends were given should go on working after a restart.
        before = read_record(serve_dir())
        usual = before.port if before and not public_url else WEB_PORT
        self._server = await start_server(
            listen, usual, serve_dir() / "web_guests", self._entrance, public_url, self._machine
        )
        port = self._server.address[1]
        self._url = public_url or page_url(listen[0], port, name)
        self._secret = before.password if before else new_secret()
        self.link = f"{self._url}#{self._secret}"
        store_record(
            serve_dir(), Record(self._secret, (), 0, listen[0], port, "", self.link, "", 0)
        )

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
                closed = status and status.stage is Stage.CLOSED
                if link.room:
                    link.note_code("" if closed else code_of(link.room.invite))
                if status and not status.trouble:
                    self._wanted_at[room_id] = now
                if closed or now - self._wanted_at[room_id] > self._limits.deserted_seconds:
                    await self._links.pop(room_id).close()
                    if not closed:
                        self._deserted[room_id] = link.record
            self._wanted_at = {room_id: self._wanted_at[room_id] for room_id in self._links}
            await asyncio.sleep(_CHECK_SECONDS)

    async def close(self) -> None:
        if self._server:
            await self._server.close()
        await asyncio.gather(*(link.close() for link in self._links.values()))

    def _offer(self, guest: GuestRecord) -> None:
        table = guest.table
        assert table
        if table.room in self._links:
            return
        before = read_record(folder_of(table.room))
        if secret := bytes.fromhex(guest.gateway) or (before and before.secret):
            self._follow(table.room, table.code, secret, table.removals, f"{guest.name}'s room")

    def _follow(self, room_id: str, code: str, secret: bytes, removals: int, name: str) -> None:
        assert self._server
        address, invite = self._server.address, parse_invite(f"{self._broker}/{code}", self._broker)
        request = Request(room_id, str(invite), self._broker, address, None, b"", secret, removals)
        try:
            link = RoomLink(
                request, address[1], self._url, lambda link: self._note(f"web: {link} ({name})")
            )
        except OSError as error:
            self._note(f"There is no link for phones to {name} ({error.strerror}).")
            return
        link.note_code(code)
        self._links[room_id], self._wanted_at[room_id] = link, time.monotonic()
        self._deserted.pop(room_id, None)

    def _entrance(self, secret: str) -> Entrance | list[ListedRoom] | None:
        if is_among(secret, self._secret):
            links = self._links.values()
            return [_listed(link.room.status, link.record) for link in links if link.room]
        for room_id, kept in list(self._deserted.items()):
            if is_among(secret, kept.password, *kept.former_passwords):
                self._follow(
                    room_id, kept.code, kept.secret, kept.removals, "a room taken up again"
                )
        return next(filter(None, (link.entrance(secret) for link in self._links.values())), None)


def _stored_rooms() -> Iterator[tuple[str, Record]]:
    with suppress(OSError):
        for folder in web_dir().iterdir():
            if (record := read_record(folder)) and record.code:
                yield folder.name, record


def _listed(status: RoomStatus, record: Record) -> ListedRoom:
    here = sum(not person.gone for person in status.people)
    doing = "playing" if status.stage is Stage.PLAYING else "in the lobby"
    about = f"{status.game.title}, {here} {doing}"
    room = ListedRoom(f"{status.host.name}'s room", about, record.password)
    # Whoever was removed has the server's link too, and could come back in another browser.
    if status.removals:
        return replace(room, about=f"{about}. Ask its host for its link.", secret="")
    return room
