"""Whether the broker carries our messages, and how long the host has been silent.

Only the host's heartbeat goes to everyone. The others answer to the host alone, so a room's
traffic grows with its size and not with the square of it. As at a table, silence counts only
while we know that the broker is there: from the host's heartbeats, or from our own echo.
"""

from honor_net.room_peer.context import RoomContext
from honor_net.wire.messages import Stamp
from honor_net.wire.room import Beat, Here, Ping, Wish, room_inbox

_GOODBYE_GAP = 0.1
_PROMPT_GAP = 0.05
_NEVER = float("-inf")


class RoomHeartbeats:
    def __init__(self, context: RoomContext) -> None:
        self._context = context
        self.linked_at: float | None = None
        self.hearing_since: float | None = None
        self.back_at: float | None = None
        """When we last came back from an absence long enough for others to have replaced us."""
        self._long_absent = context.incarnation > 0
        self._alive_at = self._sent_at = self._pinged_at = _NEVER
        self._sent: dict[int, float] = {}
        self._last_said: object = None
        self._host = b""
        self._host_heard_at = _NEVER
        self._host_since = context.now
        self.host_beat: Beat | None = None

    def link(self, up: bool) -> None:
        self.linked_at = self._context.now if up else None
        self._sent_at = self._pinged_at = _NEVER
        self.check()

    def check(self) -> None:
        context = self._context
        if context.has_state and context.state.host != self._host:
            self._host, self._host_since, self.host_beat = context.state.host, context.now, None
            self._host_heard_at = _NEVER
        quiet = context.now - self._alive_at
        self._long_absent |= self._alive_at > _NEVER and quiet >= context.away_after / 2
        if (
            self.linked_at is None
            or self._alive_at < self.linked_at
            or quiet > context.fresh_seconds
        ):
            self.hearing_since = None
        elif self.hearing_since is None:
            self.hearing_since = context.now
            if self._long_absent:
                self.back_at, self._long_absent = context.now, False

    def silent_since(self, moment: float) -> float:
        """For how long we could have heard someone who was last heard then."""
        since = self.hearing_since
        return 0.0 if since is None else self._context.now - max(moment, since)

    @property
    def host_silence(self) -> float:
        return self.silent_since(max(self._host_heard_at, self._host_since))

    @property
    def host_left(self) -> bool:
        return bool(self.host_beat and self.host_beat.leaving)

    @property
    def host_in_doubt(self) -> bool:
        """We can't say that the host is still there, so another may have taken over."""
        context = self._context
        if self.host_left or self._host_heard_at == _NEVER:
            # A state's host is trusted for a while on its word, if we saw the state arrive.
            just_named = context.now - self._host_since < context.away_after / 2
            return self.host_left or not just_named or self.back_at is not None
        return context.now - self._host_heard_at >= context.away_after / 2

    def is_recent(self, stamp: Stamp) -> bool:
        """Whether that is the stamp of one of our own latest heartbeats."""
        return stamp[0] == self._context.incarnation and stamp[1] in self._sent

    def hear_echo(self, stamp: Stamp) -> None:
        if self.is_recent(stamp):
            self._alive_at = max(self._alive_at, self._sent[stamp[1]])
            self.check()

    def hear_host(self, beat: Beat) -> bool:
        """False for a replay."""
        if beat.version[0] < self._context.state.term or (
            self.host_beat and beat.stamp <= self.host_beat.stamp
        ):
            return False
        self.host_beat = beat
        self._alive_at = self._host_heard_at = self._context.now
        self.check()
        return True

    def beat(self) -> Beat:
        context = self._context
        assert context.signed
        return Beat(self._stamp(), context.state.version, context.hash, context.leaving)

    def announce(self, wish: Wish, gave_way: bool) -> None:
        """Send whatever is due."""
        context = self._context
        if self.linked_at is None or not context.signed:
            return
        if context.hosting:
            lost_echo = context.now - self._alive_at > 1.25 * context.beat_seconds
            if self._is_due((context.hash, context.leaving), hurried=lost_echo):
                context.send(self.beat())
            return
        if beat := self.host_beat:
            state = context.state
            # Not the state's hash: a hundred answers to each change would swamp the host.
            if self._is_due((wish, context.leaving, state.term, state.topic), hurried=False):
                here = Here(
                    context.stamp(),
                    beat.stamp,
                    state.version,
                    context.hash,
                    wish,
                    gave_way,
                    context.leaving,
                )
                context.send(here, room_inbox(state.host))
        unsure = self.hearing_since is None
        if (unsure or context.due(self._alive_at + 1.25 * context.beat_seconds)) and context.due(
            self._pinged_at + context.beat_seconds / 4
        ):
            self._pinged_at = context.now
            context.send(Ping(self._stamp()), room_inbox(context.me))
            context.wake(context.now + context.beat_seconds / 4)

    def _is_due(self, contents: object, hurried: bool) -> bool:
        context = self._context
        gap = _GOODBYE_GAP if context.leaving else context.beat_seconds / (4 if hurried else 1)
        if not context.due(self._sent_at + (gap if contents == self._last_said else _PROMPT_GAP)):
            return False
        self._sent_at, self._last_said = context.now, contents
        context.wake(context.now + gap)
        return True

    def _stamp(self) -> Stamp:
        context = self._context
        while self._sent and context.now - next(iter(self._sent.values())) > context.away_after:
            del self._sent[next(iter(self._sent))]
        stamp = context.stamp()
        self._sent[stamp[1]] = context.now
        return stamp
