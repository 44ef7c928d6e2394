"""The entries that change who is present: `Away` and `Return`.

An `Away` is the only entry that may be written out of turn, so it is the only way in which
honest peers can fork the log. It renews every commitment, so a rewind exposes no secret.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from honor_core._moved import keep_old_names
from honor_net.errors import IllegalEntryError
from honor_net.log.state import AwayRank, Member, Outcome, Pledge, TableState
from honor_net.news import CameBack, Change, RoundRestarted, WentAway, Why
from honor_net.wire.entries import Away, Entry, Return
from honor_net.wire.messages import Back, Vote, read_enclosed


def leader(state: TableState, staying: Sequence[bytes]) -> bytes:
    """Who writes the `Away`. If the rightful author stays, it does, and nothing forks."""
    author = state.author
    return author if author is not None and author in staying else staying[0]


def vote_place(parent: bytes, author: bytes) -> bytes:
    # An author signs one entry for a parent, so this secret can reach only one branch.
    return b"vote" + parent + author


def return_place(epoch: bytes) -> bytes:
    return b"back" + epoch


def away_rank(before: TableState, after: TableState, entry: Entry) -> tuple[AwayRank, ...]:
    """What an `Away` adds to its log's rank.

    One by absent players adds nothing. They can't know how far the others have played without
    them, and so must not undo a longer game.
    """
    present = after.present
    if not before.is_present(present[0]):
        return ()
    return ((len(present), -list(after.members).index(present[0]), entry.hash),)


def apply_away(
    state: TableState, entry: Entry, body: Away, charges: Mapping[bytes, str]
) -> Outcome:
    """`charges` holds what the entry's proofs show."""
    votes = [read_enclosed(raw, Vote, state.table_id) for raw in body.votes]
    staying = tuple(key for key, _ in votes)
    eligible = (key for key, member in state.members.items() if member.away != Why.CHEATED)
    if not staying or staying != tuple(key for key in eligible if key in staying):
        raise IllegalEntryError("its votes are not from the table's players")
    if any(vote.parent != entry.parent or vote.staying != staying for _, vote in votes):
        raise IllegalEntryError("its votes were cast for something else")
    if entry.author != leader(state, staying):
        raise IllegalEntryError("it was another player's place to write it")
    if [gone.key for gone in body.gone] != [key for key in state.present if key not in staying]:
        raise IllegalEntryError("it does not name exactly those who are missing")
    returning = [key for key in staying if not state.is_present(key)]
    if returning and len(returning) < len(staying):
        raise IllegalEntryError("absent players take over only when nobody present remains")

    news: list[Change] = []
    members = []
    for gone in body.gone:
        if (gone.why == Why.CHEATED) != (gone.key in charges):
            raise IllegalEntryError("it calls a player a cheat without proof")
        member = state.members[gone.key]
        members.append(replace(member, away=gone.why, since=entry.number))
        name, charge = state.who(gone.key), charges.get(gone.key)
        news.append(WentAway(name, gone.why, bool(member.seats), charge))
    for key in returning:
        members.append(replace(state.members[key], away=None, since=entry.number))
        news.append(CameBack(state.who(key)))

    place = vote_place(entry.parent, entry.author)
    pledges = {key: Pledge(vote.commitment, place) for key, vote in votes}
    renewed = replace(state, pledges=pledges, epoch=entry.hash, anchor=entry.hash, rollers=staying)
    return _announce(renewed, members, news)


def apply_return(state: TableState, entry: Entry, body: Return) -> Outcome:
    key, back = read_enclosed(body.request, Back, state.table_id)
    member = state.members.get(key)
    if member is None or member.away in (None, Why.CHEATED) or back.epoch != state.epoch:
        raise IllegalEntryError("it brings back a player who has not asked to return")
    # The rollers stay as they are: the returning player may have seen their reveals already.
    pledges = state.pledges | {key: Pledge(back.commitment, return_place(back.epoch))}
    returned = replace(member, away=None, since=entry.number)
    return _announce(replace(state, pledges=pledges), [returned], [CameBack(state.who(key))])


def _announce(before: TableState, members: list[Member], news: list[Change]) -> Outcome:
    after = before.with_members(*members)
    return after, after.step(
        *news, *([RoundRestarted()] if before.round and not after.round else [])
    )


keep_old_names(__name__)
