"""Tells when a link is behind.

Between us and a remote terminal lie megabytes of buffers, so a write that returns proves nothing.
Now and then the terminal is asked where its cursor is: the reply shows how far it has read.
"""

from collections import deque

WINDOW = 2048
"""A frame waits while more bytes than this are on their way."""
ASK_EVERY = 512
PATIENCE = 10.0
"""Seconds until a reply is given up for lost."""


class Backpressure:
    def __init__(self) -> None:
        self._questions: deque[tuple[int, float]] = deque()
        self._unasked = 0
        self._replies = False

    def sent(self, size: int, now: float) -> bool:
        """Count a frame, and say whether the question should follow it."""
        self._unasked += size
        if self._unasked < ASK_EVERY or (self._questions and not self._replies):
            return False
        self._questions.append((self._unasked, now))
        self._unasked = 0
        return True

    def replied(self) -> None:
        if not self._replies:
            self._replies, self._unasked = True, 0
        if self._questions:
            self._questions.popleft()

    def forget(self) -> None:
        """Expect no reply to the questions so far: another program may have read them."""
        self._questions.clear()

    def behind(self, now: float) -> bool:
        if not self._replies:
            return False
        while self._questions and now - self._questions[0][1] > PATIENCE:
            self._questions.popleft()
        return sum(size for size, _ in self._questions) > WINDOW

    @property
    def owed(self) -> bool:
        """A reply is on its way."""
        return self._replies and bool(self._questions)
