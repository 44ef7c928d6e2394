"""The time that a game's own timers run on. It stands still while the game is paused."""

from honor_net.log.tree import Log
from honor_net.peer.endpoint import Endpoint


class PlayClock:
    def __init__(self, endpoint: Endpoint, log: Log) -> None:
        self._endpoint = endpoint
        self._log = log
        self._behind = 0.0
        self.now = endpoint.now

    @property
    def stopped(self) -> bool:
        return bool(self._log.chain) and self._log.state.pause is not None

    def follow(self) -> None:
        """Call this whenever the peer's own time has changed, before the log can."""
        if self.stopped:
            self._behind = self._endpoint.now - self.now
        else:
            self.now = self._endpoint.now - self._behind

    def real(self, at: float) -> float:
        """That moment on the peer's own clock, if there is no more pausing."""
        return at + self._behind

    def wake(self, at: float) -> None:
        if not self.stopped:
            self._endpoint.wake(self.real(at))

    def due(self, at: float) -> bool:
        """Whether that time has come. If not, the peer is woken when it does."""
        if self.now < at:
            self.wake(at)
        return self.now >= at
