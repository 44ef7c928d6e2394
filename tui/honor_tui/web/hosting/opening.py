"""The host's side: starts a room's gateway for phones, and starts it again whenever it dies."""

import asyncio
import logging
from dataclasses import replace
from typing import TYPE_CHECKING

from honor_core.errors import HonorError
from honor_net.broker import USUAL_PORT
from honor_tui.serve.gateway.launching import Program, launch, request_for, until_offered
from honor_tui.serve.gateway.record import Record, is_running, read_record
from honor_tui.web.hosting.place import Place, folder_of

if TYPE_CHECKING:
    from honor_net.room import Room

_logger = logging.getLogger(__name__)

_PROGRAM = Program("honor_tui.web.hosting", "gateway for phones")
_CHECK_SECONDS = 0.5
_RETRY_SECONDS = 5.0

_keepers: "dict[Room, asyncio.Task[None]]" = {}


async def open_web(room: "Room", place: Place | None = None) -> str:
    """Start the room's gateway on this machine, or take up the running one. Returns the link.

    Whatever `place` leaves open is as it was the last time.
    """
    record = await _launch(room, place or Place())
    keep_web(room)

    def link() -> str:
        return (read_record(folder_of(room.id)) or record).line

    await until_offered(room, link)
    return link()


def had_web(room: "Room") -> bool:
    """Whether this person has ever opened the room to phones."""
    record, me = read_record(folder_of(room.id)), room.status.me
    return bool(record and me and record.owner == me.key)


def keep_web(room: "Room") -> None:
    """If they have, keep its gateway running for as long as they are in the room."""
    if room not in _keepers and had_web(room):
        _keepers[room] = asyncio.create_task(_keep(room))
        _keepers[room].add_done_callback(lambda _: _keepers.pop(room))


async def _keep(room: "Room") -> None:
    # One that is running may be on a broker that the room has left, so it is checked once.
    checked = False
    while room.is_open:
        try:
            if not (checked and is_running(folder_of(room.id))):
                await _launch(room, Place())
            checked = True
        except HonorError as error:
            _logger.info("Could not start the gateway for phones again: %s", error.cause)
            await asyncio.sleep(_RETRY_SECONDS)
        await asyncio.sleep(_CHECK_SECONDS)


async def _launch(room: "Room", place: Place) -> Record:
    folder = folder_of(room.id)
    before = read_record(folder)
    listen = place.listen or ((before.host, USUAL_PORT) if before else None)
    public_url = place.public_url or (before.public_url if before and not place.listen else None)
    secret = before.secret if before else b""
    request = replace(request_for(room, listen), public_url=public_url, secret=secret)
    return await launch(_PROGRAM, room, request, folder)
