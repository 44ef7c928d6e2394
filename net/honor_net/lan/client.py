"""A guest's side of a room's TCP port."""

import asyncio
import math
import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from honor_core.frozen import frozen
from honor_net.address import Address
from honor_net.errors import (
    CodeOffError,
    InviteError,
    MalformedError,
    NearbyError,
    TooManyTriesError,
    WrongCodeError,
)
from honor_net.invite import Invite, parse_invite
from honor_net.lan import messages
from honor_net.lan.key_exchange import KeyExchange
from honor_net.lan.messages import Ask, Description, Proof, Refusal, Reply, Sealed, Start
from honor_net.lan.problems import ASK_FOR_INVITE
from honor_net.lan.short_code import read_short_code
from honor_net.mqtt.listings import safe_to_show

FETCH_SECONDS = 8.0


@frozen
class NearbyRoom:
    """A room's own description, made safe to show. Nothing in it is checked until joining."""

    host: str
    """The name of the person."""
    game: str
    phase: str
    players: tuple[str, ...]
    open_seats: int
    watchers: int
    address: str
    port: int
    id: str
    """Random, and the same for as long as this host announces the room."""


async def describe(room_id: str, address: str, port: int, seconds: float) -> NearbyRoom | None:
    """The room, if it answers there."""
    try:
        async with _connection(address, port, seconds) as (reader, writer):
            messages.write(writer, Ask())
            answer = await messages.read(reader)
    except (OSError, MalformedError):
        return None
    if not isinstance(answer, Description) or answer.room != room_id:
        return None
    said = safe_to_show(answer.listing)
    counts = said.open_seats, said.watchers
    return NearbyRoom(
        said.name, said.game, said.phase, said.players, *counts, address, port, room_id
    )


async def fetch_invite(
    room: NearbyRoom, code: str, cafile: str | os.PathLike[str] | None = None
) -> Invite:
    """Trade the code for the invite, or raise a `NearbyError`."""
    digits = read_short_code(code)
    if digits is None:
        raise InviteError("A room's code is four digits.", advice="It is in the host's lobby.")
    whose = f"{room.host}'s room" if room.host else "The room"
    exchange = KeyExchange(digits, room.id, guest=True)
    try:
        async with _connection(room.address, room.port, FETCH_SECONDS) as (reader, writer):
            messages.write(writer, Start(messages.VERSION, room.id, exchange.element))
            answer = await messages.read(reader)
            if isinstance(answer, Reply):
                key = exchange.finish(answer.element)
                messages.write(writer, Proof(key.proof))
                answer = await messages.read(reader)
                if isinstance(answer, Sealed):
                    return _reachable(parse_invite(key.open(answer.invite), cafile=cafile), room)
    except OSError:
        raise NearbyError(
            f"{whose} does not answer. It may have closed.", advice=ASK_FOR_INVITE
        ) from None
    except (MalformedError, InviteError):
        pass
    else:
        if isinstance(answer, Refusal):
            raise _explain(answer, whose)
    raise NearbyError(f"{whose} gave an answer that can't be trusted.", advice=ASK_FOR_INVITE)


def _reachable(invite: Invite, room: NearbyRoom) -> Invite:
    if invite.address.is_loopback and not Address("mqtt", room.address, room.port).is_loopback:
        raise NearbyError(
            "That room can be joined only on its host's machine, or through an SSH tunnel.",
            advice=ASK_FOR_INVITE,
        )
    return invite


def _explain(refusal: Refusal, whose: str) -> NearbyError:
    minutes = max(1, math.ceil(refusal.seconds / 60))
    wait = f"Wait {minutes} minute{'s' * (minutes != 1)}, or ask the host for the invite."
    match refusal.why:
        case "wrong":
            left = "1 try is" if refusal.tries_left == 1 else f"{refusal.tries_left} tries are"
            advice = f"Check it in the host's lobby. {left} left." if refusal.tries_left else wait
            return WrongCodeError(f"{whose} has another code.", advice=advice)
        case "wait":
            return TooManyTriesError("Too many wrong codes came from this machine.", advice=wait)
        case "off":
            return CodeOffError(
                f"{whose} has turned its code off, after too many wrong tries.",
                advice="Ask the host to renew the code, or for the invite.",
            )
        case "busy":
            return NearbyError(f"{whose} has too many callers.", advice="Try again in a moment.")
        case "gone":
            return NearbyError(f"{whose} has closed.", advice="Look for it again.")
        case "version":
            return NearbyError(
                f"{whose} takes codes only from another release.", advice=ASK_FOR_INVITE
            )


@asynccontextmanager
async def _connection(
    address: str, port: int, seconds: float
) -> AsyncIterator[tuple[asyncio.StreamReader, asyncio.StreamWriter]]:
    async with asyncio.timeout(seconds):
        reader, writer = await asyncio.open_connection(address, port, limit=messages.MAX_FRAME)
        try:
            yield reader, writer
        finally:
            writer.close()
