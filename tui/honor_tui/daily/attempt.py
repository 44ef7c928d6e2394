"""One person's go at a date's daily. Each part has one try, in whichever window comes first."""

from datetime import date

from honor_tui.daily.pool import EACH
from honor_tui.progress.dailies import Dailies, DailyResult
from honor_tui.progress.store import ProgressStore

ROUNDS = 2 * EACH
PARTS = ROUNDS + 1
"""The pictures to guess, those to draw, and then the puzzle."""
PART_POINTS = 100
MOST_POINTS = PARTS * PART_POINTS


class Attempt:
    def __init__(self, store: ProgressStore, day: date, today: date) -> None:
        self.store, self.day = store, day
        self.on_the_day = day == today
        """Settled now, so that one who begins before midnight may finish after it."""

    @property
    def dailies(self) -> Dailies:
        return self.store.read().dailies

    @property
    def parts(self) -> tuple[int, ...]:
        """The points of each part that has had its try."""
        return self.dailies.parts(self.day)

    @property
    def result(self) -> DailyResult | None:
        return self.dailies.results.get(self.day)

    def begin_round(self, place: int) -> bool:
        """Spend the round's try. False if it is spent already."""
        if self.result or len(self.parts) != place:
            return False
        self.end_round(place, 0)
        return True

    def end_round(self, place: int, points: int) -> None:
        self.store.change_dailies(lambda old: old.with_part(self.day, place, points))

    def end_puzzle(self, solved: bool) -> None:
        """Looking at the puzzle gives nothing away, so its try is spent only by an answer."""

        def finish(old: Dailies) -> Dailies:
            if self.day in old.results:
                return old
            rounds = (*old.parts(self.day), *[0] * ROUNDS)[:ROUNDS]
            parts = (*rounds, PART_POINTS * solved)
            return old.with_result(self.day, DailyResult(sum(parts), parts, self.on_the_day))

        self.store.change_dailies(finish)

    def line_to_share(self, ascii: bool = False) -> str:
        """It has no word and no move. Empty until the daily is done."""
        if not (result := self.result):
            return ""
        marks = "".join(("-+" if ascii else "✗✓")[points > 0] for points in result.parts)
        line = (
            f"Honor daily {self.day}: {result.score}/{MOST_POINTS}, guess {marks[:EACH]} "
            f"draw {marks[EACH:ROUNDS]} puzzle {marks[ROUNDS:]}"
        )
        if self.on_the_day and result.on_the_day:
            return f"{line}, streak {self.dailies.streak(self.day)}"
        return line
