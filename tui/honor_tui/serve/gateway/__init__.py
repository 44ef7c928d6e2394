"""Lets `ssh` guests into one room, through a server in a process that outlives the host."""

import asyncio
import os
import signal
import sys
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

import msgspec

from honor_core.errors import HonorError
from honor_net.address import EVERY_INTERFACE, LOOPBACK
from honor_net.broker import USUAL_PORT
from honor_net.detached import START_SECONDS, Detached, start_detached
from honor_net.errors import NotNowError
from honor_tui.serve.gateway.record import Record, Request, folder_of, is_running, read_record
from honor_tui.serve.limits import PORT as PORT

if TYPE_CHECKING:
    from honor_net.room import Room

__all__ = ["PORT", "Gateway", "open_gateway"]

_OFFER_SECONDS = 5.0

_started: "WeakKeyDictionary[Room, Detached]" = WeakKeyDictionary()
_opening: "WeakKeyDictionary[Room, asyncio.Lock]" = WeakKeyDictionary()


class Gateway:
    """A running gateway. It needs no holding or closing: it follows the room by itself."""

    def __init__(self, folder: Path, record: Record) -> None:
        self._folder = folder
        self._record = record
        self.fingerprint = record.fingerprint
        self.port = record.port
        self.pid = record.pid

    @property
    def line(self) -> str:
        """What a friend types. It has the password in it, which each removal changes."""
        return self._latest().line

    @property
    def password(self) -> str:
        return self._latest().password

    def _latest(self) -> Record:
        self._record = read_record(self._folder) or self._record
        return self._record


async def open_gateway(room: "Room", listen: tuple[str, int] | None = None) -> Gateway:
    """Start the room's gateway on this machine, or take up the one that is running.

    With no address, it listens where the room's broker does, on the usual port or any free one.
    """
    if sys.platform == "win32":
        raise HonorError(
            "SSH guests each need a pty, and Windows has none.",
            advice="Host under WSL, or on Linux or macOS. Guests can connect from Windows.",
        )
    request, folder = _request(room, listen), folder_of(room.id)
    async with _opening.setdefault(room, asyncio.Lock()):
        record = await _take_up(folder, request, listen)
        if record is None:
            failure = HonorError(
                "The SSH server did not start.", advice="Set HONOR_LOG=FILE to see why."
            )
            request = replace(request, secret=await _new_secret(room))
            started = await start_detached(__name__, (), failure, msgspec.json.encode(request))
            _started[room] = started
            record = msgspec.convert(started.report, Record)
    gateway = Gateway(folder, record)
    with suppress(TimeoutError):
        async with asyncio.timeout(_OFFER_SECONDS):
            await room.until(lambda status: gateway.line in status.entrances)
    return gateway


async def _new_secret(room: "Room") -> bytes:
    """A host who has just resumed can give no order until a rival has had time to speak."""
    for _ in range(round(_OFFER_SECONDS * 10)):
        if not room.status.host.me:
            break
        with suppress(NotNowError):
            return room.add_gateway()
        await asyncio.sleep(0.1)
    return room.add_gateway()


def _request(room: "Room", listen: tuple[str, int] | None) -> Request:
    me = room.status.me
    if me is None:
        raise NotNowError("You are not in the room yet.")
    brokers = room.listen[0] if room.listen else None
    usual = brokers or (LOOPBACK if room.address.is_loopback else EVERY_INTERFACE)
    place = listen or (usual, USUAL_PORT)
    # Whatever name leads to this machine's broker leads to its gateway too.
    name = room.invite.address.host if place[0] == brokers else None
    return Request(room.id, str(room.invite), room.address, place, name, me.key)


async def _take_up(folder: Path, request: Request, listen: tuple[str, int] | None) -> Record | None:
    """The running gateway's record. One that is on another broker or address is stopped."""
    stopped = False
    with suppress(TimeoutError):
        async with asyncio.timeout(START_SECONDS):
            while is_running(folder):
                # With no process in its record, it is starting or ending.
                if (record := read_record(folder)) and record.pid and not stopped:
                    same_place = listen in (None, (record.host, 0), (record.host, record.port))
                    if same_place and record.broker == str(request.broker):
                        return record
                    with suppress(ProcessLookupError):
                        os.kill(record.pid, signal.SIGTERM)
                    stopped = True
                await asyncio.sleep(0.1)
            return None
    raise HonorError("This room's SSH server is not answering.", advice="Try again in a minute.")
