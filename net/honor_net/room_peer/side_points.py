"""The points from guessing along. The drawer signs them, and the host adds them to the state."""

from msgspec.structs import replace

from honor_net.room_peer.context import RoomContext
from honor_net.room_peer.tables import Tables
from honor_net.room_status import Stage
from honor_net.wire.room import Person, SidePoints, State, room_inbox


class SidePointsCount:
    def __init__(self, context: RoomContext, tables: Tables) -> None:
        self._context = context
        self._tables = tables
        self._unsent: list[SidePoints] = []
        self._send_at = context.now

    def add(self, number: int, points: dict[bytes, int]) -> None:
        """From a round that this machine drew."""
        if (table := self._tables.current) and table.has_log:
            self._unsent.append(SidePoints(table.state.table_id, number, tuple(points.items())))
            self._send_at = self._context.now

    def tick(self, hosting: bool) -> None:
        """Repeat our points until the state shows them, or the room has gone on to another game."""
        context = self._context
        self._unsent = [each for each in self._unsent if _is_awaited(context.state, each)]
        if self._unsent and context.due(self._send_at):
            self._send_at = context.now + context.beat_seconds / 4
            context.wake(self._send_at)
            for points in self._unsent:
                if hosting:
                    self.hear(context.me, points)
                else:
                    context.send(points, room_inbox(context.state.host))

    def hear(self, sender: bytes, points: SidePoints) -> str | None:
        """At the host. Returns the reason, if they are dropped."""
        state, table = self._context.state, self._tables.table
        if not (table and table.state.table_id == points.table and _is_awaited(state, points)):
            return None
        if table.in_room.drawer_of(points.number) != sender:
            return "its sender did not draw that round"
        same_game = state.side_round is not None and state.side_round[0] == points.table
        gained = dict(points.points)
        people = (
            replace(
                person,
                side_points=person.side_points + gained.get(person.key, 0),
                game_side_points=person.game_side_points * same_game + gained.get(person.key, 0),
            )
            for person in state.people
        )
        counted = (points.table, points.number)
        self._context.state = replace(state.with_people(people), side_round=counted)
        return None


def _is_awaited(state: State, points: SidePoints) -> bool:
    table, number = state.side_round or (None, 0)
    return points.table == state.table and (table != points.table or number < points.number)


def game_side_points(state: State, person: Person) -> int:
    """From the game in play or, between games, from the last one."""
    table = state.table if state.stage is Stage.PLAYING else state.last_table
    counted = state.side_round and state.side_round[0] == table
    return person.game_side_points if counted else 0
