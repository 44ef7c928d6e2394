"""The drawer's side of a round with several guessers. It also runs the bots that guess."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from honor_core.game import Seat
from honor_core.sketch.bot_race import TICK, RacingBots
from honor_core.sketch.guessable import guessable_words
from honor_core.sketch.marks import Mark
from honor_core.sketch.record import MAX_WORD, Guess, Verdict
from honor_core.sketch.round import Round, RoundRules
from honor_core.sketch.vocabulary import known_as
from honor_core.text import plain
from honor_net.peer.context import PeerContext
from honor_net.peer.group.live_round import GroupLiveRound
from honor_net.peer.round_journal import Accepted, BotGuessed, Event, Expected, Guessed, Passed
from honor_net.peer.sketch.base_drawer import MOST_ACCEPTABLE, BaseDrawer
from honor_net.peer.sketch.sealed_inbox import Opened
from honor_net.peer.sketch.secret_word import SecretWord
from honor_net.wire.entries import Scored
from honor_net.wire.messages import MAX_WRONG, RightGuess, Verdicts, WrongGuess
from honor_net.wire.sealed import Answer

GRACE_SECONDS = 0.5
"""A guess that was made in the last instant has this long to arrive."""


class GroupDrawer(BaseDrawer):
    live: GroupLiveRound

    def __init__(
        self,
        context: PeerContext,
        live: GroupLiveRound,
        secret: SecretWord,
        script: Sequence[Mark],
        bots: Mapping[Seat, str],
    ) -> None:
        """`bots` has the level of each guesser that this machine plays."""
        round_ = Round(
            secret.word,
            secret.alternatives,
            secret.salt,
            RoundRules.of(context.state.terms.rules),
            context.clock.now,
            live.picture,
            guessers=live.guessers,
            grace=GRACE_SECONDS if context.channel else 0.0,
            languages=secret.languages,
            translations=secret.translations,
        )
        super().__init__(context, live, secret, script, round_)
        # A built-in word may also be another's alternative, which does not make it known.
        known = secret.word if secret.translations else known_as(secret.word)
        self._bots_know_it = known in guessable_words()
        self._bots = RacingBots(round_, bots if self._bots_know_it else {}, context.chance("guess"))
        self._counted = frozenset(live.guessers)
        self._sitting_out: frozenset[Seat] = frozenset()
        self._quotes: dict[tuple[Seat | None, str], tuple[str, bytes, bytes]] = {}
        self._only_bots_since: float | None = None
        self._wrong_sent = 0

    def expect(self, here: Collection[Seat], bots: Collection[Seat]) -> None:
        """Say which guessers are here now, and which of them are bots, on any machine."""
        if self.open:
            sitting_out = frozenset(() if self._bots_know_it else bots)
            self._expect(frozenset(here) - sitting_out, sitting_out)

    def _expect(self, counted: frozenset[Seat], sitting_out: frozenset[Seat]) -> None:
        if (counted, sitting_out) != (self._counted, self._sitting_out):
            self._store(Expected(counted, sitting_out))
        self._counted, self._sitting_out = counted, sitting_out
        self._round.expect(counted)
        self._note_standing()

    def _redo(self, event: Event) -> None:
        match event:
            case Expected(counted, sitting_out):
                self._expect(counted, sitting_out)
            case Guessed(seat, text, message, salt):
                self.guess(seat, text, message, salt)
            case BotGuessed(seat, text, close):
                if guess := self._round.guess(seat, text, [self.secret.word] * close):
                    self._bots.overhear(guess)
                    self._note(guess)
            case Accepted(seat, text):
                self._accept(seat, text)
            case Passed(seat):
                self.give_up(seat)
            case _:
                super()._redo(event)

    def guess(self, seat: Seat, text: str, message: bytes = b"", salt: bytes = b"") -> Answer:
        """A guess from another machine has its sealed message, and the salt that was in it."""
        guess = self._round.guess(seat, text) if self.open else None
        if guess is None:
            return Answer.REFUSED
        self._store(Guessed(seat, text, message, salt))
        if message:
            self._quotes[seat, guess.text] = text, message, salt
        self._bots.overhear(guess)
        self._note(guess)
        return Answer(guess.verdict)

    def hear_guess(self, seat: Seat, opened: Opened) -> Answer:
        # Cleaning can lengthen a text, and every peer would drop a batch that repeated it.
        text = plain(opened.text)
        if not 0 < len(text) <= MAX_WORD or (seat, text) in self._quotes:
            return Answer.REFUSED
        return self.guess(seat, opened.text, opened.message.raw, opened.salt)

    def give_up(self, seat: Seat) -> None:
        if self.open:
            if seat not in self._round.gave_up:
                self._store(Passed(seat))
            self._round.give_up(seat)
            self._note_standing()

    @property
    def acceptable(self) -> tuple[Guess, ...]:
        latest = () if self._round.ending else self.live.seen[-MOST_ACCEPTABLE:]
        return tuple(guess for guess in latest if guess.seat not in self._round.right)

    def accept(self, guess: Guess) -> bool:
        return guess.seat is not None and self._accept(guess.seat, guess.text)

    def _accept(self, seat: Seat, text: str) -> bool:
        if not (self.open and self._round.accept(seat, text)):
            return False
        self._store(Accepted(seat, text))
        self._note_standing()
        return True

    def run_bots(self, patience: float) -> None:
        """Once only bots have been left guessing for that long, play the rest out at once."""
        clock, waiting = self._context.clock, self._round.still_guessing
        if not (self.open and waiting & self._bots.seats):
            return
        for guess in self._bots.look():
            self._store(BotGuessed(guess.seat or 0, guess.text, guess.verdict is Verdict.CLOSE))
            self._note(guess)
        clock.wake(clock.now + TICK)
        if not (waiting <= self._bots.seats and (self.script or self.live.done)):
            self._only_bots_since = None
            return
        if self._only_bots_since is None:
            self._only_bots_since = clock.now
        if clock.due(self._only_bots_since + patience):
            self._bots.play_out(self.script)
            self._note_standing()

    def resend(self, marks: int, replies: int, place: str) -> None:
        super().resend(marks, replies, place)
        if wrong := self._wrong(replies):
            self._context.send(Verdicts(self.live.key, start=replies, wrong=wrong), place)

    def entry(self) -> Scored:
        record = self._round.record()
        assert record is not None
        quotes = {
            guess: quote
            for guess in record.guesses
            if (quote := self._quotes.get((guess.seat, guess.text)))
        }
        # A bot's picture is logged whole, however early it was guessed.
        record = replace(record, marks=self.script or record.marks)
        left_out = self.live.guessers.keys() - self._counted - self._round.right.keys()
        return self.secret.disclose_scores(self.live.key, record, quotes, left_out)

    def _note(self, guess: Guess) -> None:
        if guess.verdict is Verdict.WRONG:
            self.live.guesses += (guess,)
        elif guess.verdict is Verdict.RIGHT:
            self._note_standing()
        elif not self.script:
            # While a bot draws, the person at this keyboard is one of the guessers.
            self.live.add_private(guess)

    def _note_standing(self) -> None:
        live, round_ = self.live, self._round
        right = tuple(RightGuess(seat, g.millis, g.accepted) for seat, g in round_.right.items())
        out = tuple(sorted((self._sitting_out | round_.gave_up) - round_.right.keys()))
        if (right, out) != (live.right, live.out):
            live.right, live.out, live.serial = right, out, live.serial + 1
        self._set_wake_up()

    def _wrong(self, start: int) -> tuple[WrongGuess, ...]:
        guesses = self.live.guesses[start : start + MAX_WRONG]
        return tuple(WrongGuess(g.seat or 0, g.text, g.marks, g.millis) for g in guesses)

    @property
    def _has_verdicts(self) -> bool:
        return self._wrong_sent < len(self.live.guesses) or super()._has_verdicts

    def _take_verdicts(self) -> Verdicts:
        live, start = self.live, self._wrong_sent
        base, wrong = super()._take_verdicts(), self._wrong(start)
        self._wrong_sent += len(wrong)
        right, out = (live.right, live.out) if base.serial else ((), ())
        return Verdicts(live.key, base.tags, start, wrong, base.serial, right, out)

    @property
    def _replies_sent(self) -> int:
        return self._wrong_sent
