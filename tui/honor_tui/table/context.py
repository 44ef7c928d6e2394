"""The state that the lobby, the board and the end screen of one table share."""

from collections import deque
from collections.abc import Callable
from typing import TYPE_CHECKING

from honor_core.errors import HonorError, Problem
from honor_net.news import EndedEarly, Paused, Unpaused
from honor_net.table import Table
from honor_net.updates import Changed, Noticed, Rewound, Said, Stepped, Update
from honor_tui.kit.draft import Draft
from honor_tui.kit.guide import Guide
from honor_tui.kit.lines import Line

if TYPE_CHECKING:
    from honor_net.room import Room

if TYPE_CHECKING:
    from honor_tui.kit.chat_log import ChatLog

_TALK_KEPT = 500
_EVIDENT = (Paused, Unpaused, EndedEarly)
"""News that takes over the screen, and so needs no notice."""


class TableContext:
    def __init__(
        self,
        table: Table,
        guide: Guide | None,
        explain: Callable[[Problem], Problem] = lambda problem: problem,
        chat_log: "ChatLog | None" = None,
    ) -> None:
        """`explain` leaves out the parts of a problem that the user may not see.

        Pass a `chat_log` to go on with the chat of an earlier table.
        """
        self._explain = explain
        table.name_opponents()
        self.table = table
        self.room: Room | None = None
        """The room that the table is in, which the app sets."""
        self.guide = guide
        self.talk: deque[tuple[int, Line]] = deque(maxlen=_TALK_KEPT)
        """Chat and notices, each with the number of steps that came before it."""
        self.notices: deque[tuple[int, Line]] = deque(maxlen=_TALK_KEPT)
        """The same without the chat."""
        self._chat_log = chat_log
        self.chat: deque[Said] = deque(maxlen=_TALK_KEPT)
        self.draft = Draft()
        self.notice = ""
        """News or a refusal, shown until the next key or click."""
        self._mentioned = ""
        self._counted_down = ""
        """The notice beside a countdown to a bot, such as a nudge. The two end together."""
        self._unsubscribe = table.subscribe(self._hear)

    @property
    def chat_log(self) -> "ChatLog":
        """Made when it is first needed, which keeps it out of the start of a local game."""
        if self._chat_log is None:
            from honor_tui.kit.chat_log import ChatLog

            self._chat_log = ChatLog()
        return self._chat_log

    @property
    def last_said(self) -> Line:
        said = self.chat_log.said
        return said[-1].spans() if said else ""

    def attempt(self, action: Callable[[], object]) -> bool:
        """Act on the table. If it refuses, the reason becomes the notice."""
        try:
            action()
        except HonorError as error:
            self.notice = self._explain(error.problem).line
            return False
        return True

    def mention(self, text: str) -> None:
        """A notice that also ends when the game moves on."""
        self.notice = self._mentioned = text

    def detach(self) -> None:
        """Stop following the table, and leave it open."""
        self._unsubscribe()

    async def close(self, *, cut_off: bool = False) -> str | None:
        self.detach()
        return await self.table.close(cut_off=cut_off)

    def _hear(self, update: Update) -> None:
        match update:
            case Said():
                self._record(update)
            case Stepped(_, step) if step.changes and self.table.status.round:
                # A round hides the log, so only this notice says why it has restarted.
                self.mention(
                    " ".join(c.headline for c in step.changes if not isinstance(c, _EVIDENT))
                )
            case Stepped() if self.notice == self._mentioned:
                self.notice = ""
            case Changed(status):
                if status.deadline is None and self.notice == self._counted_down:
                    self.notice = ""
                self._counted_down = "" if status.deadline is None else self.notice
            case Noticed(text) | Rewound(_, text):
                self.notice = text
                if isinstance(update, Noticed) and self.table.status.round and not update.urgent:
                    # News of a round must not cover the title of the next.
                    self.mention(text)
                if isinstance(update, Rewound):
                    steps = len(self.table.steps)
                    self.talk, self.notices = (
                        deque(((min(at, steps), line) for at, line in lines), _TALK_KEPT)
                        for lines in (self.talk, self.notices)
                    )
                self._record(text)

    def _record(self, heard: Said | str) -> None:
        from honor_tui.kit.chat_log import ChatLine

        steps = len(self.table.steps)
        if isinstance(heard, Said):
            # After a game, the seat of a room's speaker is the one that they have in the next.
            moved_on = self.room if self.room and self.room.table is not self.table else None
            line = ChatLine.of(heard, (moved_on or self.table).status.seats)
            self.chat.append(heard)
        else:
            line = ChatLine(heard)
            self.notices.append((steps, line.spans()))
        self.talk.append((steps, line.spans()))
        self.chat_log.add(line)
