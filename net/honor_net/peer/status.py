"""Builds a peer's `Status`, for screens."""

from dataclasses import replace

from honor_core.errors import Problem
from honor_core.game import Choice, Roll
from honor_net import status
from honor_net.log.seating import seat_infos
from honor_net.log.upgrades import lacking
from honor_net.news import Why
from honor_net.peer.parts import REMOVED, Parts
from honor_net.peer.pausing import why_not_pause, why_not_unpause
from honor_net.status import Connection, Phase, SeatInfo, Status
from honor_net.wire.versions import ROOM_FEATURES

_FIRST_ECHO_SECONDS = 1.5


def build_status(parts: Parts, link_problem: Problem | None = None) -> Status:
    context, control, state = parts.context, parts.control, parts.context.state
    need = None if state.ended_early else state.need
    ready = parts.hindrance is None and not state.pause
    deadline = control.deadline if ready else None
    seats, outdated = _from_the_log(parts)
    may_ask = state.playing and parts.cannot_ask is None
    closed = control.failure or parts.lobby.refusal or _too_new(parts)
    phase = Phase.CLOSED if closed else _phase(parts)
    needs_person = isinstance(need, Choice) or (isinstance(need, Roll) and not need.automatic)
    my_move = needs_person and isinstance(need, Choice | Roll) and control.at_keyboard(need.seat)
    beats = parts.heartbeats.beats
    again = [key for key, beat in beats.items() if beat.rematch and not beat.leaving]
    again += [context.me] * parts.wants_rematch
    trouble = closed or parts.writer.problem or link_problem or _problem(parts, phase)
    return Status(
        phase=phase,
        rules=state.terms.rules,
        seats=_seats(parts, seats, phase),
        connection=_connection(parts),
        hosting=state.host == context.me,
        seed=state.terms.seed,
        fair=state.terms.seed is None and context.channel is not None and _is_shared(parts),
        own_words=_own_count(state.words) if state.words else 0,
        watchers=parts.heartbeats.watchers,
        need=need,
        my_move=my_move and ready and not parts.rolling,
        rolling=isinstance(need, Roll) and parts.rolling,
        deadline=None if deadline is None else context.clock.real(deadline),
        autopilot=control.automatic,
        can_nudge=ready and control.can_nudge,
        round=parts.rounds.view() if phase == Phase.PLAYING else None,
        problem=str(trouble) if trouble else None,
        trouble=trouble,
        features=state.features or frozenset(),
        rematch=tuple(sorted(seat for key in set(again) for seat in state.seats_of(key))),
        paused_by=state.pause.name if state.pause else None,
        can_pause=may_ask and not outdated and not why_not_pause(context),
        can_unpause=may_ask and not why_not_unpause(context, parts.heartbeats),
        free_seats=state.free_seats,
        ended_early=state.ended_early,
        outdated=tuple(map(state.who, outdated)),
        scores=state.game.scores(state.play) if state.started else (),
        short_of_players=phase == Phase.PLAYING and parts.rounds.short_of_players,
        lost_round=parts.rounds.lost,
        language=context.language,
        languages=context.languages,
        english_because=context.english_because,
    )


def lacks_room_features(parts: Parts) -> tuple[bytes, ...]:
    return _from_the_log(parts)[1] if parts.context.channel else ()


def _own_count(words: tuple[str, ...]) -> int:
    from honor_core.sketch.own_words import own_count

    return own_count(words)


def _too_new(parts: Parts) -> Problem | None:
    reason = parts.catchup.unplayable
    return Problem(f"This table can't go on here: {reason}.", "Please upgrade.") if reason else None


def _from_the_log(parts: Parts) -> tuple[tuple[SeatInfo, ...], tuple[bytes, ...]]:
    """The seats, and who is outdated. Most ticks leave the log as it was."""
    state = parts.context.state
    if parts.last_built is None or parts.last_built[0] is not state:
        parts.last_built = (
            state,
            seat_infos(state, parts.context.me),
            tuple(lacking(state, ROOM_FEATURES)),
        )
    _, seats, outdated = parts.last_built
    return seats, outdated if parts.context.channel else ()


def _is_shared(parts: Parts) -> bool:
    """In a room, many people may play through one machine, which then holds every secret."""
    room, members = parts.context.room, parts.context.state.members
    return room is None or room.count_machines(members) > 1


def _phase(parts: Parts) -> Phase:
    state = parts.context.state
    if not state.playing:
        return Phase.OVER if state.started else Phase.LOBBY
    if parts.context.is_member(parts.context.me):
        return Phase.WAITING if parts.absence.waiting else Phase.PLAYING
    beats = parts.heartbeats.fresh().values()
    return Phase.WAITING if beats and all(beat.waiting for beat in beats) else Phase.PLAYING


def _connection(parts: Parts) -> Connection:
    heartbeats = parts.heartbeats
    if parts.context.channel is None:
        return Connection.LOCAL
    # A banner should not flash up in the moment before a new connection's first echo.
    dialled = heartbeats.linked_at
    fresh = dialled is not None and not parts.context.due(dialled + _FIRST_ECHO_SECONDS)
    if dialled is not None and heartbeats.hearing_since is None:
        fresh = fresh or not parts.context.due(heartbeats.seated_at + _FIRST_ECHO_SECONDS)
    return (
        Connection.ONLINE if heartbeats.hearing_since is not None or fresh else Connection.OFFLINE
    )


def _seats(parts: Parts, seats: tuple[SeatInfo, ...], phase: Phase) -> tuple[SeatInfo, ...]:
    if phase == Phase.WAITING:
        return tuple(_with_presence(parts, seat, phase) for seat in seats)
    heartbeats, state = parts.heartbeats, parts.context.state
    unusual = heartbeats.unresponsive() | {k for k, beat in heartbeats.beats.items() if beat.auto}
    if parts.control.automatic:
        unusual.add(parts.context.me)
    return tuple(
        _with_presence(parts, seat, phase) if occupant.key in unusual else seat
        for seat, occupant in zip(seats, state.occupants, strict=True)
    )


def _with_presence(parts: Parts, seat: SeatInfo, phase: Phase) -> SeatInfo:
    key = parts.context.state.occupants[seat.seat].key
    if key is None or seat.presence == status.Presence.EXPELLED or phase == Phase.OVER:
        return seat
    if phase == Phase.WAITING:
        here = seat.mine or key in parts.heartbeats.fresh()
        return replace(seat, presence=status.Presence.HERE if here else status.Presence.AWAY)
    if seat.presence == status.Presence.HERE and parts.heartbeats.is_unresponsive(key):
        return replace(seat, presence=status.Presence.RECONNECTING)
    if seat.presence == status.Presence.HERE and parts.control.played_by_bot(seat.seat):
        return replace(seat, presence=status.Presence.IDLE)
    return seat


def _problem(parts: Parts, phase: Phase) -> Problem | None:
    context, state, heartbeats = parts.context, parts.context.state, parts.heartbeats
    if phase == Phase.OVER:
        return None
    if _connection(parts) == Connection.OFFLINE:
        if state.started and context.due(heartbeats.lost_at + context.away_after / 2):
            return _advice_without_broker(parts)
        return Problem("Connection lost. Reconnecting...")
    if parts.is_ordered_out(context.me):
        return Problem(REMOVED)
    member = state.members.get(context.me)
    if member and member.away and state.game.drop_in:
        if member.away == Why.CHEATED:
            return Problem("The table has proof that this seat cheated, and goes on without it.")
        if phase == Phase.PLAYING:
            return Problem("The game has been going on without you. Asking for your seat back...")
    if member and member.away == Why.CHEATED:
        return Problem("The table has proof that this seat cheated, and has given it to a bot.")
    if member and member.away and phase == Phase.PLAYING:
        return Problem("A bot has been playing for you. Asking for your seat back...")
    if member and phase == Phase.WAITING:
        return _risk_of_going_on(parts)
    if not state.started and heartbeats.is_unresponsive(state.host):
        return Problem("The host has gone quiet. Waiting for them to come back...")
    if not member and all(map(heartbeats.is_unresponsive, state.present)):
        return Problem("The players have all gone. The game goes on when they come back.")
    if phase == Phase.PLAYING and parts.rounds.short_of_players:
        return Problem("The game needs two players, and waits for someone to come.")
    return None


def _risk_of_going_on(parts: Parts) -> Problem | None:
    context, state, heartbeats = parts.context, parts.context.state, parts.heartbeats
    # With nobody to read it, the warning can wait until the others have had time to answer.
    if parts.control.unattended and not context.due(
        (heartbeats.linked_at or 0) + heartbeats.fresh_seconds
    ):
        return None
    unheard = [
        member
        for key, member in state.members.items()
        if member.away != Why.CHEATED and not parts.confirmation.given_by(key)
    ]
    risks = []
    if not state.is_present(context.me) and not heartbeats.fresh().keys() & set(state.present):
        risks.append(
            "The others played on after you left, and may be further along than this copy."
        )
    elif any(member.away is None for member in unheard):
        risks.append("If the others got further than this copy, going on takes their moves back.")
    if old := [state.who(member.key) for member in unheard if member.supports is None]:
        risks.append(
            f"If this is an older copy, release 1.0 ({', '.join(old)}) may accuse you of cheating."
        )
    return Problem(" ".join(risks)) if risks else None


def _advice_without_broker(parts: Parts) -> Problem:
    """Every screen names the same player, since each works it out from the log."""
    state = parts.context.state
    new_host = next((key for key in state.present if key != state.host), state.present[0])
    if new_host == parts.context.me:
        step = "quit, run `honor resume --host`, and share the invite."
    else:
        step = (
            f"{state.who(new_host)} should run `honor resume --host`. Then join their new invite."
        )
    ended = "If the game has ended, anyone who has its end can hand it over with `honor resume`."
    return Problem("No broker.", f"If it is gone for good, {step} {ended}", needs_shell=True)
