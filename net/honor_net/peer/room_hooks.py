"""What a room may do to the peer of one of its tables, beyond a player's own actions."""

from collections.abc import Callable, Sequence

from honor_net.peer.in_room import InRoom
from honor_net.peer.parts import Parts
from honor_net.status import Player
from honor_net.wire.entries import Body, Drawn, Remove
from honor_net.wire.messages import Chat, Join, read_enclosed


class RoomHooks:
    def __init__(self, parts: Parts, write: Callable[[Body], None]) -> None:
        self._parts = parts
        self._context = parts.context
        self._write = write

    def attach(self, room: InRoom, table_id: bytes) -> None:
        self._context.room, self._context.only_table = room, table_id

    def retire(self, places: Sequence[str]) -> None:
        """Sign nothing more, and from now on speak only there, where no newcomer listens."""
        self._context.retired_to = tuple(places)

    def check_chat(self, chat: Chat, publish: Callable[[], None]) -> None:
        """Call `publish` once this line of the room's can give away no word that is being drawn."""
        self._parts.rounds.check_chat(chat, publish, in_room=True)

    def pass_on_chat(self, text: str) -> None:
        self._parts.chat.pass_on(text)

    def drawer_of(self, number: int) -> bytes | None:
        """The machine that drew, if the entry with this number ends a round with one guesser."""
        chain = self._context.log.chain
        entry = chain[number].entry if number < len(chain) else None
        return entry.author if entry and isinstance(entry.body, Drawn) else None

    def count_as_watcher(self, watching: bool) -> None:
        self._parts.heartbeats.watching = watching

    def ask_for_seats(self, players: Sequence[Player] | None) -> None:
        self._parts.lobby.ask_for_seats(players)
        if players:
            self._context.wake(self._context.now)

    @property
    def requests(self) -> dict[bytes, Join]:
        """At the host, the requests for seats that have yet to be answered."""
        table_id, waiting = self._context.state.table_id, self._parts.lobby.requests
        return {key: read_enclosed(raw, Join, table_id)[1] for key, raw in waiting.items()}

    def grant(self, key: bytes) -> None:
        """Give that machine the lowest free seats, or change the ones that it has."""
        if entry := self._parts.lobby.grant(key):
            self._write(entry)

    def decline(self, key: bytes) -> None:
        del self._parts.lobby.requests[key]

    def unseat(self, key: bytes, barred: bool = False) -> None:
        self._write(Remove(key, barred))
