"""Sums a peer up as a `Status`, for screens."""

from dataclasses import replace

from honor_core.game import Choice, Roll
from honor_net import status
from honor_net.log.seating import seat_infos
from honor_net.peer.peer import Peer
from honor_net.status import Connection, Phase, SeatInfo, Status
from honor_net.wire.entries import Why

_FIRST_ECHO_SECONDS = 1.5


def report(peer: Peer, link_problem: str | None = None) -> Status:
    """`link_problem` is why the connection is down, if waiting will not mend that."""
    desk, crew, state = peer.desk, peer.crew, peer.desk.state
    need, ready = state.need, peer.hindrance is None
    closed = crew.failure or peer.door.refusal
    phase = Phase.CLOSED if closed else _phase(peer)
    keyed = isinstance(need, Choice) or (isinstance(need, Roll) and not need.automatic)
    my_move = keyed and isinstance(need, Choice | Roll) and crew.at_keyboard(need.seat)
    beats = peer.presence.beats
    again = [key for key, beat in beats.items() if beat.rematch and not beat.leaving]
    again += [desk.me] * peer.wants_rematch
    return Status(
        phase=phase,
        rules=state.terms.rules,
        seats=tuple(_live(peer, seat, phase) for seat in seat_infos(state, desk.me)),
        connection=_connection(peer),
        hosting=state.host == desk.me,
        seed=state.terms.seed,
        fair=state.terms.seed is None and desk.channel is not None,
        own_words=len(state.words),
        watchers=peer.presence.watchers,
        need=need,
        my_move=my_move and ready and not peer.rolling,
        rolling=isinstance(need, Roll) and peer.rolling,
        deadline=crew.deadline if ready else None,
        autopilot=crew.automatic,
        can_nudge=ready and crew.can_nudge,
        round=peer.rounds.view() if phase == Phase.PLAYING else None,
        problem=closed or peer.journal.problem or link_problem or _problem(peer, phase),
        rematch=tuple(s for s, chair in enumerate(state.chairs) if chair.key in again),
    )


def _phase(peer: Peer) -> Phase:
    state = peer.desk.state
    if not state.playing:
        return Phase.OVER if state.started else Phase.LOBBY
    if peer.desk.is_member(peer.desk.me):
        return Phase.WAITING if peer.rollcall.waiting else Phase.PLAYING
    beats = peer.presence.fresh().values()
    return Phase.WAITING if beats and all(beat.waiting for beat in beats) else Phase.PLAYING


def _connection(peer: Peer) -> Connection:
    presence = peer.presence
    if peer.desk.channel is None:
        return Connection.LOCAL
    # A banner should not flash up in the moment before a new connection's first echo.
    dialled = presence.linked_at
    fresh = dialled is not None and not peer.desk.due(dialled + _FIRST_ECHO_SECONDS)
    return Connection.ONLINE if presence.hearing_since is not None or fresh else Connection.OFFLINE


def _live(peer: Peer, seat: SeatInfo, phase: Phase) -> SeatInfo:
    key = peer.desk.state.chairs[seat.seat].key
    if key is None or seat.presence == status.Presence.EXPELLED or phase == Phase.OVER:
        return seat
    if phase == Phase.WAITING:
        here = seat.mine or key in peer.presence.fresh()
        return replace(seat, presence=status.Presence.HERE if here else status.Presence.AWAY)
    if seat.presence == status.Presence.HERE and peer.presence.is_flickering(key):
        return replace(seat, presence=status.Presence.RECONNECTING)
    if seat.presence == status.Presence.HERE and peer.crew.played_by_bot(seat.seat):
        return replace(seat, presence=status.Presence.IDLE)
    return seat


def _problem(peer: Peer, phase: Phase) -> str | None:
    desk, state, presence = peer.desk, peer.desk.state, peer.presence
    if phase == Phase.OVER:
        return None
    if _connection(peer) == Connection.OFFLINE:
        if state.started and desk.due(presence.lost_at + desk.away_after / 2):
            return _rescue(peer)
        return "Connection lost. Reconnecting..."
    member = state.members.get(desk.me)
    if member and member.away == Why.CHEATED:
        return "The table has proof that this seat cheated, and has given it to a bot."
    if member and member.away and phase == Phase.PLAYING:
        return "A bot has been playing for you. Asking for your seat back..."
    if member and phase == Phase.WAITING:
        return _risk_of_going_on(peer)
    if not state.started and presence.is_flickering(state.host):
        return "The host has gone quiet. Waiting for them to come back..."
    if not member and all(map(presence.is_flickering, state.present)):
        return "The players have all gone. The game goes on when they come back."
    return None


def _risk_of_going_on(peer: Peer) -> str | None:
    desk, state, presence = peer.desk, peer.desk.state, peer.presence
    # With nobody to read it, the warning can wait until the others have had time to answer.
    if peer.crew.unattended and not desk.due((presence.linked_at or 0) + presence.patience):
        return None
    unheard = [
        member
        for key, member in state.members.items()
        if member.away != Why.CHEATED and not peer.confirmation.given_by(key)
    ]
    risks = []
    if not state.is_present(desk.me) and not presence.fresh().keys() & set(state.present):
        risks.append(
            "The others played on after you left, and may be further along than this copy."
        )
    elif any(member.away is None for member in unheard):
        risks.append("If the others got further than this copy, going on takes their moves back.")
    if old := [state.who(member.key) for member in unheard if member.supports is None]:
        risks.append(
            f"If this is an older copy, release 1.0 ({', '.join(old)}) may accuse you of cheating."
        )
    return " ".join(risks) or None


def _rescue(peer: Peer) -> str:
    """Every screen names the same player, since each works it out from the log."""
    state = peer.desk.state
    heir = next((key for key in state.present if key != state.host), state.present[0])
    ended = "If the game has ended, anyone who has its end can hand it over with `honor resume`."
    if heir == peer.desk.me:
        return (
            "No broker. If it is gone for good: quit, run `honor resume --host`, share the invite. "
            + ended
        )
    return (
        f"No broker. If it is gone for good, {state.who(heir)} should run `honor resume --host`. "
        f"Then quit, and join with their new invite. {ended}"
    )
