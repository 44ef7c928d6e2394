"""Heartbeats: whether we can hear the broker, and how long each other machine has been silent.

Silence counts only while our own heartbeats come back, and starts again from zero when they
return. So neither a dead broker nor a sleeping laptop makes anyone else look gone.
"""

import logging

from msgspec import UNSET
from msgspec.structs import replace

from honor_net.peer.context import PeerContext
from honor_net.wire.channel import DOOR, TABLE, inbox
from honor_net.wire.messages import Beat, Hello, Stamp

_logger = logging.getLogger(__name__)

HELLO_SECONDS = 10.0
MAX_WATCHERS = 1000
REDIAL_SECONDS = 10.0
_REDIAL_GRACE = 5.0
_PROMPT_GAP = 0.2
_BEATS_TO_LOSE = 2.5
_GREETERS = 2
"""At a crowded table, how many answer a newcomer, who needs only one."""


class Heartbeats:
    def __init__(self, context: PeerContext, watching: bool) -> None:
        self._context = context
        self.watching = watching
        self.beats: dict[bytes, Beat] = {}
        """Each other machine's latest heartbeat."""
        self.hearing_since: float | None = None if context.channel else context.now
        """Since when the broker has been carrying our messages. None while it is not."""
        self.lost_at = context.now
        """When we last stopped hearing."""
        self.leaving = False
        self.linked_at: float | None = None
        self.seated_at = float("-inf")
        """The last moment at which we had no seat."""
        self._echo = self._redialled_at = float("-inf")
        self._sent: dict[int, float] = {}
        self._heard: dict[bytes, float] = {}
        self._heard_before: dict[bytes, float] = {}
        self._first_seen: dict[bytes, float] = {}
        self._watchers: dict[bytes, float] = {}
        self._last_sent = float("-inf")
        self._last_flags: object = None
        self._beat_requested = False
        self._callers: set[bytes] = set()
        """At a crowded table, the members who have asked for our heartbeat. They alone get it."""
        self._answered_at = float("-inf")
        self._synchronised = context.channel is None

    @property
    def fresh_seconds(self) -> float:
        """How long a heartbeat counts as recent, in seconds."""
        return _BEATS_TO_LOSE * self._context.beat_seconds

    @property
    def synchronised(self) -> bool:
        """We hear the broker, and the others have had time to name their last entries."""
        if not self._synchronised and self.hearing_since is not None and self._context.log.chain:
            since = self.hearing_since
            others = (key for key in self._context.state.present if key != self._context.me)
            self._synchronised = all(
                self._heard.get(key, since - 1) >= since for key in others
            ) or (self._context.due(since + 1.25 * self._context.beat_seconds))
        return self._synchronised

    @property
    def watchers(self) -> int:
        if self._context.is_member(self._context.me):
            return len(self._watchers.keys() - self._context.state.members.keys())
        return max([int(self.watching), *(beat.watchers for beat in self.fresh().values())])

    def fresh(self) -> dict[bytes, Beat]:
        """The heartbeats of those who are here now, and able to play."""
        horizon = self._context.now - self.fresh_seconds
        return {
            key: beat
            for key, beat in self.beats.items()
            if key in self._heard and self._heard[key] >= horizon and not beat.leaving
        }

    def silence(self, key: bytes) -> float:
        if self.hearing_since is None or key == self._context.me:
            return 0.0
        now = self._context.now
        first_seen = self._first_seen.setdefault(key, now)
        return now - max(self._heard.get(key, first_seen), first_seen, self.hearing_since)

    def heard_twice_since(self, key: bytes, moment: float) -> bool:
        return key in self._heard_before and self._heard_before[key] > moment

    def has_left(self, key: bytes) -> bool:
        if (beat := self.beats.get(key)) is None or not beat.leaving:
            return False
        member = self._context.state.members.get(key)
        # A goodbye from before their latest return is a replay.
        return bool(member and beat.number >= member.since)

    def is_unresponsive(self, key: bytes) -> bool:
        """That machine has left, or has been silent long enough to show as reconnecting."""
        return self.silence(key) >= self._patience or self.has_left(key)

    def unresponsive(self) -> set[bytes]:
        """The members of whom `is_unresponsive` holds. Few of them need a close look."""
        patience, heard, beats = self._patience, self._heard, self.beats
        horizon = self._context.now - patience
        return {
            key
            for key in self._context.state.members
            if key not in heard or heard[key] <= horizon or beats[key].leaving
            if self.silence(key) >= patience or self.has_left(key)
        }

    @property
    def _patience(self) -> float:
        return max(self._context.away_after / 3, self.fresh_seconds)

    def is_gone(self, key: bytes) -> bool:
        """That machine has left, or has been silent long enough to be marked away."""
        return self.has_left(key) or self.silence(key) >= self._context.away_after

    def follow_members(self) -> None:
        """Forget those who are no longer members, whose silence starts afresh if they sit again."""
        members = self._context.state.members
        for key in (self.beats.keys() | self._first_seen.keys()) - members.keys():
            for record in (self.beats, self._heard, self._heard_before, self._first_seen):
                record.pop(key, None)

    def link(self, up: bool) -> None:
        self.linked_at = self._context.now if up else None
        self._echo = self._last_sent = float("-inf")
        self.check()

    def check(self) -> None:
        """Notice whether we have started or stopped hearing."""
        context = self._context
        if context.channel is None:
            return
        if context.is_member(context.me):
            hearing = self.linked_at is not None and context.now - self._echo <= self.fresh_seconds
        else:
            self.seated_at = context.now
            # A spectator redials whenever the players are quiet. That is no loss unless it fails.
            hearing = self.linked_at is not None or context.now < self._redialled_at + _REDIAL_GRACE
        if hearing != (self.hearing_since is not None):
            self.hearing_since = context.now if hearing else None
            self._synchronised = False
            if not hearing:
                self.lost_at = context.now
                _logger.info("Stopped hearing the broker")

    def take_redial(self) -> bool:
        """True, once, when a connection that looks alive has carried nothing for too long."""
        if self.linked_at is None:
            return False
        member = self._context.is_member(self._context.me)
        alive = self._echo if member else max(self._heard.values(), default=self._echo)
        quiet = self._context.now - max(alive, self.linked_at, self._redialled_at)
        if quiet < REDIAL_SECONDS * (1 if member else 3):
            return False
        self._redialled_at = self._context.now
        return True

    def is_routine(self, sender: bytes, beat: Beat) -> bool:
        """Whether that heartbeat, yet to be heard, only keeps things as they are."""
        context = self._context
        if self.hearing_since is None or beat.tip != context.log.tip.entry.hash:
            return False
        if sender == context.me:
            return True
        last, heard = self.beats.get(sender), self._heard.get(sender)
        if last is None or heard is None or beat.calling or beat.challenge:
            return False
        recent = heard >= max(self.hearing_since, context.now - self.fresh_seconds)
        return recent and replace(last, stamp=beat.stamp) == beat

    def hear_beat(self, sender: bytes, beat: Beat) -> bool:
        """True if it is a new heartbeat from another member, and not an echo or a replay."""
        context = self._context
        if sender == context.me:
            if beat.stamp[0] == context.incarnation and beat.stamp[1] in self._sent:
                self._echo = max(self._echo, self._sent[beat.stamp[1]])
                self.check()
            return False
        if sender in self.beats and beat.stamp <= self.beats[sender].stamp:
            return False
        known = self.beats[sender].challenge if sender in self.beats else None
        if beat.calling or (beat.challenge and beat.challenge != known):
            if context.crowded:
                self._callers.add(sender)
            else:
                self._beat_requested = True
        self.beats[sender] = beat
        self._watchers.pop(sender, None)
        if beat.able:
            self._first_seen.setdefault(sender, context.now)
            self._heard_before[sender] = self._heard.get(sender, float("-inf"))
            self._heard[sender] = context.now
        return True

    def hear_hello(self, sender: bytes, hello: Hello) -> None:
        self._beat_requested |= hello.calling and self._greets
        self._watchers.pop(sender, None)
        if hello.watching and len(self._watchers) < MAX_WATCHERS:
            self._watchers[sender] = self._context.now
        elif hello.watching:
            _logger.info("Did not count the spectator %s: too many", sender.hex()[:8])

    @property
    def _greets(self) -> bool:
        context = self._context
        if not context.crowded:
            return True
        here = {context.me, *self.fresh()}
        return context.me in [key for key in context.state.members if key in here][:_GREETERS]

    def announce(self, saving: bool, challenge: bytes = b"", **flags: bool) -> None:
        """Send a heartbeat, or a hello if we have no seat, if one is due."""
        context = self._context
        if self.linked_at is None:
            context.due(self._redialled_at + _REDIAL_GRACE)
            return
        if not context.is_member(context.me):
            self._say_hello()
            return
        able = saving and self.hearing_since is not None
        flags.update(able=able, calling=able and not self.synchronised, leaving=self.leaving)
        # A guest of release 1.0 may have missed the heartbeat that named the end, if the room had
        # moved on before it was forwarded.
        contents = (flags, context.state.over, context.retired_to)
        gap = context.beat_seconds
        if self._beat_requested or self.leaving:
            gap = min(gap, _PROMPT_GAP)
        elif context.now - self._echo > 1.25 * gap:
            gap = self._gap_without_echo
        if contents != self._last_flags or context.due(self._last_sent + gap):
            self._expire()
            stamp = self._send_beat(challenge, flags, [TABLE])
            self._sent[stamp[1]] = self._last_sent = context.now
            self._last_flags, self._beat_requested = contents, False
            context.wake(context.now + (_PROMPT_GAP if self.leaving else context.beat_seconds))
        elif self._callers and context.due(self._answered_at + _PROMPT_GAP):
            self._send_beat(challenge, flags, [inbox(key) for key in sorted(self._callers)])
            self._answered_at = context.now

    @property
    def _gap_without_echo(self) -> float:
        """One lost echo must not look like a lost connection.

        At a crowded table it may be late from too many messages, and more would make it later.
        """
        context = self._context
        if not context.crowded:
            return context.beat_seconds / 4
        return context.beat_seconds / (1 if self.hearing_since is None else 2)

    def _send_beat(self, challenge: bytes, flags: dict[str, bool], places: list[str]) -> Stamp:
        context = self._context
        stamp, tip = context.stamp(), context.log.tip.entry
        others = (self.beats[key] for key in context.state.members if key in self.beats)
        answers = tuple(beat.challenge for beat in others if beat.challenge)
        beat = Beat(stamp, tip.hash, tip.number, challenge=challenge, answers=answers)
        room = True if context.room else UNSET
        message = context.sign(replace(beat, watchers=self.watchers, room=room, **flags))
        for place in places:
            context.post(message, place)
        self._callers.clear()
        return stamp

    def _say_hello(self) -> None:
        context = self._context
        calling = not context.log.chain
        gap = context.beat_seconds / 2 if calling else HELLO_SECONDS
        if self.leaving != self._last_flags or context.due(self._last_sent + gap):
            watching = self.watching or (not calling and context.me in context.state.former)
            context.send(Hello(calling, watching and not self.leaving), DOOR)
            self._last_sent, self._last_flags = context.now, self.leaving
        # Nothing else wakes a spectator to see that the players have gone quiet.
        context.wake(context.now + context.beat_seconds / 2)

    def _expire(self) -> None:
        now = self._context.now
        self._sent = {
            count: at for count, at in self._sent.items() if now - at <= self.fresh_seconds
        }
        horizon = now - 2.5 * HELLO_SECONDS
        self._watchers = {key: at for key, at in self._watchers.items() if at >= horizon}
