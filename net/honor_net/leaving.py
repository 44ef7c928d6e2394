"""Leaves a table politely: the others get our last entry, and hear that we have gone."""

from honor_net.driver import Driver, clock
from honor_net.peer.peer import Peer

GOODBYE_SECONDS = 2.0
LAST_ENTRY_SECONDS = 4.0
UNATTENDED_SECONDS = 30.0
"""With nobody waiting at the keyboard, long enough for a cluster to lose a node and recover."""
_QUIET_SECONDS = 0.3


async def take_leave(driver: Driver) -> None:
    peer, state = driver.peer, driver.peer.desk.state
    if driver.failed:
        return
    if peer.seated and state.started and not state.playing:
        patience = UNATTENDED_SECONDS if peer.crew.unattended else LAST_ENTRY_SECONDS
        await driver.until(lambda: _all_have_the_end(peer), patience)
    peer.presence.leaving = True
    driver.poke()
    await driver.caught_up()
    if not peer.seated or peer.presence.hearing_since is None:
        return
    said_at = clock()
    await driver.until(lambda: _goodbye_heard(peer, said_at), GOODBYE_SECONDS)


def _all_have_the_end(peer: Peer) -> bool:
    desk, presence = peer.desk, peer.presence
    tip, beats = desk.log.tip.entry.hash, presence.beats
    others = {*desk.state.present, *presence.fresh()} - {desk.me}
    return all(
        (key in beats and beats[key].tip == tip)
        or presence.has_left(key)
        or (desk.sitting and key not in beats)
        or presence.silence(key) >= desk.away_after
        for key in others
    )


def _goodbye_heard(peer: Peer, said_at: float) -> bool:
    desk, presence, state = peer.desk, peer.presence, peer.desk.state
    # Anyone who is behind asks as soon as they hear the goodbye, which names our last entry.
    if presence.watchers and clock() < max(said_at, peer.catchup.served_at) + _QUIET_SECONDS:
        return False
    listeners = [key for key, beat in presence.fresh().items() if not beat.waiting]
    return not (state.playing and state.is_present(desk.me) and listeners)
