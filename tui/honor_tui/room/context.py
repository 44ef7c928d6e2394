"""The state that a room's pages share, from one game to the next."""

from collections.abc import Callable
from functools import partial

from honor_core.errors import HonorError, Problem
from honor_net.room import Room
from honor_net.updates import Noticed, Said
from honor_tui.kit.chat_log import ChatLine, ChatLog
from honor_tui.kit.draft import Draft


class RoomContext:
    def __init__(self, room: Room, explain: Callable[[Problem], Problem]) -> None:
        room.name_opponents()
        self.room = room
        self._explain = explain
        self.chat_log = ChatLog()
        self.draft = Draft()
        self.notice = ""
        """News or a refusal, shown in the lobby until the next key or click."""
        self.shows_code: bool | None = None
        """Whether the lobby shows the QR code for phones. None until the person has chosen."""
        for said in room.history:
            self.record(said)
        self.chat_log.mark_read()

    def record(self, heard: Said | Noticed) -> None:
        if isinstance(heard, Said):
            self.chat_log.add(ChatLine.of(heard, self.room.status.seats))
        else:
            self.chat_log.add(ChatLine(heard.text))

    def attempt(self, action: Callable[..., object], *arguments: object) -> bool:
        """Act on the room. If it refuses, the reason becomes the notice."""
        try:
            action(*arguments)
        except HonorError as error:
            self.notice = self._explain(error.problem).line
            return False
        return True

    def action(self, action: Callable[..., object], *arguments: object) -> Callable[[], bool]:
        return partial(self.attempt, action, *arguments)
