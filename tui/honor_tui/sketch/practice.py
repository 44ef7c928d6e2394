"""Rounds between one person and a bot, with no table. Time comes from the clock it is given."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from honor_core.chance import Stream
from honor_core.errors import HonorError
from honor_core.sketch import artist
from honor_core.sketch.answers import Answers, answers_for
from honor_core.sketch.bot_round import drawing_seconds
from honor_core.sketch.guessable import guessable_words
from honor_core.sketch.guesser import Guesser
from honor_core.sketch.languages import ENGLISH
from honor_core.sketch.marks import Mark
from honor_core.sketch.offers import Bots, offer_for_person, word_for_bot
from honor_core.sketch.pictures import drawable_words
from honor_core.sketch.record import MAX_GUESSES, MAX_WORD, Guess
from honor_core.sketch.round import Round, RoundRules
from honor_core.sketch.thoughts import Thoughts
from honor_core.sketch.vocabulary import known_as, said_in
from honor_core.sketch.word_table import is_listed, level_of, name_in
from honor_core.text import plain
from honor_net.status import RoundView
from honor_net.steps import Drawing
from honor_tui.sketch import score
from honor_tui.sketch.wording import PICTURE_FULL

PERSON, BOT = 0, 1
_LAST_GUESS_PAUSE = 1.2
_WORD_LEVELS = {"easy": ("easy",), "hard": ("medium", "hard")}


def _words_for(level: str, words: Iterable[str]) -> list[str]:
    """Those that suit the level. It is empty for the level that takes any word."""
    return sorted(word for word in words if level_of(word) in _WORD_LEVELS.get(level, ()))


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
        word: str | None = None,
        answers: Answers | None = None,
        marks: tuple[Mark, ...] = (),
    ) -> None:
        """The words that it offers are added to `used`. Given a `word`, it begins with that.

        `answers` and `marks` stand in for that word's entry in the table and the bot's picture.
        """
        self.clock, self.level = clock, level
        self.thought = ""
        """What the bot is saying about the person's picture."""
        self._thoughts = Thoughts()
        self.result: Drawing | None = None
        self._rules = RoundRules(seconds, hints)
        self._salt = chance.below(1 << 64).to_bytes(8)
        self._guesser = Guesser(level, chance)
        self._round = Round("", (), self._salt, self._rules)
        """Replaced when the word is picked."""
        self._to_draw: tuple[Mark, ...] = ()
        self._next_guess = 0.0
        draws = drawer == PERSON
        if word:
            words: tuple[str, ...] = (word,)
        elif draws:
            words = offer_for_person(_words_for(level, guessable_words()), used, chance, Bots.ALL)
        else:
            words = (
                word_for_bot(used, chance, Bots.NONE, own=_words_for(level, drawable_words())),
            )
        used += words
        roles = (drawer, 1 - drawer, 0, draws, not draws, draws)
        offers = tuple(name_in(each, language) for each in words)
        self.view = RoundView(self._salt, *roles, seconds, offers=offers, language=language)
        if not draws:
            self._to_draw = marks or artist.draw(words[0], chance)
        if word or not draws:
            self._begin(words[0], answers)

    @property
    def word(self) -> str:
        """By its English name."""
        return self._round.word

    @property
    def points(self) -> int:
        if not self.result:
            return 0
        eased = self.level == "hard" and level_of(self.word) == "easy"
        percent = score.percent(
            "medium" if eased else self.level, self.view.seconds, self._rules.hints
        )
        return score.points_at(self.result.record, percent)

    def pick_word(self, word: str) -> None:
        self._begin(known_as(word, self.view.language) or word)

    def _begin(self, word: str, answers: Answers | None = None) -> None:
        language = self.view.language
        languages = () if language == ENGLISH else (language,)
        answers = answers or answers_for(word, languages, built_in=is_listed(word))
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
            raise HonorError(PICTURE_FULL)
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
            self.thought = self._bot_thinks()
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
        if text and (guess := round_.guess(BOT, text, [said_in(text, self.view.language)])):
            self._guesser.heard(text, guess.verdict)

    def _bot_thinks(self) -> str:
        round_ = self._round
        guessed = [known_as(guess.text) or guess.text for guess in round_.guesses(BOT)]
        word = self._thoughts.think(round_.picture.canvas.pixels, guessed, round_.seconds)
        if not word:
            return "Hmm... I can't tell." if self._thoughts.puzzled else ""
        name = name_in(word, self.view.language)
        # To say the answer and not score would look like a fault.
        if round_.answers.is_right(word) or round_.answers.is_right(name):
            return "Wait... I think I know!"
        return f"I see... {name}?"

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
