"""The host's side of a gateway, for `ssh` or for phones: starting its process, or taking it up."""

import asyncio
import os
import signal
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple
from weakref import WeakKeyDictionary

import msgspec

from honor_core.errors import HonorError
from honor_net.address import EVERY_INTERFACE, LOOPBACK
from honor_net.broker import USUAL_PORT
from honor_net.detached import START_SECONDS, Detached, start_detached
from honor_net.errors import NotNowError
from honor_tui.serve.gateway.record import Record, Request, is_running, read_record

if TYPE_CHECKING:
    from honor_net.room import Room

_OFFER_SECONDS = 5.0


class Program(NamedTuple):
    module: str
    name: str
    """For errors, such as "SSH server"."""


_started: "WeakKeyDictionary[Room, dict[Program, Detached]]" = WeakKeyDictionary()
_launching: "WeakKeyDictionary[Room, asyncio.Lock]" = WeakKeyDictionary()


def request_for(room: "Room", listen: tuple[str, int] | None) -> Request:
    """With no address, it listens where the room's broker does, on the usual port or any."""
    me = room.status.me
    if me is None:
        raise NotNowError("You are not in the room yet.")
    brokers = room.listen[0] if room.listen else None
    usual = brokers or (LOOPBACK if room.address.is_loopback else EVERY_INTERFACE)
    place = listen or (usual, USUAL_PORT)
    # Whatever name leads to this machine's broker leads to its gateway too.
    name = room.invite.address.host if place[0] == brokers else None
    removals = room.status.removals
    return Request(room.id, str(room.invite), room.address, place, name, me.key, removals=removals)


async def launch(program: Program, room: "Room", request: Request, folder: Path) -> Record:
    """Start it, unless it is running. A secret in the request is that of an earlier run."""
    async with _launching.setdefault(room, asyncio.Lock()):
        if record := await _take_up(program, folder, request):
            return record
        failure = HonorError(
            f"The {program.name} did not start.", advice="Set HONOR_LOG=FILE to see why."
        )
        encoded = msgspec.json.encode(replace(request, secret=await _listed(room, request.secret)))
        started = await start_detached(program.module, (), failure, encoded)
        _started.setdefault(room, {})[program] = started
        return msgspec.convert(started.report, Record)


async def _listed(room: "Room", secret: bytes) -> bytes:
    """Only the host can list a gateway, and by now the host may be one of its guests.

    A host who has just resumed can give no order until a rival has had time to speak.
    """
    for _ in range(round(_OFFER_SECONDS * 10)):
        if not room.status.hosting:
            break
        with suppress(NotNowError):
            return room.add_gateway(secret)
        await asyncio.sleep(0.1)
    return secret or room.add_gateway()


async def until_offered(room: "Room", line: Callable[[], str]) -> None:
    """Wait a few seconds for the room to show the gateway's line."""
    with suppress(TimeoutError):
        async with asyncio.timeout(_OFFER_SECONDS):
            await room.until(lambda status: line() in status.entrances)


async def _take_up(program: Program, folder: Path, request: Request) -> Record | None:
    """The running gateway's record. One that is on another broker or address is stopped."""
    stopped = False
    with suppress(TimeoutError):
        async with asyncio.timeout(START_SECONDS):
            while is_running(folder):
                # With no process in its record, it is starting or ending.
                if (record := read_record(folder)) and record.pid and not stopped:
                    if _meets(record, request):
                        return record
                    with suppress(ProcessLookupError):
                        os.kill(record.pid, signal.SIGTERM)
                    stopped = True
                await asyncio.sleep(0.1)
            return None
    raise HonorError(
        f"This room's {program.name} is not answering.", advice="Try again in a minute."
    )


def _meets(record: Record, request: Request) -> bool:
    host, port = request.listen
    same_place = port == USUAL_PORT or (host == record.host and port in (0, record.port))
    same_way = (record.broker, record.public_url) == (str(request.broker), request.public_url)
    return same_place and same_way
