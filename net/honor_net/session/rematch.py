"""Another game with the same people.

A rematch's invite derives from the old one, so the only thing to agree on is who hosts: whoever
asked first or, of those who asked at once, the lowest seat.
"""

import asyncio

from honor_core.seats import OPEN, YOU, is_own_bot
from honor_net.log.state import PERSON
from honor_net.news import Why
from honor_net.peer.peer import Peer
from honor_net.plan import STAND_IN, Plan
from honor_net.session.hosting import host_at, play_alone
from honor_net.session.session import Session
from honor_net.status import Player

_TIE_SECONDS = 0.6


async def play_again(old: Session) -> Session:
    peer = old.peer
    if old.route is None:
        return play_alone(_plan(old, guests=STAND_IN), old.pilot, keep=old.save is not None)
    from honor_net.session.joining import join_at
    from honor_net.session.route import BrokerRoute

    state = peer.state
    invite = old.route.invite.following(state.table_id)
    route = BrokerRoute(invite, old.route.address, old.route.listen, reserved=True)
    earlier = _asking(peer)
    peer.ask_rematch()
    old.driver.poke()
    try:
        if not earlier and len(state.members) > 1:
            await asyncio.sleep(_TIE_SECONDS)
        first = next(key for key in state.members if key == peer.key or key in _asking(peer))
        if (earlier or first != peer.key) and peer.players:
            return await join_at(route, peer.players, old.pilot)
        return await host_at(route, _plan(old, guests=OPEN), old.pilot)
    except BaseException:
        peer.ask_rematch(False)
        raise


def _asking(peer: Peer) -> set[bytes]:
    return {key for key, other in peer.others.items() if other.here and other.rematch}


def _plan(old: Session, guests: str) -> Plan:
    peer = old.peer
    state, terms = peer.state, peer.state.terms
    keys = old.files.key.keys if old.files.key else None
    # A `module:Class` from someone else's log is never imported here.
    trusted = keys.own_bots if keys else terms.seats if state.host == peer.key else ()
    seats = []
    for occupant in state.occupants:
        if occupant.key == peer.key:
            seats.append(YOU)
        elif occupant.key and state.members[occupant.key].away != Why.CHEATED:
            seats.append(guests)
        elif occupant.kind == PERSON or (
            is_own_bot(occupant.kind) and occupant.kind not in trusted
        ):
            seats.append(STAND_IN)
        else:
            seats.append(occupant.kind)
    players = peer.players or (Player(keys.name if keys else ""),)
    turn_clock = terms.turn_clock and terms.turn_clock / 1000
    away_after = terms.away_after / 1000
    return Plan(
        state.game, tuple(seats), players, terms.rules, None, state.words, away_after, turn_clock
    )
