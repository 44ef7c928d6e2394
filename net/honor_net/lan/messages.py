"""What a room and someone nearby say over TCP. docs/nearby.md specifies it."""

import asyncio
from typing import Annotated, Literal

import msgpack
import msgspec

from honor_net.errors import MalformedError
from honor_net.mqtt.listings import Listing

VERSION = 1
MAX_FRAME = 16_384
MAX_PLAYERS = 32

_Element = Annotated[bytes, msgspec.Meta(min_length=33, max_length=33)]
_Small = Annotated[int, msgspec.Meta(ge=0, le=86_400)]


class _Message(msgspec.Struct, frozen=True, tag=str.lower):
    pass


class Ask(_Message, frozen=True):
    """Asks for a `Description`."""


class Description(_Message, frozen=True):
    room: str
    listing: Listing


class Start(_Message, frozen=True):
    version: int
    room: str
    element: _Element


class Reply(_Message, frozen=True):
    """It says nothing of the code, so the room learns of each guess before the guesser does."""

    element: _Element


class Proof(_Message, frozen=True):
    tag: bytes


class Sealed(_Message, frozen=True):
    """That it opens is the room's own proof."""

    invite: bytes


class Refusal(_Message, frozen=True):
    why: Literal["wrong", "wait", "off", "busy", "gone", "version"]
    tries_left: _Small = 0
    seconds: _Small = 0


Message = Ask | Description | Start | Reply | Proof | Sealed | Refusal


def write(writer: asyncio.StreamWriter, message: Message) -> None:
    data = msgspec.msgpack.encode(message)
    writer.write(len(data).to_bytes(2, "big") + data)


async def read(reader: asyncio.StreamReader) -> Message:
    """The next message. Raises `MalformedError`, or `OSError` if the other end has gone."""
    try:
        size = int.from_bytes(await reader.readexactly(2), "big")
        if size > MAX_FRAME:
            raise MalformedError("The message is too large.")
        fields = msgpack.unpackb(
            await reader.readexactly(size), max_array_len=MAX_PLAYERS, max_map_len=16
        )
        message: Message = msgspec.convert(fields, Message, builtin_types=[bytes])
    except asyncio.IncompleteReadError:
        raise ConnectionResetError from None
    except (ValueError, TypeError, msgpack.UnpackException, msgspec.MsgspecError):
        raise MalformedError("The message is malformed.") from None
    return message
