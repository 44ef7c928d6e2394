"""The list of a broker's public tables. Each announces itself, as nothing is retained."""

import asyncio
import logging
from dataclasses import asdict, replace
from typing import Annotated

import msgpack
import msgspec

from honor_core.frozen import frozen
from honor_core.text import plain
from honor_net.address import Address
from honor_net.errors import InviteError
from honor_net.invite import read_public_name
from honor_net.mqtt.link import Link

_logger = logging.getLogger(__name__)

VERSION = 1
TOPIC = "honor/_tables"
"""No table can have this topic, since a public name starts with a letter or a digit."""
MAX_LISTING = 2048
MAX_TABLES = 1000

_MAX_TEXT = 40
_Count = Annotated[int, msgspec.Meta(ge=0, le=1_000_000)]


@frozen
class Listing:
    """A table's own description. It is unsigned, so nothing in it is checked until joining."""

    name: str
    game: str
    phase: str
    players: tuple[str, ...]
    open_seats: _Count
    watchers: _Count


def announcement(listing: Listing) -> tuple[str, bytes]:
    """The topic and the payload."""
    return f"{TOPIC}/{listing.name}", msgpack.packb({"version": VERSION, **asdict(listing)})


def read_announcement(topic: str, payload: bytes) -> Listing | None:
    """The listing, made safe to show, or None for anything else."""
    if len(payload) > MAX_LISTING:
        return None
    try:
        fields = msgpack.unpackb(payload, max_array_len=16, max_map_len=16)
        said = msgspec.convert(fields, Listing)
        name = read_public_name(topic.removeprefix(f"{TOPIC}/"))
    except (ValueError, TypeError, msgpack.UnpackException, msgspec.MsgspecError, InviteError):
        return None
    return safe_to_show(replace(said, name=name))


def safe_to_show(said: Listing) -> Listing:
    name, game, phase, *players = (
        plain(text, _MAX_TEXT) for text in (said.name, said.game, said.phase, *said.players)
    )
    return replace(said, name=name, game=game, phase=phase, players=tuple(players))


async def list_tables(address: Address, seconds: float = 3) -> list[Listing]:
    """The tables that announce themselves within `seconds`, by name."""
    heard: dict[str, Listing] = {}

    def hear(topic: str, payload: bytes) -> None:
        listing = read_announcement(topic, payload)
        if listing is None:
            _logger.info("Dropped a listing of %d bytes: it is malformed", len(payload))
        elif listing.name in heard or len(heard) < MAX_TABLES:
            heard[listing.name] = listing
        else:
            _logger.info("Dropped a listing: too many tables")

    link = Link(address, [f"{TOPIC}/+"], hear, lambda online: None)
    try:
        await link.open()
        await asyncio.sleep(seconds)
    finally:
        await link.close()
    return [heard[name] for name in sorted(heard)]
