"""Hands each message of a room to the part of the peer that deals with it."""

from honor_net.room_peer.parts import RoomParts
from honor_net.wire import room as wire
from honor_net.wire.messages import Chat
from honor_net.wire.room import RoomMessage, State
from honor_net.wire.signing import NOTHING


def deliver(parts: RoomParts, message: RoomMessage, via: bytes | str) -> str | None:
    """Returns the reason, if the message is dropped. `via` is the topic that it came on."""
    context, succession = parts.context, parts.succession
    sender, body = message.sender, message.body
    at_home = via == context.topic_name
    if context.closed:
        return None
    roomless = message.room == NOTHING and isinstance(body, wire.Call)
    if context.has_state and message.room != context.room_id and not roomless:
        return "it is for another room"
    if sender == context.me:
        if isinstance(body, wire.Beat | wire.Ping):
            parts.heartbeats.hear_echo(body.stamp)
        # Someone may pass us a state that we signed, and that an old copy of our files lacks.
        if not (isinstance(body, State) and context.has_state):
            return None
    match body:
        case State():
            return succession.hear_state(message, body, via)
        case wire.Beat():
            succession.hear_beat(sender, body, via)
        case wire.Moved():
            return parts.moving.hear(sender, body, via)
        case _ if not (at_home and context.has_state):
            return None
        case wire.Call():
            # In a public room, the answer is how someone learns that they were removed.
            succession.hear_call(sender, body)
        case _ if sender in context.state.removed:
            return "its sender was removed"
        case wire.Here() if context.hosting:
            return parts.roll.hear(sender, body)
        case wire.Here():
            succession.hear_stray(sender, body.version)
        case wire.Stand():
            succession.hear_stand(sender, body)
        case wire.SidePoints() if parts.roll.ready:
            return parts.side_points.hear(sender, body)
        case Chat():
            parts.chat.hear(sender, body)
    return None
