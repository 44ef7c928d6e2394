"""Leaves a table politely: the others get our last entry, and hear that we have gone."""

from honor_net.peer.peer import Peer
from honor_net.session.driver import Driver, clock

GOODBYE_SECONDS = 2.0
LAST_ENTRY_SECONDS = 4.0
UNATTENDED_SECONDS = 30.0
"""With nobody waiting at the keyboard, long enough for a cluster to lose a node and recover."""
_QUIET_SECONDS = 0.3


async def take_leave(driver: Driver) -> None:
    peer, state = driver.peer, driver.peer.context.state
    if driver.failed:
        return
    if peer.seated and state.started and not state.playing:
        patience = UNATTENDED_SECONDS if peer.control.unattended else LAST_ENTRY_SECONDS
        await driver.until(lambda: _all_have_the_end(peer), patience)
    peer.heartbeats.leaving = True
    driver.poke()
    await driver.caught_up()
    if not peer.seated or peer.heartbeats.hearing_since is None:
        return
    said_at = clock()
    await driver.until(lambda: _goodbye_heard(peer, said_at), GOODBYE_SECONDS)


def _all_have_the_end(peer: Peer) -> bool:
    context, heartbeats = peer.context, peer.heartbeats
    tip, beats = context.log.tip.entry.hash, heartbeats.beats
    others = {*context.state.present, *heartbeats.fresh()} - {context.me}
    return all(
        (key in beats and beats[key].tip == tip)
        or heartbeats.has_left(key)
        or (context.sitting and key not in beats)
        or heartbeats.silence(key) >= context.away_after
        for key in others
    )


def _goodbye_heard(peer: Peer, said_at: float) -> bool:
    context, heartbeats, state = peer.context, peer.heartbeats, peer.context.state
    # Anyone who is behind asks as soon as they hear the goodbye, which names our last entry.
    if heartbeats.watchers and clock() < max(said_at, peer.catchup.served_at) + _QUIET_SECONDS:
        return False
    listeners = [key for key, beat in heartbeats.fresh().items() if not beat.waiting]
    return not (state.playing and state.is_present(context.me) and listeners)
