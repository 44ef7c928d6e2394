"""Rounds between one person and a bot, with no table. Time comes from the clock it is given."""

from collections.abc import Callable
from dataclasses import replace

from honor_core.chance import Stream
from honor_core.errors import HonorError
from honor_core.sketch import artist
from honor_core.sketch.bot_round import drawing_seconds
from honor_core.sketch.canvas import Canvas
from honor_core.sketch.guesser import Guesser
from honor_core.sketch.hints import hint
from honor_core.sketch.marks import MAX_POINTS, Mark
from honor_core.sketch.matching import judge
from honor_core.sketch.record import (
    BLANK_PIXELS,
    MAX_GUESSES,
    MAX_WORD,
    Ending,
    Guess,
    Record,
    Verdict,
)
from honor_core.sketch.vocabulary import alternatives, known_words, offer
from honor_core.text import plain
from honor_net.status import RoundView
from honor_net.steps import Drawing

PERSON, BOT = 0, 1
_LAST_GUESS_PAUSE = 1.2


class PracticeRound:
    """One round. Call `advance` a few times a second, until there is a `result`."""

    def __init__(
        self,
        drawer: int,
        level: str,
        seconds: int,
        hints: bool,
        used: list[str],
        chance: Stream,
        clock: Callable[[], float],
    ) -> None:
        """The words that it offers are added to `used`."""
        self.clock = clock
        self.result: Drawing | None = None
        self._chance, self._hints = chance, hints
        self._salt = chance.below(1 << 64).to_bytes(8)
        self._guesser = Guesser(level, chance)
        self._canvas = Canvas()
        self._word = ""
        self._to_draw: tuple[Mark, ...] = ()
        self._points = 0
        self._start = self._next_guess = 0.0
        self._past_half = False
        draws = drawer == PERSON
        offers = offer(known_words(), used, chance)[: 3 if draws else 1]
        used += offers
        self.view = RoundView(
            self._salt, drawer, 1 - drawer, 0, draws, not draws, draws, seconds, offers=offers
        )
        if not draws:
            self._to_draw = artist.draw(offers[0], chance)
            self.pick_word(offers[0])

    def pick_word(self, word: str) -> None:
        self._word, self._start = word, self.clock()
        self.view = replace(
            self.view,
            started=True,
            offers=(),
            word=word if self.view.drawing else None,
            deadline=self._start + self.view.seconds,
        )
        self.advance()

    def draw(self, mark: Mark) -> None:
        if self._points + mark.cost > MAX_POINTS:
            raise HonorError(f"This picture has all the {MAX_POINTS:,} points that one can hold.")
        self._points += mark.cost
        self._canvas.apply(mark)
        self.view = replace(self.view, marks=(*self.view.marks, mark))

    def done_drawing(self) -> None:
        self.view = replace(self.view, done=True)
        self._next_guess = self.clock() + _LAST_GUESS_PAUSE / 2
        if self._is_blank:
            self._end(Ending.BLANK)

    def guess(self, text: str) -> None:
        if len(self.view.guesses) >= MAX_GUESSES:
            raise HonorError(f"A round has at most {MAX_GUESSES} guesses.")
        text = plain(text, MAX_WORD)
        verdict = judge(text, self._word, alternatives(self._word))
        self._guesser.heard(text, verdict)
        guess = Guess(text, verdict, len(self.view.marks))
        self.view = replace(self.view, guesses=(*self.view.guesses, guess))
        if verdict is Verdict.RIGHT:
            self._end(Ending.GUESSED)

    def give_up(self) -> None:
        self._end(Ending.GAVE_UP)

    def they_got_it(self) -> None:
        raise HonorError("A bot types its own guesses.")

    def advance(self) -> None:
        view = self.view
        if not view.started or self.result:
            return
        gone = self.clock() - self._start
        if self._hints:
            self.view = replace(view, hint=hint(self._word, gone / view.seconds, self._salt))
        if not view.drawing:
            self._bot_draws(gone)
        at_half = gone >= view.seconds / 2 and not self._past_half
        self._past_half |= at_half
        if self._is_blank and (at_half or gone >= view.seconds):
            self._end(Ending.BLANK)
        elif gone >= view.seconds:
            self._end(Ending.TIME)
        elif view.drawing:
            self._bot_guesses(gone)

    def _bot_draws(self, gone: float) -> None:
        marks = self._to_draw
        due = int(len(marks) * gone / drawing_seconds(marks, self.view.seconds))
        for mark in marks[len(self.view.marks) : due]:
            self.draw(mark)
        self.view = replace(self.view, done=due >= len(marks))

    def _bot_guesses(self, gone: float) -> None:
        pixels, blanks = self._canvas.pixels, self.view.hint
        if not self.view.done:
            if text := self._guesser.look(pixels, blanks, gone):
                self.guess(text)
        elif self.clock() >= self._next_guess:
            self._next_guess = self.clock() + _LAST_GUESS_PAUSE
            if text := self._guesser.last_guess(pixels, blanks):
                self.guess(text)
            else:
                self._end(Ending.GAVE_UP)

    @property
    def _is_blank(self) -> bool:
        return self._canvas.inked < BLANK_PIXELS

    def _end(self, ending: Ending) -> None:
        view = self.view
        seconds = min(self.clock() - self._start, view.seconds)
        # A bot finishes its picture, so that the person sees what they would have had.
        record = Record(self._word, self._to_draw or view.marks, view.guesses, ending, seconds)
        self.result = self.result or Drawing(view.drawer, view.guesser, record, live=True)
