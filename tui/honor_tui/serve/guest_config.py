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

    def encode(self) -> bytes:
        return json.dumps(asdict(self)).encode()

    @classmethod
    def decode(cls, data: bytes) -> "GuestConfig":
        fields = json.loads(data)
        return cls(**fields | {"broker": Address(**fields["broker"])})
