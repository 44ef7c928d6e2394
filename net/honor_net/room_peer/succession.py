"""Whose state stands, and who becomes host when the host is gone.

- A state from our own host is taken if it is later than ours. It may name another host.
- Anyone else's is taken only if we have lost our host, or it is from a host whom ours replaced.
- A host gives way only if it may itself be the one in the wrong: it has been cut off, or it took
  over from someone who may have been there all along. Otherwise it outbids its rival's term.
"""

import logging

from msgspec.structs import replace

from honor_core.errors import Problem
from honor_net.peer.lobby import HOST_CLOSED
from honor_net.rate_limit import RateLimit
from honor_net.room_peer import people
from honor_net.room_peer.context import RoomContext
from honor_net.room_peer.heartbeats import RoomHeartbeats
from honor_net.room_peer.new_room import TOO_NEW, is_playable
from honor_net.room_status import REMOVED, Role, Stage
from honor_net.wire.messages import Stamp
from honor_net.wire.room import (
    MAX_REPLACED,
    ROOM,
    Beat,
    Call,
    Contact,
    RoomMessage,
    Stand,
    State,
    room_inbox,
)

_logger = logging.getLogger(__name__)

CLOSED = Problem("The host has closed the room.")
_LARGEST_LEAD = 64
"""A rival whose term is further ahead is lying, and outbidding it would use up the numbers."""
_CALL_GAP = 0.25
_SPARE_ANSWERERS = 3


class Succession:
    def __init__(self, context: RoomContext, heartbeats: RoomHeartbeats) -> None:
        self._context = context
        self._heartbeats = heartbeats
        self.followed_at: dict[bytes, float] = {}
        """At the host, when each person last said that they are here."""
        self.gave_way = False
        self._handed_over: RoomMessage | None = None
        self._standing: dict[bytes, tuple[Stamp, float]] = {}
        self._standing_since: float | None = None
        self._stood_at = self._called_at = self._repeated_at = float("-inf")
        self._answers = RateLimit(1 << 20, 8 << 20)
        self._outbids = RateLimit(0.5, 2)

    def accepts(self, sender: bytes, term: int, via: bytes | str) -> bool:
        """Whether we would take a state of that term from someone who is not our host."""
        context, state = self._context, self._context.state
        known = state.person(sender) is not None
        # An old code is known to whoever was removed, and a new key costs them nothing.
        if sender in state.removed or not (known or via == state.topic):
            return False
        if (term, sender) < (state.term, state.host):
            return False
        if sender in state.replaced:
            return True
        if not context.hosting:
            return self._heartbeats.host_in_doubt
        back_at = self._heartbeats.back_at
        if self._heartbeats.hearing_since is None:
            return False
        if sender in self.followed_at and self.followed_at[sender] >= (back_at or 0):
            return False
        if known:
            return back_at is not None or bool(state.replaced)
        return back_at is not None and context.now - back_at < context.away_after

    def hear_beat(self, sender: bytes, beat: Beat, via: bytes | str) -> None:
        context = self._context
        if not context.has_state:
            self.call(room_inbox(sender))
        elif sender == context.state.host:
            state = context.state
            if via == state.topic and not self._heartbeats.hear_host(beat):
                return
            if beat.version > state.version:
                self.call(room_inbox(sender), via)
            elif beat.version < state.version and via == state.topic:
                self.pass_on(sender)
        elif self.accepts(sender, beat.version[0], via):
            self.call(room_inbox(sender), via)
        elif context.hosting and self._heartbeats.hearing_since is not None:
            self._outbid(sender, beat.version[0])
        elif sender in context.state.replaced and self._has_lost_host:
            self.call(room_inbox(sender), via)

    def hear_state(self, message: RoomMessage, new: State, via: bytes | str) -> str | None:
        """Returns the reason, if it is dropped."""
        context, sender = self._context, message.sender
        if new.topic != via:
            return "it is for another topic"
        if not context.has_state:
            if sender != new.host:
                return "its sender is not its host"
        elif sender == context.state.host:
            if new.version <= context.state.version:
                return None
        elif sender != new.host or not self.accepts(sender, new.term, via):
            return "its sender is not the host"
        if not is_playable(new):
            context.close(TOO_NEW)
        elif context.me in new.removed:
            context.close(REMOVED)
        else:
            self.gave_way |= context.hosting and sender != context.me
            if new.host == context.me and not context.hosting:
                self._heartbeats.back_at = None
            context.hold(message)
            self._heartbeats.check()
        return None

    def hear_call(self, sender: bytes, call: Call) -> None:
        context = self._context
        if not context.signed:
            return
        if context.hosting:
            back_at = self._heartbeats.back_at
            # A rival who was still there would have been heard by now.
            unrivalled = back_at is None or context.now - back_at >= context.away_after
            stranded = call.lost is not None and call.lost > context.state.term
            if stranded and unrivalled and context.state.person(sender):
                self._outbid(sender, call.lost or 0)
            if self.pass_on(sender):
                context.send(self._heartbeats.beat(), room_inbox(sender))
        elif (
            self._heartbeats.host_silence > context.fresh_seconds
            and context.me in people.heirs(context.state)[:_SPARE_ANSWERERS]
        ):
            self.pass_on(sender)

    def hear_stand(self, sender: bytes, stand: Stand) -> None:
        context, state = self._context, self._context.state
        last, _ = self._standing.get(sender, ((0, 0), 0.0))
        if sender in people.heirs(state) and stand.stamp > last:
            self._standing[sender] = (stand.stamp, context.now)
            if stand.version < state.version:
                self.pass_on(sender)

    def hear_stray(self, sender: bytes, version: tuple[int, int]) -> None:
        """Someone takes us for the host, and may have missed that we handed over."""
        if self._handed_over and version < self._context.state.version:
            self.pass_on(sender, self._handed_over)

    def call(self, place: str = ROOM, via: bytes | str | None = None) -> None:
        context = self._context
        if context.now >= self._called_at + _CALL_GAP:
            self._called_at = context.now
            context.send(Call(context.state.term if self._has_lost_host else None), place, via)

    def pass_on(self, to: bytes, message: RoomMessage | None = None) -> bool:
        """Send someone the signed state, unless too much has been sent lately."""
        context = self._context
        message = message or context.signed
        assert message
        known = context.state.person(to) is not None
        if not self._answers.spend(known, context.now, max(len(message.raw), 8192)):
            _logger.info("Did not send the room's state to %s: too many", to.hex()[:8])
            return False
        context.post(message, room_inbox(to))
        return True

    def note_hand_over(self) -> None:
        self._handed_over = self._context.signed

    def tick(self) -> None:
        context, heartbeats = self._context, self._heartbeats
        if not context.has_state:
            if heartbeats.linked_at is not None and context.due(self._called_at + 1):
                self.call()
                context.wake(context.now + 1)
            return
        if context.hosting:
            self._standing_since = None
            return
        self.followed_at.clear()
        ours = self._handed_over if self._handed_over is context.signed else None
        if ours and context.due(self._repeated_at + _CALL_GAP):
            self._repeated_at = context.now
            context.post(ours)
        if heartbeats.hearing_since is None or context.leaving:
            self._standing_since = None
        elif not self._close_if_deserted():
            self._stand_for_host()

    @property
    def _has_lost_host(self) -> bool:
        context = self._context
        return context.has_state and not context.hosting and self._heartbeats.host_in_doubt

    def _outbid(self, rival: bytes, term: int) -> None:
        context, state = self._context, self._context.state
        if not 0 <= term - state.term <= _LARGEST_LEAD:
            return
        # Of two who took over at once, the one that ranks lower gives way.
        if term == state.term and rival < context.me and state.replaced:
            return
        if self._outbids.spend(None, context.now):
            _logger.info("Refused to give way to %s as host", rival.hex()[:8])
            context.state = replace(state, term=term + 1)

    def _close_if_deserted(self) -> bool:
        context, heartbeats, state = self._context, self._heartbeats, self._context.state
        finished = state.stage is Stage.OVER and heartbeats.host_silence >= context.away_after
        if state.stage is Stage.PLAYING or not (heartbeats.host_left or finished):
            return False
        heirs = (state.person(key) for key in people.heirs(state))
        expected = any(heir and people.can_carry_on(state, heir) for heir in heirs)
        if expected and heartbeats.host_silence < 2 * context.away_after:
            return False
        if state.games:
            context.close(CLOSED)
        else:
            context.close(HOST_CLOSED)
        return True

    def _stand_for_host(self) -> None:
        context, heartbeats, state = self._context, self._heartbeats, self._context.state
        me, listening = context.person, 1.25 * context.beat_seconds
        wait = 0 if heartbeats.host_left else context.away_after - heartbeats.host_silence
        # Machines with no screens wait for the host of their first game, having nobody else.
        eligible = me and me.role is Role.PLAYER and not me.removal_waits
        if not (me and eligible and (state.games or people.can_carry_on(state, me))):
            return
        if not context.due(context.now + wait - listening):
            self._standing_since = None
            return
        if self._standing_since is None:
            self._standing_since = context.now
        if context.due(self._stood_at + context.beat_seconds / 4):
            self._stood_at = context.now
            context.send(Stand(context.stamp(), state.version))
            context.wake(context.now + context.beat_seconds / 4)
        heirs = people.heirs(state)
        self._standing = {key: heard for key, heard in self._standing.items() if key in heirs}
        ahead = heirs[: heirs.index(context.me)] if context.me in heirs else heirs
        recent = context.now - context.fresh_seconds
        outranked = any(key in ahead and at >= recent for key, (_, at) in self._standing.items())
        # One who stands and never takes over must not keep the room without a host.
        if context.due(self._standing_since + listening + context.away_after * outranked):
            self._take_over()

    def _take_over(self) -> None:
        context, state = self._context, self._context.state
        old = state.host
        _logger.info("Taking over as host from %s", old.hex()[:8])
        replaced = state.replaced if self._heartbeats.host_left else (*state.replaced, old)
        replaced = tuple(key for key in replaced if key != context.me)[-MAX_REPLACED:]
        state = replace(state, term=state.term + 1, host=context.me, replaced=replaced)
        me = context.person
        if me and not me.attended:
            state = people.with_stand_in(state, old)
        context.state = people.depart(state.with_person(context.me, contact=Contact.HERE), old)
        self.gave_way = False
        self._heartbeats.back_at = None
