"""How much the gateway gives its guests."""

from honor_core.frozen import frozen
from honor_tui.serve.limits import MEGABYTE


@frozen
class WebLimits:
    guests: int = 64
    """Those with a place in a room, whether or not their page is connected."""
    connections: int = 200
    """Open sockets, with those that have not yet shown a secret."""
    hello_seconds: float = 10
    """The time that a socket has to show a secret."""
    message_bytes: int = 65_536
    messages_per_second: float = 60
    message_burst: int = 240
    drop_seconds: float = 20
    """After this long with no page, the table sees a guest as dropped."""
    ping_seconds: float = 5
    disk_per_guest: int = 20 * MEGABYTE
    disk: int = 1000 * MEGABYTE
