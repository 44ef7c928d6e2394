"""The daily's page: it shows the score card, and opens each part that has not had its try."""

from collections.abc import Sequence
from datetime import date

from textual.geometry import Region

from honor_core.sticky_pit.actions import Action
from honor_core.sticky_pit.puzzles.puzzle import Puzzle
from honor_core.sticky_pit.puzzles.reasons import spoken
from honor_tui.daily import card
from honor_tui.daily.attempt import MOST_POINTS, PART_POINTS, PARTS, ROUNDS, Attempt
from honor_tui.daily.pool import EACH, daily_for
from honor_tui.kit.keys import Key
from honor_tui.kit.landscape import paint_landscape, panel
from honor_tui.kit.lettering import lettering_height, paint_lettering
from honor_tui.kit.lines import Line, width_of, wrap
from honor_tui.kit.page import Section
from honor_tui.kit.palette import ACCENT, BAD, GOLD, GOOD, PLAIN, QUIET, RED, STRONG
from honor_tui.kit.surface import Surface
from honor_tui.puzzles.page import PuzzlePage
from honor_tui.shell import AppPage
from honor_tui.sketch.practice import BOT, PERSON
from honor_tui.sketch.series_screen import SeriesScreen, SetRound

_ABOUT = (
    "The daily",
    "Everyone gets the same on a date: three pictures to guess, three to draw for the bot, and a "
    f"Sticky Pit puzzle. A picture scores 50 to 100, by speed, and the puzzle {PART_POINTS}. Each "
    "has one try. You may leave between them and come back, but a round that you leave scores "
    "nothing. Finish it on the day, whatever your score, and your streak grows.",
)
_COPIED = "Copied, if your terminal can. If not, select it with Shift."
_OTHER_ROWS = 11
"""All but the title and the parts."""


class DailyPage(AppPage):
    def __init__(self, player: str, day: date | None = None) -> None:
        """With no `day`, it is today's."""
        super().__init__()
        self._player, self._today = player, date.today()
        self.daily = daily_for(day or self._today)
        self.attempt = Attempt(self.honor.progress, self.daily.day, self._today)
        self._copied = False

    def on_screen_resume(self) -> None:
        self._keep_line()

    def _keep_line(self) -> None:
        if line := self.attempt.line_to_share(self.look.ascii):
            self.honor.daily_line = line

    def _go_on(self) -> None:
        attempt, daily = self.attempt, self.daily
        parts = attempt.parts
        if attempt.result:
            self.app.copy_to_clipboard(attempt.line_to_share(self.look.ascii))
            self._copied = True
        elif len(parts) >= ROUNDS:
            self.app.push_screen(DailyPuzzlePage(daily.puzzle, self._player, self))
        else:
            rounds = [
                SetRound(
                    BOT if subject.marks else PERSON,
                    subject.answers.word,
                    PARTS * daily.day.toordinal() + place,
                    subject.answers,
                    subject.marks,
                )
                for place, subject in enumerate((*daily.to_guess, *daily.to_draw))
            ]
            series = SeriesScreen(
                self._player,
                rounds,
                title="DAILY",
                may_begin=attempt.begin_round,
                on_round=lambda place, played: attempt.end_round(place, played.points),
                earlier=parts,
                progress=attempt.store,
                language=self.honor.settings.word_language,
            )
            self.app.push_screen(series)

    def finish(self, solved: bool) -> None:
        self.attempt.end_puzzle(solved)
        self._keep_line()

    def keys(self) -> Sequence[Key]:
        if self.attempt.result:
            return [Key("enter c", "copy the line", self._go_on, cap="Enter")]
        return [Key("enter", "go on" if self.attempt.parts else "start", self._go_on)]

    def help(self) -> Sequence[Section]:
        return [_ABOUT]

    def heading(self) -> Line:
        return ["DAILY   ", (card.spelled(self.daily.day), PLAIN)]

    def corner(self) -> Line:
        return "" if self.attempt.on_the_day else "an earlier daily, outside the streak"

    def paint(self, surface: Surface) -> None:
        attempt, look = self.attempt, self.look
        result, parts, dailies = attempt.result, attempt.parts, attempt.dailies
        paint_landscape(surface, look)
        scale, boxes = max(1, min(3, (surface.height - 10) // 10)), card.part_rows(surface)
        y = max(0, surface.height - lettering_height(scale) - boxes - _OTHER_ROWS) // 3
        paint_lettering(
            surface, y, str(result.score) if result else "DAILY", scale, look, GOLD, RED
        )
        y += lettering_height(scale)
        _centre(surface, y, self._summary())
        card.paint_parts(surface, y + 2, parts, self._answers() if result else (), look)
        y += boxes + 3
        surface.centre(y, card.week(dailies, self._today))
        surface.centre(y + 1, card.records(dailies, self._today))
        y += 3
        if result:
            line = attempt.line_to_share(look.ascii)
            box = Region((surface.width - width_of(line) - 4) // 2, y, width_of(line) + 4, 3)
            panel(surface, box, "To share").centre(0, line, STRONG)
            surface.spot(box, self._go_on)
            y += 2
        for down, row in enumerate(self._advice(surface.width - 2), y + 1):
            _centre(surface, down, row)

    def _answers(self) -> list[str]:
        daily, language = self.daily, self.honor.settings.word_language
        words = [each.answers.name_in(language) for each in (*daily.to_guess, *daily.to_draw)]
        return [*words, spoken(daily.puzzle.best)]

    def _summary(self) -> Line:
        result, parts = self.attempt.result, self.attempt.parts
        if result:
            results = self.attempt.dailies.results
            others = [each for day, each in results.items() if day != self.daily.day]
            is_best = bool(others) and result.score > max(each.score for each in others)
            return [(f"points out of {MOST_POINTS}.", QUIET), (" Your best yet!" * is_best, GOOD)]
        if parts:
            return [(f"{sum(parts)} points", STRONG), (" so far.", QUIET)]
        return [("Three pictures to guess, three to draw, and a puzzle. One try at each.", QUIET)]

    def _advice(self, width: int) -> Sequence[Line]:
        attempt = self.attempt
        trouble = []
        if problem := attempt.store.problem:
            # Under the line to share, there is one row for it.
            trouble = wrap(
                attempt.store.brief_problem if attempt.result else problem.line, width, BAD
            )
        if attempt.result:
            again = " There is a new daily tomorrow." * attempt.on_the_day
            copy: Line = [("Enter", ACCENT), f" copies it.{again}"]
            return [[(_COPIED, GOOD)] if self._copied else copy, *trouble]
        place = len(attempt.parts)
        if place >= ROUNDS:
            return [[("Enter", ACCENT), ": the puzzle. It has no clock."], *trouble]
        deed = "guess what the bot draws" if place < EACH else "draw for the bot"
        return [[("Enter", ACCENT), f": {deed}. The clock starts at once."], *trouble]


def _centre(surface: Surface, y: int, line: Line) -> None:
    """With a space on each side, to keep the stars off it."""
    surface.centre(y, [" ", *([line] if isinstance(line, str) else line), " "])


class DailyPuzzlePage(PuzzlePage):
    def __init__(self, puzzle: Puzzle, player: str, daily: DailyPage) -> None:
        super().__init__(puzzle, player)
        self._daily = daily

    def answered(self, action: Action) -> None:
        self._daily.finish(action == self.puzzle.best)

    def onward(self) -> Key:
        return Key("enter space", "your score", self.back, cap="Enter")

    def heading(self) -> Line:
        return ["DAILY   ", (f"The puzzle, for {PART_POINTS} points", PLAIN)]

    def corner(self) -> Line:
        return [(f"{sum(self._daily.attempt.parts)} points", STRONG)]
