"""Decides whether an entry may follow another, and what the table is like after it."""

from dataclasses import replace
from typing import Any

from honor_core.errors import IllegalAnswerError, MalformedChoiceError
from honor_core.frozen import frozen
from honor_core.game import Choice, GroupSketch, Roll, Sketch, SketchResult, Transition
from honor_core.text import plain
from honor_net.errors import IllegalEntryError, MalformedError, NeedsUpgradeError
from honor_net.log.absence import apply_away, apply_return, away_rank, orders_in
from honor_net.log.lobby import apply_in_lobby, open_table
from honor_net.log.rolls import check_roll, opens
from honor_net.log.state import Node, OpenRound, Outcome, TableState
from honor_net.log.upgrades import apply_upgrade
from honor_net.news import RoundRestarted, Why
from honor_net.steps import Drawing
from honor_net.wire import entries
from honor_net.wire.entries import Away, Drawn, Entry, Proof, Scored, Skipped, read_entry
from honor_net.wire.limits import MAX_ENTRIES, MAX_LOG_BYTES
from honor_net.wire.messages import (
    Message,
    Reply,
    Reveal,
    Try,
    Verdicts,
    read_enclosed,
    read_message,
)


@frozen
class Charge:
    """What a proof shows."""

    key: bytes
    reason: str
    voids: bytes | None = None
    """An entry that looked legal without the proof, and must now be dropped."""


def admit(parent: Node | None, entry: Entry) -> Node:
    """The entry as a node of the log, or `IllegalEntryError` with the reason."""
    if parent is None:
        return Node(entry, None, open_table(entry), None, (), len(entry.raw))
    if entry.number != parent.entry.number + 1:
        raise IllegalEntryError("its number does not follow its parent's")
    size = parent.size + len(entry.raw)
    if entry.number >= MAX_ENTRIES or size > MAX_LOG_BYTES:
        raise IllegalEntryError("the log has reached its limit")
    if isinstance(entry.body, Away) and parent.state.playing:
        charges = {charge.key: charge.reason for charge in charges_in(entry.body, parent)}
        state, step = apply_away(parent.state, entry, entry.body, charges)
        rank = (away_rank(parent.state, state, entry),)
        # Absent players can't know how far the others have played without them, and so must not
        # undo a longer game.
        aways = parent.aways + rank * parent.state.is_present(entry.author)
        removals = parent.removals + rank * bool(orders_in(entry.body))
        return Node(entry, parent, state, step, aways, size, removals)
    state, step = _apply(parent.state, entry)
    aways = parent.aways
    if isinstance(entry.body, Skipped) and entry.body.votes:
        from honor_net.log.group_rounds import skip_rank

        aways += (skip_rank(parent.state, entry, entry.body),)
    return Node(entry, parent, state, step, aways, size, parent.removals)


def _apply(state: TableState, entry: Entry) -> Outcome:
    body, need = entry.body, state.need
    voted = isinstance(body, Skipped) and body.votes and state.playing
    if entry.author != state.author and not voted:
        raise IllegalEntryError("it was not their turn")
    match body:
        case entries.Upgrade():
            return apply_upgrade(state, body)
        case _ if need is None:
            if isinstance(body, entries.LobbyBody):
                return apply_in_lobby(state, entry, body)
        case _ if state.pause and isinstance(body, entries.MoveBody):
            raise IllegalEntryError("the game is paused")
        case entries.Chose() if isinstance(need, Choice):
            try:
                return _answer(state, entry, state.game.parse(body.action))
            except (MalformedChoiceError, IllegalAnswerError) as error:
                raise IllegalEntryError(plain(str(error), 200).rstrip(".")) from error
        case entries.Rolled() if isinstance(need, Roll):
            pledges = check_roll(state, body, need.sides)
            return _answer(state, entry, body.value, pledges=pledges, rolls=state.rolls + 1)
        case entries.Word() if isinstance(need, Sketch) and state.round is None:
            guesser = state.controller(need.guesser)
            opened = OpenRound(
                entry.hash, body.commitment, entry.author, guesser, languages=state.languages
            )
            return replace(state, round=opened), None
        case entries.Word() if state.round:
            raise IllegalEntryError("it changes the word in the middle of a round")
        case entries.Word() | Scored() | Skipped() if isinstance(need, GroupSketch):
            return _in_group_round(state, need, entry, body)
        case entries.Afresh() if isinstance(need, Sketch) and state.round:
            return state.afresh(), state.step(RoundRestarted(state.who(entry.author)))
        case Drawn() if isinstance(need, Sketch):
            from honor_net.log.rounds import check_round, with_words

            record = check_round(state, body)
            drawing = Drawing(need.drawer, need.guesser, record, body.live, state.names)
            drawing = with_words(drawing, state, body)
            offered = state.offered.union(body.offered, [body.word])
            result = SketchResult(record.won, record.word)
            return _answer(state, entry, result, drawing, round=None, restarts=0, offered=offered)
        case entries.Return():
            return apply_return(state, entry, body)
        case _ if isinstance(body, entries.RequestedBody):
            from honor_net.log.requested import apply_requested

            return apply_requested(state, entry.number, entry.hash, body)
    raise IllegalEntryError("it is not what the game needed next")


def _in_group_round(
    state: TableState, need: GroupSketch, entry: Entry, body: entries.Word | Scored | Skipped
) -> Outcome:
    from honor_net.log.group_rounds import check_scored, check_skipped, open_round

    if isinstance(body, entries.Word):
        return replace(state, round=open_round(state, need, entry, body)), None
    if isinstance(body, Skipped):
        return _answer(
            state, entry, check_skipped(state, need, entry, body), round=None, restarts=0
        )
    drawing, offered = (
        check_scored(state, need, body),
        state.offered.union(body.offered, [body.word]),
    )
    try:
        return _answer(
            state, entry, drawing.result, drawing, round=None, restarts=0, offered=offered
        )
    except IllegalAnswerError as error:
        raise IllegalEntryError(str(error).rstrip(".")) from error


def _answer(
    state: TableState, entry: Entry, answer: object, drawing: Drawing | None = None, **changes: Any
) -> Outcome:
    assert state.need is not None
    play, events = state.game.apply(state.play, answer)
    after = replace(
        state,
        play=play,
        need=state.game.need(play),
        answers=state.answers + 1,
        anchor=entry.hash,
        rollers=state.present,
        **changes,
    )
    transition = Transition(state.need, answer, play, events)
    return after, after.step(transition=transition, drawing=drawing)


def charges_in(away: Away, parent: Node) -> list[Charge]:
    charges = []
    for gone in away.gone:
        if gone.proof is not None:
            charge = convict(gone.proof, parent)
            if charge is None or charge.key != gone.key:
                raise IllegalEntryError("it calls a player a cheat without proof")
            charges.append(charge)
    return charges


def convict(proof: Proof, tip: Node) -> Charge | None:
    """What the proof shows, judged from the log that ends at `tip` and nothing else."""
    try:
        signed = [read_entry(raw) for raw in proof.entries]
        message = read_message(proof.message) if proof.message is not None else None
        if message and message.table != tip.state.table_id:
            return None
        match signed, message:
            case [first, second], None:
                charge = _two_children(first, second)
            case [entry], None:
                charge = _illegal_entry(entry, tip)
            case [], Message():
                charge = _false_reveal(message, tip)
            case [entry], Message():
                charge = _guess_left_out(entry, message)
            case _:
                return None
    except (MalformedError, IllegalEntryError):
        return None
    return charge if charge and charge.key in tip.state.members else None


def _two_children(first: Entry, second: Entry) -> Charge | None:
    # Every first entry has the same empty parent, so those prove nothing.
    if first.number and (first.author, first.parent) == (second.author, second.parent):
        differ = first.hash != second.hash
        return Charge(first.author, "they signed two entries with one parent") if differ else None
    return None


def may_be_innocent(first: Entry, second: Entry, parent: Node | None) -> bool:
    """Whether an honest machine with an old copy of its save could have signed both on one parent.

    Such a machine signs an `Away` before the others have confirmed its log. And it never gets a
    confirmation from anyone who is absent or not yet seated, who may hold its earlier entry.
    """
    if parent is None or any(isinstance(e.body, Away | entries.Admitted) for e in (first, second)):
        return True
    members = parent.state.members.values()
    if len(members) == 1 and parent.state.free_seats and all(m.supports for m in members):
        # It had nobody to ask, and a late arrival may have come since.
        return True
    return not parent.state.started or any(m.away not in (None, Why.CHEATED) for m in members)


def _illegal_entry(entry: Entry, tip: Node) -> Charge | None:
    parent = tip.ancestor(entry.parent)
    # Proofs inside proofs could nest without end.
    nested = isinstance(entry.body, Away) and any(gone.proof for gone in entry.body.gone)
    if parent is None or nested:
        return None
    try:
        admit(parent, entry)
    except NeedsUpgradeError:
        return None
    except IllegalEntryError as error:
        return Charge(entry.author, f"they signed an illegal entry ({error})")
    return None


def _false_reveal(message: Message, tip: Node) -> Charge | None:
    reveal = message.body
    if not isinstance(reveal, Reveal) or (anchor := tip.ancestor(reveal.anchor)) is None:
        return None
    if message.sender in anchor.state.rollers and not opens(anchor.state, message.sender, reveal):
        return Charge(message.sender, "they revealed a secret that they had not committed to")
    return None


def _guess_left_out(entry: Entry, message: Message) -> Charge | None:
    drawn, reply = entry.body, message.body
    if isinstance(drawn, Scored) and isinstance(reply, Verdicts):
        same = (entry.author, drawn.round) == (message.sender, reply.round)
        if same and {each.seat for each in reply.right} - {each.seat for each in drawn.guesses}:
            return Charge(
                entry.author, "they left out a guess that they had called right", entry.hash
            )
    if not (isinstance(drawn, Drawn) and isinstance(reply, Reply)):
        return None
    if (entry.author, drawn.round) != (message.sender, reply.round):
        return None
    if any(read_enclosed(h.guess, Try, message.table)[1].text == reply.text for h in drawn.guesses):
        return None
    return Charge(entry.author, "they left out a guess that they had answered", entry.hash)
