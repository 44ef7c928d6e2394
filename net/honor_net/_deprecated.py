"""Functions of release 1.0 whose replacements take or return something else."""

from collections.abc import Sequence
from pathlib import Path

from honor_net.peer.peer import Peer
from honor_net.plan import Pilot, Plan
from honor_net.session import hosting, joining, rematch, resuming
from honor_net.session.route import BrokerRoute
from honor_net.status import Player, Status
from honor_net.storage.key_file import KeyFile
from honor_net.table import Table


def report(peer: Peer) -> Status:
    return peer.status()


async def host_at(venue: BrokerRoute, plan: Plan, pilot: Pilot) -> Table:
    return Table.of(await hosting.host_at(venue, plan, pilot))


async def join_at(venue: BrokerRoute, players: Sequence[Player], pilot: Pilot) -> Table:
    return Table.of(await joining.join_at(venue, players, pilot))


async def watch_at(venue: BrokerRoute, name: str) -> Table:
    return Table.of(await joining.watch_at(venue, name))


async def reopen(
    key: KeyFile,
    path: Path,
    pilot: Pilot,
    where: resuming.NewRoute | BrokerRoute,
    players: Sequence[Player] = (),
) -> Table:
    return Table.of(await resuming.reopen(key, path, pilot, where, players))


async def play_again(old: Table) -> Table:
    return Table.of(await rematch.play_again(old._session))
