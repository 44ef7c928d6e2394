"""Opens a table: `play`, `host`, `join`, `watch` and `resume`.

Each raises a `HonorError` on failure, and then leaves no file or broker behind.
"""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from honor_core._moved import keep_old_names
from honor_net.plan import Pilot, Plan
from honor_net.session import hosting
from honor_net.status import Player
from honor_net.table import Table

if TYPE_CHECKING:
    from honor_net.address import Address
    from honor_net.invite import Invite
    from honor_net.session.route import Listen

__all__ = ["host", "join", "play", "resume", "watch"]

_NO_AUTOPILOT = Pilot()


async def play(plan: Plan, pilot: Pilot = _NO_AUTOPILOT, *, keep: bool = True) -> Table:
    """A game on this machine, already started. With `keep` off, nothing is saved."""
    return Table.of(hosting.play_alone(plan, pilot, keep))


async def host(
    plan: Plan,
    pilot: Pilot = _NO_AUTOPILOT,
    *,
    broker: "Address | None" = None,
    listen: "Listen | None" = None,
    advertise: str | None = None,
    public: str | None = None,
) -> Table:
    """A table in its lobby, on that broker or on an embedded one."""
    from honor_net.address import LOOPBACK, Address
    from honor_net.broker import parse_advertise
    from honor_net.invite import Invite
    from honor_net.session.finding import refuse_live_name
    from honor_net.session.route import BrokerRoute

    # A mistake in the plan is reported before a broker is started for it.
    hosting.check_plan(plan, pilot)
    invite = Invite.new(broker or Address("mqtt", LOOPBACK, 0), public)
    if broker is None:
        route = await BrokerRoute.embedded(invite, listen, advertise)
    else:
        if advertise:
            name, port = parse_advertise(advertise)
            invite = replace(invite, address=replace(broker, host=name, port=port or broker.port))
        route = BrokerRoute(invite, broker)
        if public:
            await refuse_live_name(route)
    try:
        return Table.of(await hosting.host_at(route, plan, pilot))
    except BaseException:
        route.abandon()
        raise


async def join(invite: "Invite", player: Player, pilot: Pilot = _NO_AUTOPILOT) -> Table:
    """Take an open seat, or take back your own."""
    from honor_net.session.joining import join_at
    from honor_net.session.route import BrokerRoute

    return Table.of(await join_at(BrokerRoute(invite, invite.address), (player,), pilot))


async def watch(invite: "Invite", name: str = "") -> Table:
    """Follow a table as a spectator. The name is shown in chat."""
    from honor_net.session.joining import watch_at
    from honor_net.session.route import BrokerRoute

    return Table.of(await watch_at(BrokerRoute(invite, invite.address), name))


async def resume(
    path: Path | None = None,
    pilot: Pilot = _NO_AUTOPILOT,
    *,
    host: bool = False,
    broker: "Address | None" = None,
    listen: "Listen | None" = None,
    advertise: str | None = None,
    password: str | None = None,
) -> Table:
    """Continue that save, or the latest unfinished one.

    `host` moves the table to a new embedded broker, and `broker` to another. A finished network
    game goes back to its broker too, for the players who missed its end.
    """
    from honor_net.session.resuming import NewRoute, choose_seat, reopen, take_ending
    from honor_net.storage.past_games import latest_to_resume

    key, save = choose_seat(path or await latest_to_resume(), any_seat=path is None)
    if (taken := take_ending(key.keys, save)) is not None:
        save = Path(key.keys.save)
    changes = NewRoute(host, broker, listen, advertise, password, alone=bool(taken))
    return Table.of(await reopen(key, save, pilot, changes))


keep_old_names(__name__)
