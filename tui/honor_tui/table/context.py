"""The state that the lobby, the board and the end screen of one table share."""

from collections import deque
from collections.abc import Callable

from honor_core.errors import HonorError, Problem
from honor_net.table import Table
from honor_net.updates import Changed, Noticed, Rewound, Said, Stepped, Update
from honor_tui.kit.draft import Draft
from honor_tui.kit.guide import Guide
from honor_tui.kit.journal import badge
from honor_tui.kit.lines import Line
from honor_tui.kit.palette import ACCENT, QUIET

_TALK_KEPT = 500


class TableContext:
    def __init__(
        self,
        table: Table,
        guide: Guide | None,
        explain: Callable[[Problem], Problem] = lambda problem: problem,
    ) -> None:
        """`explain` leaves out the parts of a problem that the user may not see."""
        self._explain = explain
        self.table = table
        self.guide = guide
        self.talk: deque[tuple[int, Line]] = deque(maxlen=_TALK_KEPT)
        """Chat and notices, each with the number of steps that came before it."""
        self.chat: deque[Said] = deque(maxlen=_TALK_KEPT)
        self.draft = Draft()
        self.notice = ""
        """News or a refusal, shown until the next key or click."""
        self.last_said: Line = ""
        self._mentioned = ""
        self._counted_down = ""
        """The notice beside a countdown to a bot, such as a nudge. The two end together."""
        self._unsubscribe = table.subscribe(self._hear)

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

    async def close(self, *, cut_off: bool = False) -> str | None:
        self._unsubscribe()
        return await self.table.close(cut_off=cut_off)

    def _hear(self, update: Update) -> None:
        steps, seats = len(self.table.steps), self.table.status.seats
        match update:
            case Said(name, seat, text):
                self.chat.append(update)
                who = (name, QUIET) if seat is None else badge(seats[seat])
                self.last_said = [who, (": ", QUIET), text]
                self.talk.append((steps, self.last_said))
            case Stepped(_, step) if step.changes and self.table.status.round:
                # A round hides the log, so only this notice says why it has restarted.
                self.mention(" ".join(change.headline for change in step.changes))
            case Stepped() if self.notice == self._mentioned:
                self.notice = ""
            case Changed(status):
                if status.deadline is None and self.notice == self._counted_down:
                    self.notice = ""
                self._counted_down = "" if status.deadline is None else self.notice
            case Noticed(text) | Rewound(_, text):
                self.notice = text
                if isinstance(update, Rewound):
                    self.talk = deque(
                        ((min(at, steps), line) for at, line in self.talk), _TALK_KEPT
                    )
                self.talk.append((steps, [(text, ACCENT)]))
