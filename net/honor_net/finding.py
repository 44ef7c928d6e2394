"""Finds a table on a broker, and catches up with its log."""

import os

from honor_net.driver import Driver, clock
from honor_net.errors import JoinError
from honor_net.peer.peer import Peer
from honor_net.venue import Venue
from honor_net.wire.limits import PROTOCOL
from honor_net.wire.signing import Identity

SEARCH_SECONDS = 7.0
NAME_CHECK_SECONDS = 2.5


async def find_table(driver: Driver, venue: Venue, playing: bool) -> None:
    """Connect a peer with an empty log, and wait until it has caught up."""
    peer, began = driver.peer, clock()
    await driver.connect(venue.address, playing)
    catchup = peer.catchup
    deadline = began + SEARCH_SECONDS
    while not await driver.until(lambda: catchup.trusted or catchup.foreign, deadline - clock()):
        # A long log gets more time for as long as it keeps arriving.
        if not peer.desk.log.chain or catchup.progress_at + SEARCH_SECONDS <= deadline:
            break
        deadline = catchup.progress_at + SEARCH_SECONDS
    if catchup.trusted:
        # The last batch may have come since the driver last worked out the status.
        await driver.caught_up()
        return
    version = peer.other_protocol
    if catchup.foreign:
        raise JoinError(f"This table can't be opened here: {catchup.foreign}.\nPlease upgrade.")
    if version is not None:
        advice = "Please upgrade." if version > PROTOCOL else "Ask its host to upgrade."
        raise JoinError(
            f"That table speaks protocol {version}, and this version speaks {PROTOCOL}.\n{advice}"
        )
    what = f"named {venue.invite.public}" if venue.invite.public else "with that code"
    raise JoinError(
        f"The broker at {venue.address.place} answered, but no table {what} did.\n"
        "Check the invite, and that the host's game is still open."
    )


async def refuse_live_name(venue: Venue) -> None:
    driver = Driver(Peer(Identity(os.urandom(32)), clock(), channel=venue.channel))
    peer = driver.peer
    try:
        await driver.connect(venue.address, playing=False)
        live = await driver.until(
            lambda: peer.desk.log.chain or peer.catchup.foreign or peer.other_protocol,
            NAME_CHECK_SECONDS,
        )
    finally:
        await driver.stop()
    if live:
        raise JoinError(
            f"A table named {venue.invite.public} is already open on that broker.\n"
            "Choose another name."
        )
