"""Opens one table, with `play`, `host`, `join`, `watch` and `resume`, or a room for many.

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
    from honor_net.room import Room
    from honor_net.room_status import Role, RoomOptions
    from honor_net.session.route import BrokerRoute, Listen

__all__ = [
    "host",
    "host_room",
    "join",
    "join_room",
    "play",
    "resume",
    "resume_room",
    "serve_room",
    "watch",
    "watch_room",
]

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
    route = await _new_route(plan, pilot, broker, listen, advertise, public)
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


async def watch(invite: "Invite", name: str = "", language: str = "en") -> Table:
    """Follow a table as a spectator. The name is shown in chat."""
    from honor_net.session.joining import watch_at
    from honor_net.session.route import BrokerRoute

    return Table.of(await watch_at(BrokerRoute(invite, invite.address), name, language))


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


async def host_room(
    plan: Plan,
    pilot: Pilot = _NO_AUTOPILOT,
    options: "RoomOptions | None" = None,
    *,
    broker: "Address | None" = None,
    listen: "Listen | None" = None,
    advertise: str | None = None,
    public: str | None = None,
    attended: bool = True,
) -> "Room":
    """A room in the lobby of its first game.

    Unless it is `attended`, by a person or a program, it starts each planned game once the seats
    are full, and refuses whatever it would have to ask about. After the first game, bots take the
    seats that stay open for `away_after`.
    """
    from honor_net.room import Room
    from honor_net.room_status import RoomOptions
    from honor_net.session.room_entry import open_room

    route = await _new_route(plan, pilot, broker, listen, advertise, public)
    try:
        return Room(await open_room(route, plan, pilot, options or RoomOptions(), attended))
    except BaseException:
        route.abandon()
        raise


async def join_room(
    invite: "Invite",
    player: Player,
    pilot: Pilot = _NO_AUTOPILOT,
    *,
    attended: bool = True,
    stay: bool = True,
    via: "Address | None" = None,
) -> "Room | Table":
    """Come to a room, or back to it, and ask for a seat. `Room.until_seated` waits for that.

    If the invite leads to a table that is in no room, as one of release 1.0 is, this is `join`.
    Without `stay`, this machine has no part in any game after its first. `via` is how this
    machine reaches the room's broker, if not by the invite's address.
    """
    from honor_net.room_status import Role

    room = await _enter(invite, player, pilot, Role.PLAYER, attended, stay, via)
    return room or await join(invite, player, pilot)


async def watch_room(
    invite: "Invite",
    name: str = "",
    *,
    stay: bool = True,
    via: "Address | None" = None,
    pilot: Pilot = _NO_AUTOPILOT,
) -> "Room | Table":
    """Come to a room to look on. If the invite leads to a table in no room, this is `watch`.

    The `pilot` is for a seat that we take later.
    """
    from honor_net.room_status import Role

    room = await _enter(invite, Player(name or "Someone"), pilot, Role.WATCHER, True, stay, via)
    return room or await watch(invite, name, pilot.language)


async def serve_room(invite: "Invite", secret: bytes, *, via: "Address | None" = None) -> "Room":
    """Follow a room as a gateway, which lets guests in some other way and opens no table.

    `secret` is from the host's `Room.add_gateway`.
    """
    from honor_net.room import Room
    from honor_net.session.room_entry import enter_as_gateway
    from honor_net.session.route import BrokerRoute

    return Room(await enter_as_gateway(BrokerRoute(invite, via or invite.address), secret))


async def resume_room(
    path: Path | None = None,
    pilot: Pilot = _NO_AUTOPILOT,
    *,
    host: bool = False,
    broker: "Address | None" = None,
    listen: "Listen | None" = None,
    advertise: str | None = None,
    password: str | None = None,
    attended: bool = True,
    stay: bool = True,
) -> "Room | Table":
    """Go back to that room, to the room that is playing that save, or to whatever was latest.

    For a game that is in no stored room, this is `resume`.
    """
    from honor_net.session.resuming import NewRoute
    from honor_net.storage.folders import rooms_dir

    if rooms_dir().exists() or path:
        from honor_net.errors import BrokerError
        from honor_net.room import Room
        from honor_net.room_peer.peer import Arrival
        from honor_net.session.room_entry import means_finished_game, reopen_room, room_to_resume

        if stored := await room_to_resume(path, attended or stay):
            changes = NewRoute(host, broker, listen, advertise, password)
            arrival = Arrival((), attended=attended, stays=stay)
            try:
                return Room(await reopen_room(stored, changes, arrival, pilot))
            except BrokerError:
                # A finished game can be opened with no broker, and so with no room.
                if not await means_finished_game(path, stored):
                    raise
    return await resume(
        path, pilot, host=host, broker=broker, listen=listen, advertise=advertise, password=password
    )


async def _enter(
    invite: "Invite",
    player: Player,
    pilot: Pilot,
    role: "Role",
    attended: bool,
    stay: bool,
    via: "Address | None",
) -> "Room | None":
    from honor_net.room import Room
    from honor_net.room_peer.peer import Arrival
    from honor_net.room_status import Role
    from honor_net.session.room_entry import enter_room
    from honor_net.session.route import BrokerRoute

    arrival = Arrival((player,), role, attended, stay)
    session = await enter_room(BrokerRoute(invite, via or invite.address), arrival, pilot)
    return Room(session, joined=role is Role.PLAYER) if session else None


async def _new_route(
    plan: Plan,
    pilot: Pilot,
    broker: "Address | None",
    listen: "Listen | None",
    advertise: str | None,
    public: str | None,
) -> "BrokerRoute":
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
    return route


keep_old_names(__name__)
