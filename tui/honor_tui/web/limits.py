"""How much the gateway gives its guests."""

from honor_core.frozen import frozen
from honor_tui.serve.limits import MEGABYTE


@frozen
class WebLimits:
    guests: int = 64
    """Those with a place in a room, whether or not their page is connected."""
    connections: int = 200
    strangers_per_address: int = 40
    """Sockets that have not yet shown a secret."""
    hello_seconds: float = 10
    """The time that a socket has to show a secret."""
    message_bytes: int = 65_536
    messages_per_second: float = 60
    message_burst: int = 240
    drop_seconds: float = 11
    """After this long with no word from their page, a guest's peer drops out.

    The table sees that 10 s after the peer's last heartbeat, which is about a second earlier.
    """
    ping_seconds: float = 2
    frames_ahead: int = 12
    """A page that has yet to confirm this many gets no more until it has."""
    disk_per_guest: int = 20 * MEGABYTE
    disk: int = 1000 * MEGABYTE
