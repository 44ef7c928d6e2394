"""Counts connections and wrong guesses for each address."""

import logging
import time
from collections import Counter, deque
from collections.abc import Callable
from ipaddress import IPv6Address, ip_address, ip_network

from honor_tui.serve.limits import Limits

_logger = logging.getLogger(__name__)

_MOST_REMEMBERED = 100_000


def unmapped(host: str) -> str:
    """An IPv4 client of a socket that takes both families shows as ::ffff:192.0.2.7."""
    return host.removeprefix("::ffff:") if "." in host else host


def source_of(host: str) -> str:
    """What counts as one address. With IPv6, one household has a whole /64."""
    address = ip_address(host.partition("%")[0])
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or ip_network((address, 64), strict=False))
    return str(address)


class Lockouts:
    def __init__(self, limits: Limits, clock: Callable[[], float] = time.monotonic) -> None:
        self._limits = limits
        self._clock = clock
        self._connections: Counter[str] = Counter()
        self._wrong: Counter[str] = Counter()
        self._wrong_in_order: deque[tuple[float, str]] = deque()

    def connect(self, source: str) -> int:
        """Count a new connection, and return how many this address now has."""
        self._connections[source] += 1
        return self._connections[source]

    def disconnect(self, source: str) -> None:
        _count_down(self._connections, source)

    def guessed_wrong(self, source: str) -> None:
        self._wrong[source] += 1
        self._wrong_in_order.append((self._clock(), source))
        self._forget()
        if self._wrong[source] == self._limits.wrong_per_address:
            _logger.info("Locked out %s after %d wrong guesses", source, self._wrong[source])

    def locked(self, source: str) -> str | None:
        """If this address is locked out, the message for it."""
        self._forget()
        if self._wrong[source] < self._limits.wrong_per_address:
            return None
        minutes = self._limits.wrong_seconds / 60
        return f"Too many wrong guesses from your address. Try again in {minutes:g} minutes."

    def _forget(self) -> None:
        wrong, horizon = self._wrong_in_order, self._clock() - self._limits.wrong_seconds
        while wrong and (wrong[0][0] <= horizon or len(wrong) > _MOST_REMEMBERED):
            _count_down(self._wrong, wrong.popleft()[1])


def _count_down(counts: Counter[str], source: str) -> None:
    counts[source] -= 1
    if counts[source] <= 0:
        del counts[source]
