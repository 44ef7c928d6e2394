"""What has been said, and how much of it the person has yet to read. It belongs to no table."""

from collections import deque
from collections.abc import Callable, Sequence
from time import monotonic

from honor_core.frozen import frozen
from honor_net.status import SeatInfo
from honor_net.updates import Said
from honor_tui.kit.journal import badge
from honor_tui.kit.lines import Span, cut
from honor_tui.kit.palette import ACCENT, PLAIN, QUIET

LINES_KEPT = 500
_UNREAD_KEPT = 6
_SECONDS_TO_NOTICE = 3
_CHARACTERS_A_SECOND = 12


@frozen
class ChatLine:
    text: str
    speaker: Span | None = None
    """A notice has none."""
    seated: bool = False

    @classmethod
    def of(cls, said: Said, seats: Sequence[SeatInfo]) -> "ChatLine":
        """The line keeps the name and piece that it has now, whoever takes the seat later."""
        if said.seat is None or said.seat >= len(seats):
            return cls(said.text, (said.name, QUIET))
        return cls(said.text, badge(seats[said.seat]), seated=True)

    def spans(self, name_width: int | None = None) -> list[Span]:
        """A spectator's name is never cut, since its end keeps them from passing for a player."""
        if self.speaker is None:
            return [(self.text, ACCENT)]
        name, ink = self.speaker
        if name_width and self.seated:
            name = cut(name, name_width)
        return [(name, ink), (": ", QUIET), (self.text, PLAIN)]


class ChatLog:
    """A line counts as read once it has been on show for long enough. No timer runs."""

    def __init__(self, clock: Callable[[], float] = monotonic) -> None:
        self.lines: deque[ChatLine] = deque(maxlen=LINES_KEPT)
        """Chat and notices, oldest first."""
        self.said: deque[ChatLine] = deque(maxlen=LINES_KEPT)
        """The chat alone."""
        self.count = 0
        """How many lines of chat there have ever been."""
        self._clock = clock
        self._seconds_due: deque[float] = deque(maxlen=_UNREAD_KEPT)
        """The reading time that each unread line still needs."""
        self._shown_since: float | None = None

    def add(self, line: ChatLine) -> None:
        self.lines.append(line)
        if line.speaker:
            self._count_time()
            self.said.append(line)
            self.count += 1
            self._seconds_due.append(_SECONDS_TO_NOTICE + len(line.text) / _CHARACTERS_A_SECOND)

    def unread(self) -> list[ChatLine]:
        self._count_time()
        return [self.said[index] for index in range(-len(self._seconds_due), 0)]

    def set_shown(self, shown: bool) -> None:
        """Say whether the unread lines can be read on the screen from now on."""
        self._count_time()
        self._shown_since = self._clock() if shown else None

    def mark_read(self) -> None:
        self._seconds_due.clear()

    def _count_time(self) -> None:
        if self._shown_since is None:
            return
        now, due = self._clock(), self._seconds_due
        spent, self._shown_since = now - self._shown_since, now
        while due and due[0] <= spent:
            spent -= due.popleft()
        if due:
            due[0] -= spent
