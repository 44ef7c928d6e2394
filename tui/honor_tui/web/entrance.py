"""How a link's secret leads to a room."""

from collections.abc import Callable
from dataclasses import field

from honor_core.frozen import frozen
from honor_net.address import Address
from honor_net.invite import Invite


@frozen
class Entrance:
    room_id: str
    invite: Invite = field(repr=False)
    """The room's latest."""
    via: Address | None = None
    """How this machine reaches the broker, if not by the invite's address."""
    former: bool = False
    """The secret has been changed since. It brings a guest back, and lets no newcomer in."""
    removed: tuple[bytes, ...] = ()
    """`RoomStatus.removed`. Whoever has had one of these keys gets in by no link."""


@frozen
class ListedRoom:
    title: str
    about: str
    secret: str = field(default="", repr=False)
    """That of its own link. Empty for a room that only its host can let a newcomer into."""


RoomSource = Callable[[str], Entrance | list[ListedRoom] | None]
"""Takes the secret from a link's fragment. It is asked each time that a page connects.

A server's own secret leads to the list of its rooms.
"""
