"""The public part of a live round: the picture, the guesses, the hint and the time left."""

import logging
from collections.abc import Iterable

from honor_core.sketch.canvas import Canvas
from honor_core.sketch.languages import LANGUAGES
from honor_core.sketch.live_picture import LivePicture
from honor_core.sketch.marks import MAX_POINTS, Mark
from honor_core.sketch.record import MAX_GUESSES, Guess
from honor_core.text import plain
from honor_net.wire.messages import Ink, Message, Reply, SideGuess
from honor_net.wire.picture import unpack_marks

_logger = logging.getLogger(__name__)


class LiveRound:
    """What every machine knows. It never holds the word, so it is safe to give to a bot."""

    def __init__(self, key: bytes, began: float, seconds: int, guessers: int = 1) -> None:
        self._most_guesses = guessers * MAX_GUESSES
        self.key = key
        self.began = began
        self.seconds = seconds
        self.deadline = began + seconds
        self.picture = LivePicture()
        self.guesses: tuple[Guess, ...] = ()
        self.hint = ""
        """In English, which is what bots read."""
        self.hints: dict[str, str] = {}
        """In the other languages."""
        self.receipts: dict[str, bytes] = {}
        """The drawer's signed reply to each guess."""
        self.along: tuple[SideGuess, ...] = ()
        """Who has got it while guessing along, the first first."""
        self.serial = 0
        """Of the latest `Verdicts` that said who has got it."""
        self._stops = self._resumed = 0
        self._announced = (0, 0)
        """How many marks and replies the drawer says that it has sent."""

    @property
    def marks(self) -> tuple[Mark, ...]:
        return self.picture.marks

    @property
    def done(self) -> bool:
        return self.picture.done

    @property
    def canvas(self) -> Canvas:
        return self.picture.canvas

    @property
    def lacking(self) -> bool:
        """The drawer has sent marks or replies that have not reached us."""
        return len(self.marks) < self._announced[0] or len(self.guesses) < self._announced[1]

    def add(self, marks: Iterable[Mark]) -> bool:
        return self.picture.add(marks)

    def hear_ink(self, ink: Ink, now: float) -> None:
        """Messages may come late, twice or out of order, so an old one must undo nothing."""
        marks = unpack_marks(ink.marks)
        if ink.start <= len(self.marks) and not self.add(marks[len(self.marks) - ink.start :]):
            _logger.info("Dropped the drawer's marks: the picture is full")
        self._note_sent(min(ink.start + len(marks), MAX_POINTS), ink.replies)
        stops, deadline = ink.stops or 0, now + min(ink.left / 1000, self.seconds)
        if stops > self._stops:
            # We may have heard of the pause late, and let our clock run on.
            self._stops, self.deadline = stops, deadline
        elif stops == self._stops:
            self.deadline = min(self.deadline, deadline)
        if (resumed := ink.resumed or 0) > self._resumed:
            self._resumed, self.picture.done = resumed, ink.done
        elif resumed == self._resumed:
            self.picture.done |= ink.done
        if not self.hint or ink.hint.count("_") < self.hint.count("_"):
            self.hint = plain(ink.hint)
        for code, hint in (ink.hints or {}).items():
            held = self.hints.get(code)
            if code in LANGUAGES and (held is None or hint.count("_") < held.count("_")):
                self.hints[code] = plain(hint)

    def hear_reply(self, message: Message, reply: Reply) -> None:
        if len(self.receipts) < MAX_GUESSES:
            self.receipts.setdefault(reply.text, message.raw)
        if reply.index == len(self.guesses) < MAX_GUESSES:
            self.guesses += (Guess(plain(reply.text), reply.verdict, reply.marks),)
        self._note_sent(0, reply.index + 1)

    def _note_sent(self, marks: int, replies: int) -> None:
        replies = min(replies, self._most_guesses)
        self._announced = (max(self._announced[0], marks), max(self._announced[1], replies))
