"""What a table's peer asks of the room that the table is in."""

from collections.abc import Iterable
from typing import Protocol

from honor_net.updates import Said
from honor_net.wire.messages import Chat


class InRoom(Protocol):
    @property
    def host(self) -> bytes:
        """The room's host. It may change during a game, and may have no seat."""

    def is_muted(self, key: bytes) -> bool: ...

    def count_machines(self, keys: Iterable[bytes]) -> int:
        """A gateway's guests and its owner are one."""

    def hear_table_chat(self, sender: bytes, said: Said) -> None:
        """The room decides whether to show a line that came by way of the table."""

    def hear_whisper(self, sender: bytes, chat: Chat) -> None:
        """A line of the room's own chat that those still guessing will see only later."""

    def hear_side_points(self, number: int, points: dict[bytes, int]) -> None:
        """We drew the round that the entry with this number ends, and these keys gained by it."""
