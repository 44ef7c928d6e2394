"""The drawer's side of any round. It alone knows the word, so it runs and reports the `Round`."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from msgspec import UNSET, to_builtins

from honor_core.sketch.languages import ENGLISH, LANGUAGES
from honor_core.sketch.marks import Mark
from honor_core.sketch.record import Guess
from honor_core.sketch.round import Round
from honor_net.peer.context import PeerContext
from honor_net.peer.round_journal import Began, Clocked, Done, Drew, Event, RoundJournal, Timed
from honor_net.peer.sketch.live_round import LiveRound
from honor_net.peer.sketch.sealed_inbox import SealedInbox
from honor_net.peer.sketch.secret_word import SecretWord
from honor_net.wire.messages import Ink, Verdicts
from honor_net.wire.picture import fit, pack_marks, unpack_marks
from honor_net.wire.sealed import Answer

MOST_ACCEPTABLE = 50
_INK_GAP = 0.04
_CROWDED_INK_GAP = 0.06
"""At a crowded table, whose guesses and heartbeats share each link."""
_VERDICTS_GAP = 0.25
_TICK = 0.1


class BaseDrawer(ABC):
    def __init__(
        self,
        context: PeerContext,
        live: LiveRound,
        secret: SecretWord,
        script: Sequence[Mark],
        round_: Round,
    ) -> None:
        """`script` is the picture that a bot draws, and is empty for a person."""
        self._context = context
        self.live = live
        self.secret = secret
        self.script = tuple(map(fit, script))
        self.inbox = SealedInbox(context, live.key)
        self._round = round_
        self._watching: tuple[str, ...] = ()
        """The other languages that spectators have named."""
        self._sent = 0
        self._sent_at = self._verdicts_at = float("-inf")
        self._last_sent: object = None
        self._resumed = self._serial_sent = 0
        self._standing_at = context.now
        self._progress = 0.0
        self._drawn_at = context.clock.now
        self._journal: RoundJournal | None = None
        self._stopped: bool | None = None

    def start_journal(self, journal: RoundJournal) -> None:
        self._journal = journal
        self._store(Began(self.live.key, to_builtins(self.secret), pack_marks(self.script)))
        self._store_clock()

    def take_up(self, journal: RoundJournal, events: Sequence[Timed], seconds: float) -> None:
        """Go through the events again. The round has run that long, and began at `live.began`."""
        clock, live = self._context.clock, self.live
        for at, event in events:
            clock.now = live.began + at
            self._advance()
            self._redo(event)
        clock.now = self._drawn_at = live.began + seconds
        self._progress = len(live.marks) / len(self.script) if self.script else 0.0
        self._journal = journal

    def _redo(self, event: Event) -> None:
        match event:
            case Drew(marks):
                self._round.draw(unpack_marks(marks))
            case Done(True):
                self.finish_drawing()
            case Done(False):
                self.resume_drawing()

    def _store(self, event: Event) -> None:
        if self._journal:
            self._journal.add(self._context.clock.now - self.live.began, event)

    def _store_clock(self) -> None:
        if self._stopped != self._context.clock.stopped:
            self._stopped = self._context.clock.stopped
            self._store(Clocked(self._context.now, self._stopped))

    def end_journal(self) -> None:
        if self._journal:
            self._journal.clear()
            self._journal = None

    @property
    def open(self) -> bool:
        """Whether the round is still going. Reading this brings its clock up to date."""
        if self._round.ending:
            return False
        self._advance()
        self._set_wake_up()
        return self._round.ending is None

    @property
    def ended_at(self) -> float | None:
        return self._round.now if self._round.ending else None

    @property
    @abstractmethod
    def acceptable(self) -> tuple[Guess, ...]:
        """The refused guesses that `accept` would take."""

    @abstractmethod
    def accept(self, guess: Guess) -> bool: ...

    def judge_line(self, text: str) -> Answer:
        return Answer.CLOSE if self._round.is_given_away(text, self._watching) else Answer.WRONG

    def note_language(self, language: object) -> None:
        """Someone follows the round in it, so it gets hints, and chat is checked in it too."""
        if language in LANGUAGES and language not in (*self._watching, *self.secret.languages):
            self._watching += (str(language),)
            self._update_hints()

    def _update_hints(self) -> None:
        live, round_ = self.live, self._round
        others = (code for code in (*self.secret.languages, *self._watching) if code != ENGLISH)
        live.hint = round_.hint
        live.hints = {code: round_.hint_in(code) for code in others} if live.hint else {}

    def draw(self, mark: Mark) -> bool:
        """Add a person's mark. Return False if the picture can't take it."""
        return self.open and self._add_marks([fit(mark)])

    def _add_marks(self, marks: Sequence[Mark]) -> bool:
        if (added := self._round.draw(marks)) and marks:
            self._store(Drew(pack_marks(marks)))
        return added

    def finish_drawing(self) -> None:
        if self.open:
            self._store(Done(True))
            self._round.finish_drawing()
            self._set_wake_up()

    def resume_drawing(self) -> None:
        if self.open and self.live.done:
            self._store(Done(False))
            self._round.resume_drawing()
            self._resumed += 1

    def draw_on(self, seconds: float) -> None:
        """Continue the bot's picture, at a speed that would draw all of it in `seconds`."""
        context, live = self._context, self.live
        if live.done or not self.open:
            return
        self._progress += (context.clock.now - self._drawn_at) / seconds if seconds > 0 else 1
        self._drawn_at = context.clock.now
        self._add_marks(self.script[len(live.marks) : int(self._progress * len(self.script))])
        if self._progress >= 1:
            self.finish_drawing()
        context.clock.wake(context.clock.now + min(_TICK, seconds))

    def tick(self) -> None:
        """Send what is new, and at each heartbeat the time left."""
        context, live = self._context, self.live
        if going := self.open:
            self._store_clock()
        else:
            # What ended it, such as bots playing out at once, may not be in the journal.
            self.end_journal()
        if self._has_verdicts and (not going or context.due(self._verdicts_at + _VERDICTS_GAP)):
            self._verdicts_at = context.now
            context.send(self._take_verdicts())
        if not going:
            return
        self._update_hints()
        live.deadline, hints = self._round.deadline, (live.hint, live.hints)
        news = (len(live.marks), hints, live.done, live.deadline, self._stops, self._resumed)
        gap = _CROWDED_INK_GAP if context.crowded else _INK_GAP
        gap = context.beat_seconds if news == self._last_sent else gap
        if context.channel and context.due(self._sent_at + gap):
            context.send(self._ink(self._sent))
            self._sent, self._sent_at, self._last_sent = len(live.marks), context.now, news

    def resend(self, marks: int, replies: int, place: str) -> None:
        self._context.send(self._ink(min(marks, len(self.live.marks))), place)

    def _advance(self) -> None:
        self._round.advance(self._context.clock.now)

    @property
    def _standing_is_due(self) -> bool:
        context, serial = self._context, self.live.serial
        again = serial > 0 and context.due(self._standing_at + context.beat_seconds)
        return serial != self._serial_sent or again

    @property
    def _has_verdicts(self) -> bool:
        return self.inbox.has_tags or self._standing_is_due

    def _take_verdicts(self) -> Verdicts:
        live, tags = self.live, self.inbox.take_tags()
        if not self._standing_is_due:
            return Verdicts(live.key, tags)
        self._serial_sent, self._standing_at = live.serial, self._context.now
        return Verdicts(live.key, tags, serial=live.serial, along=live.along)

    @property
    @abstractmethod
    def _replies_sent(self) -> int: ...

    def _ink(self, start: int) -> Ink:
        live = self.live
        left = max(0, round(1000 * (live.deadline - self._context.clock.now)))
        marks = pack_marks(live.marks[start:])
        extra = self._stops or UNSET, self._resumed or UNSET, live.hints or UNSET
        return Ink(live.key, start, marks, self._replies_sent, left, live.hint, live.done, *extra)

    @property
    def _stops(self) -> int:
        state = self._context.state
        return 2 * state.pauses - (state.pause is not None)

    def _set_wake_up(self) -> None:
        """Wake the peer at the round's next change, or at once to log a round that has ended."""
        change = self._round.next_change
        self._context.clock.wake(self._context.clock.now if change is None else change)
