"""One room's link. It follows the room as an unlisted member, and changes after each removal."""

import asyncio
import logging
import os
import secrets
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from honor_core.errors import HonorError
from honor_net import opening
from honor_net.invite import parse_invite
from honor_net.room import Room
from honor_tui.serve.gateway.record import (
    Record,
    Request,
    delete_old_folders,
    read_record,
    store_record,
)
from honor_tui.web.entrance import Entrance
from honor_tui.web.hosting.place import make_folder

_logger = logging.getLogger(__name__)

_RETRY_SECONDS = 1.0


def new_secret() -> str:
    """128 bits in 22 characters, with which a local link still fits a QR code of 29 modules."""
    return secrets.token_urlsafe(16)


def is_among(secret: str, *known: str) -> bool:
    given = secret.encode(errors="replace")
    return any(secrets.compare_digest(given, each.encode()) for each in known)


class RoomLink:
    """It lets guests in even before it has got into the room.

    That takes a host, who may be a guest waiting for this very link to work again.
    """

    def __init__(
        self, request: Request, port: int, url: str, changed: Callable[[str], object] = str
    ) -> None:
        self.room: Room | None = None
        self._request, self._url, self._changed = request, url, changed
        self._folder = make_folder(request.room_id)
        delete_old_folders(but=self._folder)
        before = read_record(self._folder)
        self.record = Record(
            password=before.password if before else new_secret(),
            former_passwords=before.former_passwords if before else (),
            removals=before.removals if before else request.removals,
            host=request.listen[0],
            port=port,
            broker=str(request.broker),
            line="",
            fingerprint="",
            pid=os.getpid(),
            public_url=request.public_url,
            owner=request.owner,
            secret=request.secret,
        )
        self._renew(request.removals)
        self._entering = asyncio.create_task(self._enter())

    def entrance(self, secret: str) -> Entrance | None:
        record = self.record
        if not is_among(secret, record.password, *record.former_passwords):
            return None
        request = self._request
        invite = self.room.invite if self.room else parse_invite(request.invite)
        former, removed = secret != record.password, self.room.status.removed if self.room else ()
        return Entrance(request.room_id, invite, request.broker, former, removed)

    def note_code(self, code: str) -> None:
        if code != self.record.code:
            self.record = replace(self.record, code=code)
            store_record(self._folder, self.record)

    async def close(self) -> None:
        self._entering.cancel()
        await asyncio.wait([self._entering])
        if self.room:
            await self.room.close()
        store_record(self._folder, replace(self.record, pid=0))

    async def _enter(self) -> None:
        request = self._request
        while self.room is None:
            try:
                invite = parse_invite(request.invite)
                self.room = await opening.serve_room(invite, request.secret, via=request.broker)
            except HonorError as error:
                _logger.info("The gateway is not in its room yet: %s", type(error).__name__)
                await asyncio.sleep(_RETRY_SECONDS)
        room = self.room

        def offer() -> None:
            with suppress(HonorError):
                room.offer_entrance(self.record.line)

        def follow(_: object) -> None:
            if self._renew(room.status.removals):
                offer()

        self._renew(room.status.removals)
        offer()
        room.subscribe(follow)

    def _renew(self, removals: int) -> bool:
        """Whether the link has changed."""
        if self.record.line and removals <= self.record.removals:
            return False
        record = self.record.after(removals, new_secret())
        self.record = replace(record, line=f"{self._url}#{record.password}")
        store_record(self._folder, self.record)
        self._changed(self.record.line)
        return True
