"""Turns msgpack into typed values of bounded size. No other code sees raw msgpack values."""

from typing import Annotated, TypeVar

import msgpack
import msgspec
from msgspec import Meta

from honor_net.errors import MalformedError
from honor_net.wire.limits import MAX_MESSAGE

T = TypeVar("T")

Hash = Annotated[bytes, Meta(min_length=32, max_length=32)]
Key = Hash
"""An Ed25519 public key."""
Count = Annotated[int, Meta(ge=0, le=2**31)]
Label = Annotated[str, Meta(max_length=200)]

_SMALL = 1024


def pack(value: object) -> bytes:
    packed: bytes = msgpack.packb(msgspec.to_builtins(value, builtin_types=(bytes,)))
    return packed


def unpack(data: bytes, kind: type[T]) -> T:
    if len(data) > MAX_MESSAGE:
        raise MalformedError("it is too large")
    try:
        if len(data) > _SMALL:
            # msgpack allocates whatever length an array claims. Skipping through first
            # proves that the claimed items are there, and allocates nothing.
            dry_run = msgpack.Unpacker(max_buffer_size=len(data))
            dry_run.feed(data)
            dry_run.skip()
        return msgspec.convert(msgpack.unpackb(data), kind, builtin_types=(bytes,))
    except (ValueError, OverflowError, msgpack.UnpackException, msgspec.ValidationError) as error:
        raise MalformedError("it is not the msgpack that the protocol describes") from error
