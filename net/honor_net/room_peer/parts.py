"""The parts of a room's peer, wired together. They are also the `InRoom` of its tables."""

from collections.abc import Iterable

from honor_net.plan import Pilot
from honor_net.room_peer.chat import ChatLine, RoomChat
from honor_net.room_peer.commands import HostCommands
from honor_net.room_peer.context import RoomContext
from honor_net.room_peer.forwarding import Forwarding
from honor_net.room_peer.games import Games
from honor_net.room_peer.heartbeats import RoomHeartbeats
from honor_net.room_peer.moving import Moving
from honor_net.room_peer.roll_call import RollCall
from honor_net.room_peer.side_points import SidePointsCount
from honor_net.room_peer.succession import Succession
from honor_net.room_peer.tables import TableKeeper, Tables
from honor_net.updates import Said
from honor_net.wire.messages import Chat


class RoomParts:
    def __init__(
        self, context: RoomContext, keeper: TableKeeper, pilot: Pilot, chat: Iterable[ChatLine]
    ) -> None:
        self.context = context
        self.heartbeats = heartbeats = RoomHeartbeats(context)
        self.succession = succession = Succession(context, heartbeats)
        self.moving = Moving(context, succession)
        self.forwarding = Forwarding(context)
        self.tables = tables = Tables(context, self, keeper, pilot)
        self.roll = RollCall(context, heartbeats, succession)
        self.games = Games(context, tables, self.forwarding)
        self.chat = RoomChat(context, tables, chat)
        self.side_points = SidePointsCount(context, tables)
        self.commands = HostCommands(context, self.roll, self.games, tables, self.moving)

    @property
    def host(self) -> bytes:
        return self.context.state.host

    def is_muted(self, key: bytes) -> bool:
        return self.chat.is_muted(key)

    def count_machines(self, keys: Iterable[bytes]) -> int:
        machines = {person.key: person.machine for person in self.context.state.people}
        return len({machines.get(key) or key for key in keys})

    def hear_table_chat(self, sender: bytes, said: Said) -> None:
        self.chat.hear_table_chat(sender, said)

    def hear_side_points(self, number: int, points: dict[bytes, int]) -> None:
        self.side_points.add(number, points)

    def hear_whisper(self, sender: bytes, chat: Chat) -> None:
        self.chat.hear(sender, chat)

    @property
    def forwarder(self) -> bytes | None:
        """The host or, while it is silent, the first of the room's players at the table."""
        context, heartbeats, table = self.context, self.heartbeats, self.tables.table
        quiet = heartbeats.host_left or heartbeats.host_silence > context.fresh_seconds
        if context.hosting or not quiet or table is None:
            return context.state.host
        here = {context.me, *(key for key, other in table.others.items() if other.here)}
        guests = self.tables.guests
        return next((k for k in table.state.members if k in here and k not in guests), None)
