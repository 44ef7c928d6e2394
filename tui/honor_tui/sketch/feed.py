"""Guesses, chat and news in one stream, for a game in which everyone guesses."""

from collections import deque
from collections.abc import Sequence
from itertools import takewhile

from honor_core.frozen import frozen
from honor_core.game import Seat
from honor_core.sketch.record import Guess, Verdict
from honor_net.status import RoundView, SeatInfo
from honor_net.steps import Drawing
from honor_tui.kit.chat_log import ChatLine, ChatLog
from honor_tui.sketch.group_wording import who_draws

_KEPT = 80


@frozen
class Guessed:
    guess: Guess
    seat: SeatInfo


@frozen
class GotRight:
    seat: SeatInfo
    seconds: float
    points: int
    accepted: bool


@frozen
class Note:
    text: str


@frozen
class Heading:
    text: str


FeedItem = Guessed | GotRight | Note | Heading | ChatLine


class Feed:
    def __init__(self, log: ChatLog | None = None) -> None:
        self._log = log
        self._items: deque[FeedItem] = deque(maxlen=_KEPT)
        self._last_line: ChatLine | None = None
        self._round: bytes | None = None
        self._guesses = 0
        self._got: set[Seat] = set()
        self.unanswered: tuple[str, ...] = ()
        """Our own guesses that are on their way."""
        self._finished: Drawing | None = None
        self.names: tuple[str, ...] = ()
        self._added = 0

    @property
    def version(self) -> object:
        """It changes whenever the feed would be painted differently."""
        self._hear()
        return self._added, self.unanswered

    @property
    def items(self) -> Sequence[FeedItem]:
        """Oldest first."""
        self._hear()
        return self._items

    def _hear(self) -> None:
        lines = reversed(self._log.lines) if self._log else ()
        if new := list(takewhile(lambda line: line is not self._last_line, lines)):
            self._last_line = new[0]
            self._items += reversed(new)
            self._added += len(new)

    def _add(self, item: FeedItem) -> None:
        self._hear()
        self._items.append(item)
        self._added += 1

    def note(self, text: str) -> None:
        self._add(Note(text))

    def follow(self, view: RoundView, seats: Sequence[SeatInfo]) -> None:
        self.unanswered, self.names = view.unanswered, tuple(seat.name for seat in seats)
        if not view.started:
            return
        if view.key != self._round:
            self._round, self._guesses, self._got = view.key, 0, set()
            self._add(Heading(who_draws(seats[view.drawer], seats)))
        for guess in view.guesses[self._guesses :]:
            if guess.seat is not None and guess.verdict is not Verdict.RIGHT:
                self._add(Guessed(guess, seats[guess.seat]))
        self._guesses = len(view.guesses)
        for each in view.got:
            self._add_right(GotRight(seats[each.seat], each.seconds, each.points, each.accepted))

    def finish(self, drawing: Drawing, seats: Sequence[SeatInfo]) -> None:
        """Add whoever got it in the last instant, and the word."""
        if drawing is self._finished or not (result := drawing.result):
            return
        self._finished, self.names = drawing, tuple(seat.name for seat in seats)
        if self._round is None:
            self._add(Heading(who_draws(seats[drawing.drawer], seats, over=True)))
        for seat, millis in result.times:
            accepted = seat in result.accepted
            self._add_right(GotRight(seats[seat], millis / 1000, drawing.points[seat], accepted))
        self.end_round(f"It was “{drawing.record.word}”.")

    def end_round(self, text: str) -> None:
        self._round, self.unanswered, self._got = None, (), set()
        self.note(text)

    def _add_right(self, item: GotRight) -> None:
        if item.seat.seat not in self._got:
            self._got.add(item.seat.seat)
            self._add(item)
