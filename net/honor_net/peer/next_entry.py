"""Lets each part of the peer do what is due, and picks the entry to write next, if there is one."""

from honor_core.game import Choice, Roll
from honor_net.peer.parts import Parts
from honor_net.wire.entries import Body, Chose


def next_entry(parts: Parts) -> Body | None:
    context, state = parts.context, parts.context.state
    member = context.me in state.members
    if member and state.playing:
        parts.absence.review(parts.control.unattended)
    may_sign = parts.cannot_sign is None
    ready = may_sign and not parts.unconfirmed
    upgrade = parts.upgrades.tick(ready and parts.writer.may_try)
    if not state.started:
        return upgrade or parts.lobby.tick(ready and parts.writer.may_try)
    if not state.playing:
        return None
    if member:
        parts.proofs.tick()
    parts.rolls.tick(may_sign)
    parts.control.tick(ready)
    change = parts.absence.tick(may_sign)
    ending = parts.rounds.tick(ready)
    if not (may_sign and parts.writer.may_try):
        return None
    if change or not ready:
        return change
    return upgrade or ending or (_move(parts) if state.author == context.me else None)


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
