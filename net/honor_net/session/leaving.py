"""Leaves a table politely: the others get our last entry, and hear that we have gone."""

from honor_net.peer.peer import Peer
from honor_net.session.driver import Driver, clock

GOODBYE_SECONDS = 2.0
LAST_ENTRY_SECONDS = 4.0
UNATTENDED_SECONDS = 30.0
"""With nobody waiting at the keyboard, long enough for a cluster to lose a node and recover."""
_QUIET_SECONDS = 0.3


async def finish_requests(driver: Driver) -> None:
    """Wait a little for what we have just asked for, such as an end, to be logged."""
    peer = driver.peer
    if not driver.failed:
        await driver.until(lambda: not (peer.requesting and peer.connected), LAST_ENTRY_SECONDS)


async def take_leave(driver: Driver) -> None:
    peer, state = driver.peer, driver.peer.state
    if driver.failed:
        return
    if peer.seated and state.started and not state.playing:
        longest_wait = UNATTENDED_SECONDS if peer.unattended else LAST_ENTRY_SECONDS
        await driver.until(lambda: _all_have_the_end(peer), longest_wait)
    peer.leave()
    driver.poke()
    await driver.caught_up()
    if not peer.seated or not peer.connected:
        return
    said_at = clock()
    await driver.until(lambda: _goodbye_heard(peer, said_at), GOODBYE_SECONDS)


def _all_have_the_end(peer: Peer) -> bool:
    others = peer.others
    expected = {*peer.state.present, *(key for key in others if others[key].here)} - {peer.key}
    return all(
        (others[key].has_our_tip if key in others else peer.resumed) or peer.is_gone(key)
        for key in expected
    )


def _goodbye_heard(peer: Peer, said_at: float) -> bool:
    # Anyone who is behind asks as soon as they hear the goodbye, which names our last entry.
    if peer.watchers and clock() < max(said_at, peer.served_at) + _QUIET_SECONDS:
        return False
    listening = any(other.here and not other.waiting for other in peer.others.values())
    return not (peer.state.playing and peer.state.is_present(peer.key) and listening)
