"""Lets each part of the peer do what is due, and picks the entry to write next, if there is one."""

from honor_core.game import Choice, GroupSketch, Roll, Sketch
from honor_net.log.absence import orders_in
from honor_net.peer.parts import Parts
from honor_net.peer.pausing import why_not_unpause
from honor_net.wire.entries import Away, Body, Chose
from honor_net.wire.versions import LANGUAGES, REMOVAL


def next_entry(parts: Parts) -> Body | None:
    context, state = parts.context, parts.context.state
    member = context.me in state.members
    if state.started:
        parts.heartbeats.follow_members()
    requested = _requested(parts) if state.playing and (parts.asked or state.pause) else None
    if member and state.playing:
        parts.absence.review(parts.control.unattended)
    may_sign = parts.cannot_sign is None
    ready = may_sign and not parts.unconfirmed
    if isinstance(state.need, Sketch | GroupSketch) and not state.round and context.languages:
        parts.upgrades.need(LANGUAGES)
    upgrade = parts.upgrades.tick(ready and parts.writer.may_try)
    if not state.started:
        return upgrade or parts.lobby.tick(ready and parts.writer.may_try)
    if not state.playing:
        parts.rounds.follow()
        return None
    if member:
        parts.proofs.tick()
    parts.rolls.tick(may_sign and not state.pause)
    parts.control.tick(ready)
    change = parts.absence.tick(may_sign)
    writing = requested if ready and state.author == context.me else None
    # A bot's word would be spent on an entry that is never written.
    busy = (writing or (upgrade and not state.round)) and parts.writer.may_try
    ending = None if busy else parts.rounds.tick(ready)
    if not (may_sign and parts.writer.may_try):
        return None
    if isinstance(change, Away) and orders_in(change):
        parts.upgrades.offering((REMOVAL,))
    if change or not ready:
        return change
    # A move might end the game before a removal had been logged.
    moving = state.author == context.me and not (state.pause or parts.absence.pending.ordered_out)
    return upgrade or writing or ending or (_move(parts) if moving else None)


def _requested(parts: Parts) -> Body | None:
    connected = parts.cannot_ask is None
    if connected and _nobody_will_unpause(parts):
        parts.own_requests.unpause()
    parts.own_requests.tick(connected)
    entry = parts.requests.tick(connected)
    parts.absence.pending = parts.requests.pending
    return entry


def _nobody_will_unpause(parts: Parts) -> bool:
    """Whoever paused has gone, and only machines on autopilot are left."""
    context, state, heartbeats = parts.context, parts.context.state, parts.heartbeats
    if not (state.pause and parts.control.unattended) or why_not_unpause(context, heartbeats):
        return False
    if state.pause.from_outside or not all(beat.auto for beat in heartbeats.fresh().values()):
        return False
    if state.pause.by == context.me:
        # A person paused it, and has since resumed the game on autopilot.
        return not parts.own_requests.pausing
    return not state.is_present(state.pause.by) or heartbeats.is_gone(state.pause.by)


def _move(parts: Parts) -> Body | None:
    need, control = parts.context.state.need, parts.control
    if isinstance(need, Choice) and control.bot_kind(need.seat) and control.may_act():
        action = control.choose(need)
        return None if action is None else Chose(str(action))
    if isinstance(need, Roll):
        unprompted = need.automatic or control.bot_kind(need.seat)
        if parts.rolling or (unprompted and control.may_act(pause=not need.automatic)):
            return parts.rolls.rolled(need)
    return None
