"""A room's chat, which outlasts its games.

Each line is also said at the table, for those who know nothing of the room, and what they say
there is taken in here. Every machine drops the lines of whoever the host has muted.
"""

from collections import deque
from collections.abc import Callable, Iterable
from functools import partial

from honor_core.frozen import frozen
from honor_core.text import plain
from honor_net.errors import NotNowError
from honor_net.peer.chat import BaseChat
from honor_net.room_peer.context import RoomContext
from honor_net.room_peer.tables import Tables
from honor_net.room_status import CHAT_HISTORY, Role, Stage
from honor_net.updates import Said
from honor_net.wire.limits import MAX_NAME
from honor_net.wire.messages import Chat, Stamp


@frozen
class ChatLine:
    sender: bytes
    stamp: Stamp
    name: str
    text: str


class RoomChat(BaseChat):
    def __init__(self, context: RoomContext, tables: Tables, history: Iterable[ChatLine]) -> None:
        super().__init__(context, "")
        self._room = context
        self._tables = tables
        self.history = deque(history, CHAT_HISTORY)
        self._floors = {line.sender: line.stamp for line in sorted(self.history, key=_stamp_of)}
        """The latest line from each sender before this machine was restarted."""

    def say(self, text: str) -> None:
        person = self._room.person
        if person is None:
            raise NotNowError("The host has not let you in yet, so that was not sent.")
        if self.is_muted(self._room.me):
            raise NotNowError("The host has muted you, so that was not sent.")
        super().say(text)

    def is_muted(self, key: bytes) -> bool:
        person = self._room.state.person(key)
        return bool(person and (person.muted or person.removal_waits))

    def _check(self, chat: Chat, publish: Callable[[], None]) -> None:
        if table := self._tables.table:
            table.in_room.check_chat(chat, publish)
        else:
            publish()

    def _publish(self, chat: Chat) -> None:
        super()._publish(chat)
        # Not `table`, which would set the clock of a peer that may be in the middle of a tick.
        if (table := self._tables.current) and table.has_log:
            table.in_room.pass_on_chat(chat.text)

    def hear(self, sender: bytes, chat: Chat) -> None:
        person = self._room.state.person(sender)
        is_new = chat.stamp > self._floors.get(sender, (0, 0))
        if person and person.role is not Role.TABLE_ONLY and is_new:
            super().hear(sender, chat)

    def hear_table_chat(self, sender: bytes, said: Said) -> None:
        state = self._room.state
        person = state.person(sender)
        if (person is None or person.role is Role.TABLE_ONLY) and sender not in state.removed:
            self._take(sender, (0, 0), said)

    def _is_known(self, key: bytes) -> bool:
        return self._room.state.person(key) is not None

    def _prepare(self, chat: Chat) -> Callable[[], None]:
        return partial(self._room.post, self._room.sign(chat))

    def _show(self, sender: bytes, chat: Chat) -> None:
        state, table = self._room.state, self._tables.table
        person = state.person(sender)
        assert person
        seats = state.seats_of(sender)
        name = plain(person.players[0].name, MAX_NAME)
        if state.stage is Stage.PLAYING and not seats and table:
            # The label keeps a spectator from passing for a player.
            name += " (host)" if sender == state.host else " (watching)"
        self._take(sender, chat.stamp, Said(name, seats[0] if seats else None, plain(chat.text)))

    def _take(self, sender: bytes, stamp: Stamp, said: Said) -> None:
        if self.is_muted(sender):
            return
        self.history.append(ChatLine(sender, stamp, said.name, said.text))
        self._room.updates.append(said)
        self._room.wake(self._room.now)


def _stamp_of(line: ChatLine) -> Stamp:
    return line.stamp
