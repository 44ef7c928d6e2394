"""Leads a learner through a guide's lessons."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from textual.geometry import Region

from honor_core.game import Choice
from honor_tui.kit.board import Offer
from honor_tui.kit.guide import Guide, Lesson, Moment
from honor_tui.kit.lines import wrap
from honor_tui.kit.palette import GREEN, PAPER, QUIET, RAISED, Ink
from honor_tui.kit.surface import Surface


class LessonRunner:
    def __init__(self, guide: Guide) -> None:
        self.guide = guide
        self.lesson: Lesson | None = None
        """The lesson being read."""
        self.finished = False
        self._unread = list(guide.lessons)
        self._read = asyncio.Event()

    def advise(self, moment: Moment) -> Offer[Any] | None:
        """The moment's offer, with the guide's own suggestion if it has one."""
        offer, suggest = moment.offer, self.guide.suggest
        if offer and suggest and isinstance(offer.need, Choice):
            action = suggest(moment)
            if action in offer.need.options:
                return replace(offer, suggestion=action)
        return offer

    async def teach(self, moment: Moment, changed: Callable[[], None]) -> None:
        """Show each lesson that fits the moment, and wait until it is read."""
        for lesson in [lesson for lesson in self._unread if lesson.when(moment)]:
            self.lesson = lesson
            self._read.clear()
            changed()
            await self._read.wait()
            self._unread.remove(lesson)
        until = self.guide.until
        self.finished |= not self._unread and until is not None and until(moment)

    def go_on(self) -> None:
        self.lesson = None
        self._read.set()

    def paint(self, surface: Surface) -> None:
        """The lesson, on three rows."""
        assert self.lesson
        total = len(self.guide.lessons)
        surface.fill(surface.region, " ", Ink(bg=RAISED))
        surface.fill(Region(0, 0, 1, 3), "▌", Ink(GREEN, RAISED))
        surface.put(2, 0, f" {self.lesson.title} ", Ink(GREEN, PAPER, bold=True, reverse=True))
        count = f"Lesson {total - len(self._unread) + 1} of {total}"
        surface.right(surface.width - 1, 0, count, QUIET)
        for y, row in enumerate(wrap(self.lesson.text, surface.width - 3), 1):
            surface.put(2, y, row)
        surface.spot(surface.region, self.go_on)
