"""A key, the time and unsent output: what a table's peer and a room's peer both work with."""

from honor_net.updates import Update
from honor_net.wire.messages import Stamp
from honor_net.wire.signing import Identity

BEAT_SECONDS = 2.0


class Endpoint:
    def __init__(self, identity: Identity, incarnation: int, now: float) -> None:
        self.identity = identity
        self.me = identity.key
        self.incarnation = incarnation
        self.now = now
        self.wake_at: float | None = now
        self.outbox: list[tuple[str, bytes]] = []
        self.updates: list[Update] = []
        self._stamps = 0

    @property
    def away_after(self) -> float:
        return 30.0

    @property
    def beat_seconds(self) -> float:
        return min(BEAT_SECONDS, self.away_after / 5)

    def stamp(self) -> Stamp:
        self._stamps += 1
        return self.incarnation, self._stamps

    def wake(self, at: float) -> None:
        if self.wake_at is None or at < self.wake_at:
            self.wake_at = at

    def due(self, at: float) -> bool:
        """Whether that time has come. If not, the peer is woken when it does."""
        if self.now < at:
            self.wake(at)
        return self.now >= at
