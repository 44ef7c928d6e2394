"""Rounds between one person and a bot, with no table. Time comes from the clock it is given."""

from collections.abc import Callable
from dataclasses import replace

from honor_core.chance import Stream
from honor_core.errors import HonorError
from honor_core.sketch import artist
from honor_core.sketch.answers import answers_for
from honor_core.sketch.bot_round import drawing_seconds
from honor_core.sketch.guesser import Guesser
from honor_core.sketch.languages import ENGLISH
from honor_core.sketch.marks import MAX_POINTS, Mark
from honor_core.sketch.offers import Bots, offer_for_person, word_for_bot
from honor_core.sketch.record import MAX_GUESSES, MAX_WORD, Guess
from honor_core.sketch.round import Round, RoundRules
from honor_core.sketch.vocabulary import known_as, said_in
from honor_core.sketch.word_table import is_listed, name_in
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
        language: str = ENGLISH,
    ) -> None:
        """The words that it offers are added to `used`."""
        self.clock = clock
        self.result: Drawing | None = None
        self._rules = RoundRules(seconds, hints)
        self._salt = chance.below(1 << 64).to_bytes(8)
        self._guesser = Guesser(level, chance)
        self._round = Round("", (), self._salt, self._rules)
        """Replaced when the word is picked."""
        self._to_draw: tuple[Mark, ...] = ()
        self._next_guess = 0.0
        draws = drawer == PERSON
        if draws:
            words = offer_for_person((), used, chance, Bots.ALL)
        else:
            words = (word_for_bot(used, chance, Bots.NONE),)
        used += words
        roles = (drawer, 1 - drawer, 0, draws, not draws, draws)
        offers = tuple(name_in(word, language) for word in words)
        self.view = RoundView(self._salt, *roles, seconds, offers=offers, language=language)
        if not draws:
            self._to_draw = artist.draw(words[0], chance)
            self._begin(words[0])

    def pick_word(self, word: str) -> None:
        self._begin(known_as(word, self.view.language) or word)

    def _begin(self, word: str) -> None:
        language = self.view.language
        languages = () if language == ENGLISH else (language,)
        answers = answers_for(word, languages, built_in=is_listed(word))
        self._round = Round(
            word,
            answers.alternatives,
            self._salt,
            self._rules,
            self.clock(),
            languages=languages,
            translations=answers.translations,
        )
        self.view = replace(
            self.view,
            started=True,
            offers=(),
            word=answers.name_in(language) if self.view.drawing else None,
            deadline=self._round.deadline,
        )
        self.advance()

    def draw(self, mark: Mark) -> None:
        round_ = self._round
        if not (round_.draw([mark]) or round_.ending or round_.picture.done):
            raise HonorError(f"This picture has all the {MAX_POINTS:,} points that one can hold.")
        self._publish()

    def done_drawing(self) -> None:
        self._catch_up()
        self._round.finish_drawing()
        self._next_guess = self.clock() + _LAST_GUESS_PAUSE / 2
        self._publish()

    def resume_drawing(self) -> None:
        self._catch_up()
        self._round.resume_drawing()
        self._publish()

    def accept(self, guess: Guess) -> None:
        raise HonorError("In practice, a bot has to find the word itself.")

    def guess(self, text: str) -> None:
        if not self._round.has_guesses_left(self.view.guesser):
            raise HonorError(f"A round has at most {MAX_GUESSES} guesses.")
        self._catch_up()
        self._round.guess(self.view.guesser, plain(text, MAX_WORD))
        self._publish()

    def give_up(self) -> None:
        self._catch_up()
        self._round.give_up()
        self._publish()

    def they_got_it(self) -> None:
        raise HonorError("A bot types its own guesses.")

    def advance(self) -> None:
        if not self.view.started or self.result:
            return
        self._catch_up()
        if self.view.drawing and not self._round.ending:
            self._bot_guesses()
        self._publish()

    def _catch_up(self) -> None:
        """Bring the round to the present, with the marks that a bot has drawn by now."""
        if not self.view.started:
            return
        round_, marks, now = self._round, self._to_draw, self.clock()
        if marks:
            due = int(len(marks) * (now - round_.began) / drawing_seconds(marks, self.view.seconds))
            round_.draw(marks[len(round_.picture.marks) : due])
            if due >= len(marks):
                round_.finish_drawing()
        round_.advance(now)

    def _bot_guesses(self) -> None:
        round_ = self._round
        pixels, text = round_.picture.canvas.pixels, None
        if not round_.picture.done:
            text = self._guesser.look(pixels, round_.hint, round_.seconds)
        elif round_.now >= self._next_guess:
            self._next_guess = round_.now + _LAST_GUESS_PAUSE
            text = self._guesser.last_guess(pixels, round_.hint)
            if not text:
                round_.give_up()
        if text and (guess := round_.guess(BOT, text)):
            self._guesser.heard(text, guess.verdict)

    def _publish(self) -> None:
        """Copy the round to `view`, and to `result` once it has ended."""
        round_, view = self._round, self.view
        guesses = round_.guesses(view.guesser)
        if view.bot_guesses:
            guesses = tuple(replace(g, text=said_in(g.text, view.language)) for g in guesses)
        self.view = replace(
            view,
            marks=round_.picture.marks,
            done=round_.picture.done,
            guesses=guesses,
            hint=round_.hint_in(view.language),
        )
        if not self.result and (record := round_.record(view.guesser)):
            # A bot finishes its picture, so that the person sees what they would have had.
            word, marks = round_.answers.name_in(view.language), self._to_draw or record.marks
            record = replace(record, word=word, marks=marks, guesses=guesses)
            self.result = Drawing(view.drawer, view.guesser, record, live=True)
