"""Finds a table on a broker, and catches up with its log."""

import os

from honor_net.errors import JoinError, MalformedError
from honor_net.peer.peer import Peer
from honor_net.session.driver import Driver, clock
from honor_net.session.route import BrokerRoute
from honor_net.wire.channel import Channel
from honor_net.wire.messages import Beat, read_received
from honor_net.wire.signing import Identity
from honor_net.wire.versions import LATEST

SEARCH_SECONDS = 7.0
STALL_SECONDS = 20.0
"""Longer than a batch takes to leave a player on a slow link, during which nothing is heard."""
LONGEST_MESSAGE_SECONDS = 300.0
NAME_CHECK_SECONDS = 2.5
_LOOK_SECONDS = 0.2


async def find_table(driver: Driver, route: BrokerRoute, playing: bool) -> None:
    """Connect a peer with an empty log, and wait until it has caught up."""
    peer = driver.peer
    before = peer.search.progress_at
    await driver.connect(route.address, playing)
    assert driver.link
    grew_at = active_at = clock()
    entries = 0
    while not await driver.until(
        lambda: peer.search.caught_up or peer.search.unplayable or driver.refused, _LOOK_SECONDS
    ):
        # A table that has been heard gets more time, for as long as its log keeps arriving.
        if peer.search.entries > entries:
            entries, grew_at, active_at = peer.search.entries, clock(), clock()
        elif driver.link.busy and clock() - grew_at < LONGEST_MESSAGE_SECONDS:
            active_at = clock()
        heard = peer.search.progress_at > before
        if clock() - active_at >= (STALL_SECONDS if heard else SEARCH_SECONDS):
            break
    if peer.search.caught_up and not peer.search.unplayable:
        # The last batch may have come since the driver last worked out the status.
        await driver.caught_up()
        return
    version = peer.other_protocol
    if peer.search.unplayable:
        raise JoinError(
            f"This table can't be opened here: {peer.search.unplayable}.", advice="Please upgrade."
        )
    if version is not None:
        raise other_protocol(version)
    await driver.check_broker()
    if peer.search.progress_at > before:
        raise JoinError(
            "The table is there, but its game did not arrive.",
            advice="Your connection or a player's may be too slow just now. Try again.",
        )
    raise no_table(route)


def is_from_a_room(channel: Channel, payload: bytes) -> bool:
    """Whether that is the heartbeat of a table's player who is in a room."""
    try:
        body = read_received(channel.unseal(payload)).body
    except MalformedError:
        return False
    return isinstance(body, Beat) and body.room is True


def other_protocol(version: int, kind: str = "table", ours: int = LATEST) -> JoinError:
    advice = "Please upgrade." if version > ours else "Ask its host to upgrade."
    return JoinError(
        f"That {kind} speaks protocol {version}, and this version speaks {ours}.", advice=advice
    )


def no_table(route: BrokerRoute) -> JoinError:
    what = f"named {route.invite.public}" if route.invite.public else "with that code"
    return JoinError(
        f"The broker at {route.address.place} answered, but no table {what} did.",
        advice="Check the invite, and that the host's game is still open.",
        needs_shell=True,
        private=True,
    )


async def refuse_live_name(route: BrokerRoute) -> None:
    driver = Driver(Peer(Identity(os.urandom(32)), clock(), channel=route.channel))
    peer, before = driver.peer, driver.peer.search.progress_at
    try:
        await driver.connect(route.address, playing=False)
        # A heartbeat is enough: on a slow link the log would come too late.
        live = await driver.until(
            lambda: peer.search.progress_at > before or peer.other_protocol, NAME_CHECK_SECONDS
        )
    finally:
        await driver.stop()
    if live:
        raise JoinError(
            f"A table named {route.invite.public} is already open on that broker.",
            advice="Choose another name.",
            private=True,
        )
