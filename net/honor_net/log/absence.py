"""The entries that change who is present: `Away` and `Return`.

In a game with rolls, only an `Away` may be written out of turn, so it is the only way in which
honest peers can fork the log. It renews every commitment, so a rewind exposes no secret.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import reduce

from honor_core._moved import keep_old_names
from honor_net.errors import IllegalEntryError
from honor_net.log.state import AwayRank, Member, Outcome, Pledge, TableState
from honor_net.news import CameBack, Change, RoundRestarted, WentAway, Why
from honor_net.wire.entries import Away, Entry, Order, Return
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


def away_rank(before: TableState, after: TableState, entry: Entry) -> AwayRank:
    present = after.present
    return len(present), -list(before.members).index(present[0]), entry.hash


def orders_in(away: Away) -> dict[bytes, Order]:
    """By the key that each removes."""
    return {gone.key: gone.order for gone in away.gone if gone.order}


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
    orders = orders_in(body)
    going = [k for k in state.members if k not in staying and (state.is_present(k) or k in orders)]
    if [gone.key for gone in body.gone] != going:
        raise IllegalEntryError("it does not name exactly those who are missing")
    returning = [key for key in staying if not state.is_present(key)]
    if returning and len(returning) < len(staying):
        raise IllegalEntryError("absent players take over only when nobody present remains")

    news: list[Change] = []
    members, stand_in = [], not state.game.drop_in
    for gone in body.gone:
        if (gone.why == Why.CHEATED) != (gone.key in charges):
            raise IllegalEntryError("it calls a player a cheat without proof")
        if (gone.why == Why.REMOVED) != (gone.key in orders):
            raise IllegalEntryError("it removes a player without the host's order")
        member = state.members[gone.key]
        members.append(replace(member, away=gone.why, since=entry.number))
        name, charge = state.who(gone.key), charges.get(gone.key)
        blamed = gone.why == Why.WITHHELD and gone.key == state.author
        stalled = blamed and all(vote.stalled for _, vote in votes)
        # That someone gave up their seat has been told already.
        if gone.key not in state.former or gone.why != Why.LEFT:
            news.append(WentAway(name, gone.why, bool(member.seats), charge, stalled, stand_in))
    for key in returning:
        members.append(replace(state.members[key], away=None, since=entry.number))
        news.append(CameBack(state.who(key)))

    place = vote_place(entry.parent, entry.author)
    pledges = {key: Pledge(vote.commitment, place) for key, vote in votes}
    renewed = replace(state, pledges=pledges, epoch=entry.hash, anchor=entry.hash, rollers=staying)
    after, step = _announce(_carry_out(renewed, orders), members, news)
    staying_on = {k: m for k, m in after.members.items() if not (m.away and k in after.former)}
    return replace(after, members=staying_on), step


def _carry_out(state: TableState, orders: Mapping[bytes, Order]) -> TableState:
    if not orders:
        return state
    from honor_net.log.seat_changes import check_removal, remove

    for key, order in orders.items():
        state = check_removal(state, key, order)
    return reduce(remove, orders, state)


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
    news = [*news, RoundRestarted()] if after.restarts_round_of(before) else news
    return after, after.step(*news) if news else None


keep_old_names(__name__)
