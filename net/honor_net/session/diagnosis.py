"""Works out why a peer hears nothing, when the cause is one that retrying will not fix."""

import asyncio
from collections.abc import Callable

from honor_core.errors import Problem
from honor_net.errors import PasswordError, RefusalError
from honor_net.mqtt.link import Link
from honor_net.peer.peer import Peer

FIRST_PROBE_SECONDS = 2.0
PROBE_GAP_SECONDS = 10.0


class Diagnosis:
    """A link that carries the table's messages is never probed."""

    def __init__(self, peer: Peer, link: Link, changed: Callable[[], None]) -> None:
        self._peer = peer
        self._link = link
        self._changed = changed
        self._dropping: RefusalError | None = None
        self._probe: asyncio.Task[None] | None = None
        self._probe_at: float | None = None

    @property
    def refusal(self) -> RefusalError | None:
        problem = self._link.problem or self._dropping
        return problem if isinstance(problem, RefusalError) else None

    @property
    def probing(self) -> bool:
        return self._probe is not None

    @property
    def problem(self) -> Problem | None:
        """The refusal, with advice for someone who is already at the table."""
        refusal, state = self.refusal, self._peer.state
        if refusal is None or (state.started and not state.playing):
            return None
        if isinstance(refusal, PasswordError):
            again = "run `honor resume`" if self._peer.seated else "watch again"
            return refusal.problem._replace(advice=f"If the login has changed, quit and {again}.")
        return refusal.problem

    def review(self) -> None:
        """Call it after each of the peer's ticks."""
        peer = self._peer
        # A player hears their own heartbeats, and anyone else hears the players'.
        if peer.connected and (peer.seated or any(other.here for other in peer.others.values())):
            self.stop()
            self._dropping, self._probe_at = None, peer.now
        elif self._probe is None and self._link.online:
            if self._probe_at is None:
                self._probe_at = peer.now + FIRST_PROBE_SECONDS
            if peer.due(self._probe_at):
                self.probe()

    def probe(self) -> None:
        if self._probe is None:
            self._probe_at = self._peer.now + PROBE_GAP_SECONDS
            self._probe = asyncio.create_task(self._run_probe())

    def stop(self) -> None:
        if self._probe:
            self._probe.cancel()
            self._probe = None

    async def _run_probe(self) -> None:
        self._dropping = await self._link.probe(*self._peer.probe())
        self._probe = None
        self._changed()
