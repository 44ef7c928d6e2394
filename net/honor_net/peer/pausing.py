"""Whether this machine may pause the game or end a pause, and if not, why."""

from honor_net.news import Why
from honor_net.peer.context import PeerContext
from honor_net.peer.heartbeats import Heartbeats


def why_not_pause(context: PeerContext) -> str | None:
    state, me = context.state, context.me
    if state.pause:
        return f"{state.pause.name} has paused the game already."
    if context.host == me or state.may_pause(me):
        return None
    if not state.seats_of(me):
        return "Only a player or the host can pause."
    if not state.is_present(me):
        return "You can pause once you have your seat back."
    return "The host ended your pause. You can pause again when everyone has had a turn."


def why_not_unpause(context: PeerContext, heartbeats: Heartbeats) -> str | None:
    state, me, pause = context.state, context.me, context.state.pause
    if pause is None:
        return "The game is not paused."
    if me in (pause.by, context.host) and not state.is_expelled(me):
        return None
    if pause.from_outside:
        return "Only the host can end this pause."
    gone = not state.is_present(pause.by) or heartbeats.is_gone(pause.by)
    if gone and me in state.members and state.members[me].away != Why.CHEATED:
        return None
    return f"Only {pause.name} or the host can end this pause."
