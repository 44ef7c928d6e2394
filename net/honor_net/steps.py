"""A game as screens and replays read it: a list of steps."""

from collections.abc import Mapping, Sequence
from dataclasses import field, replace
from typing import Any

from honor_core.frozen import frozen
from honor_core.game import AnyGame, Event, GroupResult, Need, Over, Seat, Skip, Transition
from honor_core.sketch.languages import ENGLISH
from honor_core.sketch.record import Record, RoundEvent, Verdict
from honor_net.news import Change, EndedEarly

__all__ = ["Drawing", "Step", "drawings_in"]


@frozen
class Drawing:
    """A finished round of Pictionary."""

    drawer: Seat
    guesser: Seat
    """Of several, the first to get it or, if nobody did, the lowest seat."""
    record: Record
    live: bool
    """False if bots played it out at once, so that nobody has watched it yet."""
    names: tuple[str, ...] = field(default=(), compare=False)
    """The seats' names at the time. A seat may have changed hands since."""
    result: GroupResult | None = None
    """Only for a round with several guessers, whose record has just the guesses that scored."""
    points: tuple[int, ...] = ()
    """What each seat gained in such a round."""
    translations: Mapping[str, str] = field(default_factory=dict, compare=False)
    """The word in each other language, as the drawer logged it. Empty at an English table."""
    built_in: bool = field(default=False, compare=False)
    """The word was offered from the built-in list."""
    bots: frozenset[Seat] = field(default=frozenset(), compare=False)
    """The seats that no person played."""

    def in_language(self, language: str, *, watching: bool = False) -> "Drawing":
        """With the word and the bots' guesses in that language, if the table had languages.

        For someone who is `watching` an English table, a built-in word is looked up.
        """
        if language == ENGLISH or not (self.translations or (watching and self.built_in)):
            return self
        from honor_core.sketch.vocabulary import said_in
        from honor_core.sketch.word_table import name_in

        record = self.record
        word = self.translations.get(language) or name_in(record.word, language)
        guesses = tuple(
            replace(
                guess,
                text=word if guess.verdict is Verdict.RIGHT else said_in(guess.text, language),
            )
            if (self.guesser if guess.seat is None else guess.seat) in self.bots
            else guess
            for guess in record.guesses
        )
        return replace(self, record=replace(record, word=word, guesses=guesses))


@frozen
class Step:
    """The start of the game, an answer to a need, or news such as a player going away."""

    game: AnyGame
    names: tuple[str, ...]
    state: Any
    """The game's whole state after the step. Screens use `view`."""
    transition: Transition[Any] | None = None
    news: tuple[str, ...] = ()
    """`changes`, as sentences."""
    drawing: Drawing | None = None
    changes: tuple[Change, ...] = ()
    """What happened to the table, as opposed to the game."""
    bots: frozenset[Seat] = field(default=frozenset(), compare=False)
    """The seats that built-in bots have under their own names."""

    @property
    def need(self) -> Need:
        """What the game needs after this step."""
        return self.game.need(self.state)

    @property
    def early_end(self) -> EndedEarly | None:
        """Who ended the game here, if anyone did. Then `need` will never be answered."""
        return next((change for change in self.changes if isinstance(change, EndedEarly)), None)

    @property
    def ended_early(self) -> bool:
        return self.early_end is not None

    @property
    def over(self) -> bool:
        return self.ended_early or isinstance(self.need, Over)

    @property
    def skipped(self) -> Skip | None:
        """Why the drawer's turn that ended here counted for nothing."""
        answer = self.transition.answer if self.transition else None
        return answer.skipped if isinstance(answer, GroupResult) else None

    @property
    def scores(self) -> tuple[int, ...]:
        """Each seat's points after this step. Empty in a game without points."""
        return self.game.scores(self.state)

    @property
    def turn(self) -> int:
        return self.game.turn(self.state)

    def in_language(self, language: str, *, watching: bool = False) -> "Step":
        """See `Drawing.in_language`. The events and the lines follow; `transition` does not."""
        drawing = self.drawing and self.drawing.in_language(language, watching=watching)
        return self if drawing is self.drawing else replace(self, drawing=drawing)

    def view(self, seat: Seat | None) -> Any:
        return self.game.view(self.state, seat)

    def events(self, seat: Seat | None) -> tuple[Event, ...]:
        events = self.transition.events if self.transition else ()
        if self.drawing and self.drawing.record.bare:
            events = tuple(
                replace(e, bare=True) if isinstance(e, RoundEvent) else e for e in events
            )
        if self.drawing and (word := self.drawing.record.word):
            events = tuple(_with_word(event, word) for event in events)
        return tuple(self.game.mask(event, seat) for event in events)

    def lines(self, seat: Seat | None) -> tuple[str, ...]:
        """The step in plain words."""
        described = (self.game.describe(event, self.names) for event in self.events(seat))
        return self.news + tuple(line for line in described if line)


def _with_word(event: Any, word: str) -> Any:
    return replace(event, word=word) if getattr(event, "word", "") not in ("", word) else event


def drawings_in(steps: Sequence[Step]) -> list[Drawing]:
    return [step.drawing for step in steps if step.drawing]
