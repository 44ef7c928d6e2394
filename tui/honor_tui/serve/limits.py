"""How much a server gives its guests."""

from honor_core.frozen import frozen

MEGABYTE = 1_000_000
PORT = 2222
"""Where a server listens, unless it is told otherwise."""
WEB_PORT = 8080
"""The same, for phones."""


@frozen
class Limits:
    guests: int = 40
    connections_per_address: int = 10
    logins_at_once: int = 200
    """Connections that have not yet logged in, from all addresses."""
    wrong_per_connection: int = 3
    wrong_per_address: int = 10
    """Passwords and return codes together, within `wrong_seconds`."""
    wrong_seconds: float = 600
    login_seconds: float = 60
    """The time allowed for logging in, and then again for opening a session."""
    idle_seconds: float = 1800
    keepalive_seconds: float = 10
    """A guest who misses three keep-alives in a row is disconnected."""
    columns: int = 300
    rows: int = 100
    input_per_second: int = 16_384
    memory_per_guest: int = 300 * MEGABYTE
    disk_per_guest: int = 20 * MEGABYTE
    disk: int = 1000 * MEGABYTE
    check_seconds: float = 5
    """How often a guest's memory and disk are checked."""
    deserted_seconds: float = 300
    """A room's gateway ends after this long with neither a guest nor whoever opened it."""

    def window(self, columns: int, rows: int) -> tuple[int, int]:
        """The size to draw at. A client that does not know its size sends zero."""
        return min(columns or 80, self.columns), min(rows or 24, self.rows)
