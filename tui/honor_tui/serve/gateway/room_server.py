"""`honor serve`'s server, for the guests of one room. It follows the room as an unlisted member."""

import asyncio
import os
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from honor_core.errors import HonorError
from honor_net import opening
from honor_net.invite import parse_invite
from honor_net.room import Room
from honor_net.room_status import MAX_PLAYERS, REMOVED, Role, Stage
from honor_tui.serve.access import Access, new_secret
from honor_tui.serve.gateway.lifetime import while_wanted
from honor_tui.serve.gateway.record import (
    Record,
    Request,
    delete_old_folders,
    folder_of,
    read_record,
    store_record,
    write_record,
)
from honor_tui.serve.guest_config import GuestConfig
from honor_tui.serve.guest_folders import keys_in, read_bookmark
from honor_tui.serve.limits import PORT, Limits
from honor_tui.serve.server import Server, for_others
from honor_tui.serve.ssh_line import with_password
from honor_tui.serve.state import PASSWORD_CHANGED

_LAST_LOOK_SECONDS = 15.0
_CLOSED = "The room has closed."


class RoomServer(Server):
    _listen_flag = "--ssh"
    room: Room
    record: Record
    """Both are set by `open_room`."""

    def __init__(self, request: Request, limits: Limits) -> None:
        # It lets nobody in until it has a password.
        super().__init__(Access(), limits, lambda line: None, folder_of(request.room_id))
        self._request, self.machine = request, request.owner
        self._announced = False
        self._following = self._open = False

    async def open_room(self) -> None:
        """Call `close` afterwards, even if this fails."""
        request, folder = self._request, self.data_folder.path
        if before := read_record(folder):
            write_record(folder, replace(before, pid=0))
        delete_old_folders(but=folder)
        invite = parse_invite(request.invite)
        self.broker, self.outside = request.broker, for_others(invite.address)
        self.room = await opening.serve_room(invite, request.secret, via=request.broker)
        self._following = True
        name = (request.advertise, None) if request.advertise else None
        # The line that friends were given should go on working after a restart.
        await self._accept_guests(request.listen, name, before.port if before else PORT)
        self.record = Record(
            password=before.password if before else new_secret(3),
            former_passwords=before.former_passwords if before else (),
            removals=before.removals if before else self.room.status.removals,
            host=request.listen[0],
            port=self.port,
            broker=str(request.broker),
            line="",
            fingerprint=self.fingerprint,
            pid=os.getpid(),
        )
        self._open = True
        self._follow()
        self.room.subscribe(lambda _: self._follow())

    async def run(self, host_has_gone: Callable[[], bool]) -> None:
        """Until the room closes, or has been without its owner and without guests for a while."""
        await while_wanted(
            lambda: self.room, self._request.owner, lambda: self.present, host_has_gone, self.limits
        )

    async def close(self, farewell: str = "This room's SSH server has stopped.") -> None:
        if self._open:
            self._open = False
            self._store(replace(self.record, pid=0))
        if self._following:
            if self.room.status.stage is Stage.CLOSED:
                farewell = _CLOSED
                # Each guest's own process says why, and may have a game's last moves to show.
                with suppress(TimeoutError):
                    async with asyncio.timeout(_LAST_LOOK_SECONDS):
                        await asyncio.gather(*(s.ended.wait() for s in self.present.values()))
            await self.room.close()
        await super().close(farewell)

    def config(self, name: str, code: str) -> GuestConfig:
        players = sum(p.role is Role.PLAYER and not p.gone for p in self.room.status.people)
        return replace(
            super().config(name, code),
            room=str(self.room.invite),
            room_is_full=players >= MAX_PLAYERS,
            may_announce=self._announced,
        )

    def why_not(self, home: Path, password_is_old: bool = False) -> str | None:
        status, keys = self.room.status, keys_in(home, self.room.id)
        if not keys.isdisjoint(status.removed):
            return REMOVED.cause
        if status.stage is Stage.CLOSED:
            return _CLOSED
        listed = any(person.key in keys for person in status.people)
        # Whoever was cut off still has their bookmark, and may not have seen the new password.
        if password_is_old and not (listed or read_bookmark(home)):
            return PASSWORD_CHANGED
        return None

    def _follow(self) -> None:
        status, record = self.room.status, self.record
        if not self._open or status.stage is Stage.CLOSED:
            return
        if status.host.key == self._request.owner:
            self._announced = status.short_code is not None
        if status.removals > record.removals:
            record = record.after(status.removals, new_secret(3))
            # Their own process says why and ends, unless it has missed the news.
            asyncio.get_running_loop().call_later(self.limits.check_seconds, self._end_removed)
        line = with_password(self.invitation, record.password)
        if line != record.line:
            self.access = Access(record.password, generated=True, former=record.former_passwords)
            self._store(replace(record, line=line))
            with suppress(HonorError):
                self.room.offer_entrance(line)

    def _end_removed(self) -> None:
        for home, session in self.present.items():
            if why := self.why_not(home):
                session.end(why)

    def _store(self, record: Record) -> None:
        self.record = record
        store_record(self.data_folder.path, record)
