"""The dailies that have been played, and the streak that they make.

A streak is worked out from the dates and never stored, so no reading of the clock can erase one.
"""

from collections.abc import Iterator
from dataclasses import field, replace
from datetime import date

from honor_core.frozen import frozen
from honor_tui.progress.numbers import Count

MOST_RESULTS = 4000
MOST_BEGUN = 400
_MOST_EXCUSED = 400


@frozen
class DailyResult:
    score: Count
    parts: tuple[Count, ...] = ()
    """The points for each part, in the order played."""
    on_the_day: bool = True
    """False if it was played by its date, which is outside the streak."""


@frozen
class Dailies:
    results: dict[date, DailyResult] = field(default_factory=dict)
    best: Count = 0
    excused: tuple[date, ...] = ()
    """Days that may be missing from a streak: one for each daily played with the clock behind."""
    begun: dict[date, tuple[Count, ...]] = field(default_factory=dict)
    """For each unfinished daily, the points of the parts begun. A part has none until it ends."""

    def parts(self, day: date) -> tuple[int, ...]:
        return self.results[day].parts if day in self.results else self.begun.get(day, ())

    def with_part(self, day: date, index: int, points: int) -> "Dailies":
        """A part begins with 0 points, so that leaving it gives no second try."""
        parts = list(self.parts(day))
        if index > len(parts) or any(parts[index : index + 1]):
            return self
        parts[index : index + 1] = [points]
        if result := self.results.get(day):
            # Another window finished the daily while this part was being played.
            late = replace(result, score=result.score + points, parts=tuple(parts))
            return replace(
                self, results=self.results | {day: late}, best=max(self.best, late.score)
            )
        others = [item for item in self.begun.items() if item[0] != day]
        return replace(self, begun=dict([*others, (day, tuple(parts))][-MOST_BEGUN:]))

    def with_result(self, day: date, result: DailyResult) -> "Dailies":
        """A day's first score stands."""
        first = self.results.get(day, result)
        kept = replace(first, on_the_day=first.on_the_day or result.on_the_day)
        results = self.results | {day: kept}
        if len(results) > MOST_RESULTS:
            del results[min(results, key=lambda old: (results[old].on_the_day, old))]
        excused = self.excused
        latest = max(self._days(), default=day)
        if result.on_the_day and day < latest:
            last = max((latest, *excused)).toordinal()
            following = date.fromordinal(min(last + 1, date.max.toordinal()))
            excused = (*excused, following)[-_MOST_EXCUSED:]
        begun = {other: parts for other, parts in self.begun.items() if other != day}
        return Dailies(results, max(self.best, kept.score), excused, begun)

    def streak(self, today: date) -> int:
        """Days in a row, up to yesterday or later. It is later if the clock has gone back."""
        yesterday = today.toordinal() - 1
        return max((length for last, length in self._runs() if last >= yesterday), default=0)

    @property
    def longest_streak(self) -> int:
        return max((length for _, length in self._runs()), default=0)

    def _days(self) -> set[date]:
        return {day for day, result in self.results.items() if result.on_the_day}

    def _runs(self) -> Iterator[tuple[int, int]]:
        """For each day of each streak, its ordinal and the streak's length by then."""
        played = self._days()
        last = length = 0
        for day in sorted(played.union(self.excused)):
            length = length * (day.toordinal() == last + 1) + (day in played)
            last = day.toordinal()
            yield last, length
