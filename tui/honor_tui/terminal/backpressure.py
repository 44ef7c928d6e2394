"""Detects that the terminal has fallen behind what was sent to it.

A link to a remote terminal can buffer megabytes, so a write that returns may not have arrived.
Now and then the terminal is asked where its cursor is: the reply shows how far it has read.
"""

from collections import deque

WINDOW = 2048
"""A frame waits while more bytes than this are on their way."""
ASK_EVERY = 512
PATIENCE = 10.0
"""Seconds until a reply counts as lost."""


class Backpressure:
    def __init__(self) -> None:
        self._queries: deque[tuple[int, float]] = deque()
        self._bytes_since_query = 0
        self._has_replied = False

    def sent(self, size: int, now: float) -> bool:
        """Count a frame, and say whether a cursor query should follow it."""
        self._bytes_since_query += size
        if self._bytes_since_query < ASK_EVERY or (self._queries and not self._has_replied):
            return False
        self._queries.append((self._bytes_since_query, now))
        self._bytes_since_query = 0
        return True

    def replied(self) -> None:
        if not self._has_replied:
            self._has_replied, self._bytes_since_query = True, 0
        if self._queries:
            self._queries.popleft()

    def forget(self) -> None:
        """Expect no reply to the queries so far: another program may have read them."""
        self._queries.clear()

    def behind(self, now: float) -> bool:
        if not self._has_replied:
            return False
        while self._queries and now - self._queries[0][1] > PATIENCE:
            self._queries.popleft()
        return sum(size for size, _ in self._queries) > WINDOW

    @property
    def owed(self) -> bool:
        """A reply is on its way."""
        return self._has_replied and bool(self._queries)
