"""Moves a room to a new code when someone is removed, and lets those who stay follow it."""

from msgspec.structs import replace

from honor_core.errors import Problem
from honor_net.errors import MalformedError
from honor_net.room_peer import people
from honor_net.room_peer.context import RoomContext
from honor_net.room_peer.succession import Succession
from honor_net.room_status import REMOVED, Role
from honor_net.wire.room import CODE_BYTES, MAX_OLD_CODES, MAX_REMOVED, Moved, Sealed
from honor_net.wire.signing import seal_to

MOVED_ON = Problem("That room has moved to a new invite.", "Ask its host for the new one.")
_OLD_CODES_HEARD = 3
_NAMED_REMOVALS = 16
_SEALED_AT_ONCE = 24
"""After the first moments, absentees take turns, which keeps the repeated message small."""


class Moving:
    def __init__(self, context: RoomContext, succession: Succession) -> None:
        self._context = context
        self._succession = succession
        self._offered: dict[bytes, bytes] = {}
        """The latest new codes that were sealed to us, by sender. A state there must confirm."""
        self._announced: tuple[bytes | str, float, float] = ("", 0.0, 0.0)
        """The code, when we first told of it, and when we last did."""
        self._turn = 0
        self.left_behind = False
        """We are a newcomer, and have heard that the room is no longer at this code."""

    @property
    def other_codes(self) -> list[bytes]:
        """Where we listen too, since the host that ours must give way to may be there."""
        context = self._context
        old = context.state.old_codes[-_OLD_CODES_HEARD:] if context.has_state else ()
        codes = dict.fromkeys((*old, *self._offered.values()))
        return [code for code in codes if code != context.topic_name]

    def remove(self, key: bytes, entropy: bytes) -> None:
        """At the host. A public room has no code to change."""
        context = self._context
        state = people.forget(context.state, key)
        removed = (*state.removed, key)[-MAX_REMOVED:]
        replaced = tuple(each for each in state.replaced if each != key)
        state = replace(state, removed=removed, removals=state.removals + 1, replaced=replaced)
        if isinstance(state.topic, bytes):
            old_codes = (*state.old_codes, state.topic)[-MAX_OLD_CODES:]
            state = replace(state, topic=entropy[:CODE_BYTES], old_codes=old_codes, aliases=())
        context.state = state

    def hear(self, sender: bytes, moved: Moved, via: bytes | str) -> str | None:
        context = self._context
        if not context.has_state:
            self.left_behind = True
            return None
        state = context.state
        from_host = sender == state.host and moved.version > state.version
        trusted = from_host or sender in state.replaced
        if not trusted and not (
            (context.hosting and state.person(sender))
            or self._succession.accepts(sender, moved.version[0], via)
        ):
            return None if sender == state.host else "its sender is not the host"
        if context.me in moved.removed:
            if trusted or self._succession.accepts(sender, moved.version[0], via):
                context.close(REMOVED)
            return None
        sealed = next((each.code for each in moved.codes if each.key == context.me), None)
        if sealed is None:
            if from_host and context.person is None:
                context.close(MOVED_ON)
            return None
        code = context.identity.unseal(sealed)
        if len(code) != CODE_BYTES:
            raise MalformedError("its code has the wrong length")
        if code != state.topic:
            self._offered = {**dict(list(self._offered.items())[-1:]), sender: code}
            self._succession.call(via=code)
        return None

    def tick(self) -> None:
        """The host repeats the new code on the old ones, to each person who has yet to come."""
        context, state = self._context, self._context.state
        self._offered = {key: code for key, code in self._offered.items() if code != state.topic}
        if not (context.hosting and state.old_codes and isinstance(state.topic, bytes)):
            return
        code, since, last = self._announced
        if code != state.topic:
            since, last = context.now, float("-inf")
        gap = context.beat_seconds / (1 if context.now - since > context.beat_seconds else 4)
        if not context.due(last + gap):
            return
        self._announced = (state.topic, since, context.now)
        context.wake(context.now + gap)
        followed_at = self._succession.followed_at
        absent = [
            person.key
            for person in state.people
            if person.key != context.me and person.role is not Role.TABLE_ONLY
            if followed_at.get(person.key, since) <= since
            or context.now - followed_at[person.key] > context.fresh_seconds
        ]
        if context.now - since > context.beat_seconds and len(absent) > _SEALED_AT_ONCE:
            self._turn = (self._turn + _SEALED_AT_ONCE) % len(absent)
            absent = (absent * 2)[self._turn : self._turn + _SEALED_AT_ONCE]
        boxes = ((key, seal_to(key, state.topic)) for key in absent)
        codes = tuple(Sealed(key, box) for key, box in boxes if box)
        message = context.sign(Moved(state.version, codes, state.removed[-_NAMED_REMOVALS:]))
        for old in state.old_codes:
            context.post(message, via=old)
