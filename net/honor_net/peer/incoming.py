"""Hands each message that arrives to the part of the peer that deals with it."""

from honor_net.peer.parts import Parts
from honor_net.wire import messages
from honor_net.wire.messages import Message
from honor_net.wire.signing import NOTHING


def deliver(parts: Parts, message: Message) -> str | None:
    """Returns the reason, if the message is dropped."""
    context, body = parts.context, message.body
    if not context.log.chain:
        if context.only_table in (None, message.table):
            _deliver_without_log(parts, message)
        return None
    tableless = message.table == NOTHING and isinstance(body, messages.Hello | messages.Ask)
    if message.table != context.state.table_id and (context.retired_to or not tableless):
        return "it is for another table"
    if parts.proofs.bars(message.sender):
        return "its sender has cheated"
    if message.sender == context.me and not isinstance(body, messages.Beat):
        return None
    # It may still fetch the log, which is how it learns of its removal if it missed the entry.
    if parts.is_ordered_out(message.sender) and not isinstance(body, messages.Ask):
        return "its sender has been removed"
    return _deliver(parts, message)


def is_routine(parts: Parts, message: Message) -> bool:
    """A spectator's hello or, at a crowded table, an echo or a heartbeat with nothing new."""
    if isinstance(hello := message.body, messages.Hello):
        return hello.watching and not hello.calling
    if not parts.context.crowded:
        return False
    if isinstance(message.body, messages.Beat):
        return parts.heartbeats.is_routine(message.sender, message.body)
    return message.sender == parts.context.me


def _deliver_without_log(parts: Parts, message: Message) -> None:
    match message.body:
        case messages.Beat(tip=tip, leaving=False):
            parts.catchup.hear_tip(message.sender, tip)
        case messages.Batch() as batch:
            parts.catchup.hear_batch(message, batch)


def _deliver(parts: Parts, message: Message) -> str | None:
    state, sender, body = parts.context.state, message.sender, message.body
    member = sender in state.members
    match body:
        case messages.Beat() if member:
            if parts.heartbeats.hear_beat(sender, body):
                parts.confirmation.hear(sender, body)
                parts.catchup.hear_tip(sender, body.tip)
        case messages.Beat() if sender != parts.context.me:
            # It may be from a player whose seat we have yet to learn of.
            parts.catchup.hear_tip(sender, body.tip)
        case messages.Logged() if member:
            parts.catchup.hear_entry(sender, body.entry)
        case messages.Reveal() if member:
            parts.rolls.hear(message, body)
        case messages.Vote() if member:
            parts.absence.hear_vote(message, body)
        case messages.Back() if member:
            parts.absence.hear_back(message, body)
        case messages.Enable() if member:
            parts.upgrades.hear(body)
        case messages.Accuse() if member:
            parts.proofs.consider(body.proof)
        case messages.Nudge() if member:
            parts.control.hear_nudge(sender, body)
        case messages.SkipVote() if member:
            parts.rounds.hear_skip(message, body)
        case messages.Whisper():
            parts.chat.hear_whisper(sender, body)
        case messages.Batch():
            parts.catchup.hear_batch(message, body)
        case messages.Ask():
            parts.catchup.hear_ask(sender, body)
        case messages.Hello():
            if not member:
                parts.heartbeats.hear_hello(sender, body)
        case messages.Join():
            parts.lobby.hear(sender, message.raw)
        case messages.Chat():
            parts.chat.hear(sender, body)
        case _ if isinstance(body, messages.RoundBody):
            parts.rounds.hear(message, body)
        case _ if isinstance(body, messages.TableRequest):
            return parts.requests.hear(message)
        case _:
            return "its sender has no seat"
    return None
