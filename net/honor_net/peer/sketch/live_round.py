"""The public part of a live round: the picture, the guesses, the hint and the time left."""

from collections.abc import Iterable

from honor_core.sketch.canvas import Canvas
from honor_core.sketch.marks import MAX_POINTS, Mark
from honor_core.sketch.record import MAX_GUESSES, Guess
from honor_core.text import plain
from honor_net.wire.messages import Ink, Message, Reply
from honor_net.wire.picture import unpack_marks


class LiveRound:
    """It never holds the word, so a bot that guesses from it has no way to the word."""

    def __init__(self, key: bytes, began: float, seconds: int) -> None:
        self.key = key
        self.seconds = seconds
        self.deadline = began + seconds
        self.marks: tuple[Mark, ...] = ()
        self.guesses: tuple[Guess, ...] = ()
        self.hint = ""
        self.done = False
        self.receipts: dict[str, bytes] = {}
        """The drawer's signed reply to each guess."""
        self._cost = 0
        self._canvas = Canvas()
        self._painted = 0
        self._promised = (0, 0)

    @property
    def canvas(self) -> Canvas:
        for mark in self.marks[self._painted :]:
            self._canvas.apply(mark)
        self._painted = len(self.marks)
        return self._canvas

    @property
    def lacking(self) -> bool:
        """The drawer has sent marks or replies that have not reached us."""
        return len(self.marks) < self._promised[0] or len(self.guesses) < self._promised[1]

    def add(self, marks: Iterable[Mark]) -> bool:
        """False, with nothing added, if the picture would pass its limit."""
        marks = tuple(marks)
        cost = self._cost + sum(mark.cost for mark in marks)
        if cost <= MAX_POINTS:
            self.marks, self._cost = self.marks + marks, cost
        return cost <= MAX_POINTS

    def hear_ink(self, ink: Ink, now: float) -> None:
        """Messages may come late, twice or out of order, so nothing here ever goes backwards."""
        marks = unpack_marks(ink.marks)
        if ink.start <= len(self.marks):
            self.add(marks[len(self.marks) - ink.start :])
        self._promise(min(ink.start + len(marks), MAX_POINTS), ink.replies)
        self.deadline = min(self.deadline, now + ink.left / 1000)
        self.done |= ink.done
        if not self.hint or ink.hint.count("_") < self.hint.count("_"):
            self.hint = plain(ink.hint)

    def hear_reply(self, message: Message, reply: Reply) -> None:
        if len(self.receipts) < MAX_GUESSES:
            self.receipts.setdefault(reply.text, message.raw)
        if reply.index == len(self.guesses) < MAX_GUESSES:
            self.guesses += (Guess(plain(reply.text), reply.verdict, reply.marks),)
        self._promise(0, reply.index + 1)

    def _promise(self, marks: int, replies: int) -> None:
        replies = min(replies, MAX_GUESSES)
        self._promised = (max(self._promised[0], marks), max(self._promised[1], replies))
