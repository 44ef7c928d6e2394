"""A fixed series of rounds with a bot, for another page to run."""

from collections.abc import Callable, Sequence
from time import monotonic

from textual import events
from textual.geometry import Region

from honor_core.chance import Stream
from honor_core.frozen import frozen
from honor_core.house_rules import SKETCH_RULES, Rules, settle
from honor_core.sketch.answers import Answers
from honor_core.sketch.languages import ENGLISH
from honor_core.sketch.marks import Mark
from honor_core.sketch.round import RoundRules
from honor_tui.kit.keys import Key
from honor_tui.kit.lines import Line
from honor_tui.kit.palette import ACCENT, BAD, GOOD, PLAIN, QUIET, STRONG
from honor_tui.kit.surface import Surface
from honor_tui.progress.store import ProgressStore
from honor_tui.sketch.bot_rounds import BotRoundsPage
from honor_tui.sketch.practice import BOT, PERSON, PracticeRound
from honor_tui.sketch.practice_history import Played
from honor_tui.sketch.roles.base import LiveRole
from honor_tui.sketch.sidebar import padded_box

_LEAVING = "Leave now, and lose this round? Esc again if so."


@frozen
class SetRound:
    drawer: int
    """`BOT` or `PERSON`, from `honor_tui.sketch.practice`."""
    word: str
    """By its English name: in `drawable_words()` for the bot, `guessable_words()` for a person."""
    seed: int
    """It decides the bot's picture, the hint's letters and when the bot guesses."""
    answers: Answers | None = None
    """What is right in each language, in place of what the table of words says."""
    marks: tuple[Mark, ...] = ()
    """The bot's picture, in place of one of its own."""


class SeriesScreen(BotRoundsPage):
    """Plays the given rounds in order, as practice does, and then closes itself.

        rounds = [SetRound(BOT, "cat", 11), SetRound(PERSON, "house", 12)]
        app.push_screen(
            SeriesScreen(name, rounds, title="DAILY", on_round=keep, on_end=show_summary,
                         progress=app.progress, language=app.settings.word_language)
        )

    The first round's clock starts as the page opens, and each later one's with Enter.

    `may_begin(place)` is called before anything of a round is shown. If false, the page closes.

    `on_round(place, played)` is called once for each round, the moment that it ends. `place` is its
    index in `rounds`. `played.points` is 0 for a miss and otherwise, with the default level and
    rules, 50 to 100. `played.drawing.record` has `guessed`, `seconds` and the picture.

    `on_end()` is called once the page has closed, after the last round or because the person left.
    Leaving in the middle of a round asks first, and gives that round up. Quitting the program calls
    neither. To go on with a series later, pass each earlier round's points as `earlier`.

    The pictures and the words go into practice's gallery and counts, but set none of its bests.
    """

    def __init__(
        self,
        name: str,
        rounds: Sequence[SetRound],
        *,
        title: str,
        on_round: Callable[[int, Played], object],
        may_begin: Callable[[int], bool] = lambda _: True,
        on_end: Callable[[], object] = lambda: None,
        earlier: Sequence[int] = (),
        progress: ProgressStore | None = None,
        level: str = "medium",
        rules: Rules | None = None,
        language: str = ENGLISH,
        clock: Callable[[], float] = monotonic,
    ) -> None:
        if (first := len(earlier)) >= len(rounds):
            raise ValueError(f"A series of {len(rounds)} has no round at place {first}.")
        super().__init__(name, level, progress)
        self._series, self._title, self._place = tuple(rounds), title, first
        self._report_round, self._report_end = on_round, on_end
        self._may_begin = may_begin
        self._rules = RoundRules.of(settle(SKETCH_RULES, rules or {}))
        self._language, self._clock = language, clock
        self._earlier, self.points = tuple(earlier), sum(earlier)

    def begin(self) -> None:
        if not self._may_begin(self._place):
            self.call_later(self._close)
            return
        planned = self._series[self._place]
        self.play(
            PracticeRound(
                planned.drawer,
                self._level,
                int(self._rules.seconds),
                self._rules.hints,
                [],
                Stream(planned.seed, "series"),
                self._clock,
                self._language,
                word=planned.word,
                answers=planned.answers,
                marks=planned.marks,
            )
        )

    def round_ended(self, played: Played) -> list[str]:
        self._report_round(self._place, played)
        return super().round_ended(played)

    def result_keys(self) -> list[Key]:
        if self._place + 1 < len(self._series):
            return [Key("enter", "next round", self._next)]
        return [Key("enter", "go on", self._close)]

    def leave_key(self) -> Key:
        return Key("escape", "leave", self._leave, "Leave. In a round it asks first")

    def press(self, event: events.Key) -> None:
        # The panel would clear the question before this page saw the answer.
        if event.key == "escape" and self.panel.remark == [(_LEAVING, ACCENT)]:
            self._give_up()
        else:
            super().press(event)

    def _next(self) -> None:
        self._place += 1
        self.begin()

    def _leave(self) -> None:
        if self.round and isinstance(self.panel.role, LiveRole):
            self.panel.role.confirm(_LEAVING, self._give_up)
            self.panel.repaint()
        else:
            self._close()

    def _give_up(self) -> None:
        if self.round:
            self.round.give_up()
            self.advance()
        self._close()

    def _close(self) -> None:
        self.stop()
        self.back()
        self._report_end()

    def paint_score(self, surface: Surface, region: Region) -> None:
        """A mark for each round, in a row for each role."""
        box = padded_box(surface, region, f"Score: {self.points}")
        points = (*self._earlier, *(played.points for played in self.played))
        marks = [(" ✓", GOOD) if each else (" ✗", BAD) for each in points]
        marks += [(" ·", QUIET)] * (len(self._series) - len(marks))
        for y, (label, drawer) in enumerate((("You guess", BOT), ("You draw", PERSON))):
            box.put(0, y, label, QUIET)
            pairs = zip(marks, self._series, strict=True)
            box.right(box.width, y, [mark for mark, planned in pairs if planned.drawer == drawer])

    def heading(self) -> Line:
        return [f"{self._title}   ", (self.panel.headline, PLAIN)]

    def corner(self) -> Line:
        place = f"Round {self._place + 1} of {len(self._series)}   "
        return [place, (f"{self.points} points", STRONG)]
