"""All that a guest's process is told. It goes through a pipe, since it may hold passwords."""

import json
from dataclasses import asdict, field

from honor_core.frozen import frozen
from honor_net.address import Address


@frozen
class GuestConfig:
    name: str
    broker: Address
    cards: str
    """The roster's folder."""
    invitation: str
    """The ssh command that another guest types."""
    largest_file: int
    code: str = field(default="", repr=False)
    """The return code of a guest with no SSH key."""
    password: str | None = field(default=None, repr=False)
    """The server's, for the line that a guest gives to a friend."""
    outside: Address | None = None
    """How installed players reach the broker, if they can. It has no password."""
    room: str = field(default="", repr=False)
    """At a room's gateway, the invite of the one room that there is."""
    room_is_full: bool = False
    may_announce: bool = False
    """The room's own host announced it nearby, so a guest who takes over goes on doing so."""
    machine: str = ""
    """In hexadecimal, for `Pilot.machine`."""
    web: bool = False
    """The server gives each room a link for phones."""

    def encode(self) -> bytes:
        return json.dumps(asdict(self)).encode()

    @classmethod
    def decode(cls, data: bytes) -> "GuestConfig":
        fields = json.loads(data)
        addresses = {key: Address(**fields[key]) for key in ("broker", "outside") if fields[key]}
        return cls(**fields | addresses)
