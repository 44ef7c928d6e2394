"""Opens a new table, on this machine alone or on a broker."""

import os
from dataclasses import replace
from typing import TYPE_CHECKING

from honor_core.errors import UsageError
from honor_core.own_bots import load_bot
from honor_core.seats import OPEN, is_own_bot
from honor_core.sketch.languages import read_language
from honor_net.peer.new_table import new_log
from honor_net.peer.peer import Peer
from honor_net.plan import Pilot, Plan
from honor_net.session.driver import Driver, clock
from honor_net.session.session import Session
from honor_net.storage.key_file import Keys
from honor_net.storage.table_files import TableFiles
from honor_net.wire.signing import Identity

if TYPE_CHECKING:
    from honor_net.session.route import BrokerRoute


def check_plan(plan: Plan, pilot: Pilot) -> None:
    """Raise whatever error opening this table would."""
    _new_peer(replace(plan, words=()), pilot, None)


def play_alone(plan: Plan, pilot: Pilot, keep: bool) -> Session:
    peer, keys = _new_peer(plan, pilot, None)
    if OPEN in peer.state.terms.seats:
        raise UsageError(
            "An open seat needs a table that others can join.",
            advice="Use honor host, or make that seat you, easy, medium or hard.",
            needs_shell=True,
        )
    peer.start()
    # The driver starts from the steps so far, so they must not be reported again.
    peer.take_output()
    files = TableFiles.create(peer, keys) if keep else TableFiles()
    return Session(Driver(peer), files, pilot)


async def host_at(route: "BrokerRoute", plan: Plan, pilot: Pilot) -> Session:
    peer, keys = _new_peer(plan, pilot, route)
    files = TableFiles.create(peer, route.noted_in(keys))
    driver = Driver(peer)
    try:
        await driver.connect(route.address, playing=True)
        await driver.first_echo()
    except BaseException:
        await driver.stop()
        files.discard()
        raise
    return Session(driver, files, pilot, route)


def _new_peer(plan: Plan, pilot: Pilot, route: "BrokerRoute | None") -> tuple[Peer, Keys]:
    seed = os.urandom(32)
    identity = Identity(seed)
    log = new_log(
        plan,
        identity,
        os.urandom(32),
        networked=route is not None,
        language=read_language(pilot.language),
    )
    own_bots = tuple(kind for kind in log.state.terms.seats if is_own_bot(kind))
    for kind in filter(None, (*own_bots, pilot.autopilot)):
        load_bot(plan.game, kind)
    channel = route.channel if route else None
    peer = Peer(
        identity, clock(), log=log, channel=channel, pilot=pilot, name=plan.name, own_bots=own_bots
    )
    return peer, Keys(log.state.table_id, seed, plan.name, "", own_bots=own_bots)
