"""Pictionary on its own: rounds with a bot, in either role, with a running score."""

import secrets
from collections.abc import Callable, Sequence
from time import monotonic

from honor_core.chance import Stream
from honor_core.house_rules import HINTS, SKETCH_RULES, TIMER, Rules, settle
from honor_core.sketch.languages import ENGLISH
from honor_tui.kit.dialog import Dialog
from honor_tui.kit.keys import Key
from honor_tui.kit.lines import Line
from honor_tui.kit.page import Section
from honor_tui.kit.palette import BAD, PLAIN
from honor_tui.kit.surface import Surface
from honor_tui.progress.store import ProgressStore
from honor_tui.sketch import score
from honor_tui.sketch.bot_rounds import BotRoundsPage
from honor_tui.sketch.gallery import GalleryScreen
from honor_tui.sketch.practice import BOT, PERSON, PracticeRound
from honor_tui.sketch.practice_bests import BestsPage
from honor_tui.sketch.practice_history import Played, bests_of, gallery_of, keep_round
from honor_tui.sketch.practice_menu import PracticeMenu
from honor_tui.sketch.prompt import paint_notice


class PracticeScreen(BotRoundsPage):
    def __init__(
        self,
        name: str,
        *,
        may_save: bool = True,
        level: str = "medium",
        role: str | None = None,
        rules: Rules | None = None,
        seed: int | None = None,
        clock: Callable[[], float] = monotonic,
        language: str = ENGLISH,
        progress: ProgressStore | None = None,
    ) -> None:
        """A role ("draw", "guess" or "both") skips the menu. For set words, see `SeriesScreen`."""
        super().__init__(name, level, progress)
        self._may_save, self._clock = may_save, clock
        self._seed = secrets.randbits(64) if seed is None else seed
        self._language = language
        self._at_once = role is not None
        settled = settle(SKETCH_RULES, rules or {})
        self.menu = PracticeMenu(
            role or "both", level, int(settled[TIMER.key]), settled[HINTS.key] == "on", self._next
        )
        self._begun = 0
        self._used: list[str] = []

    def begin(self) -> None:
        if self._at_once:
            self._next()

    def _next(self) -> None:
        menu = self.menu
        turns = 1 - self.played[-1].drawing.drawer if self.played else BOT
        drawer = {"draw": PERSON, "guess": BOT}.get(menu.role, turns)
        chance = Stream(self._seed, "practice", self._begun)
        self._begun += 1
        self.play(
            PracticeRound(
                drawer,
                menu.level,
                menu.seconds,
                menu.hints,
                self._used,
                chance,
                self._clock,
                self._language,
            )
        )

    def round_ended(self, played: Played) -> list[str]:
        bests = bests_of(played, self.points, score.streak(self.rounds))
        return keep_round(self.progress, played, bests)

    def _open_gallery(self) -> None:
        drawings, damaged = gallery_of(self.progress.read().practice, self.played, self._player)
        notice = f"Pictures left out, as they are damaged in the progress file: {damaged}."
        if drawings:
            last = len(drawings) - 1
            page = GalleryScreen(drawings, self.seats, may_save=self._may_save, place=last)
            if damaged:
                page.panel.notice = [(notice, BAD)]
            self.app.push_screen(page)
        elif damaged:
            self.app.push_screen(Dialog("Gallery", notice))

    def _open_bests(self) -> None:
        self.app.push_screen(BestsPage(self.progress.read().practice, self._language))

    def _history_keys(self) -> list[Key]:
        gallery = Key("g", "gallery", self._open_gallery, "The latest pictures")
        bests = Key("b", "bests", self._open_bests, "Your bests, and the words that were guessed")
        return [gallery, bests] if self.played or self.progress.read().practice.gallery else [bests]

    def result_keys(self) -> list[Key]:
        return [Key("enter", "next round", self._next), *self._history_keys()]

    def leave_key(self) -> Key:
        return Key("escape", "menu", self.stop, "Change the role, the bot or the time")

    def keys(self) -> Sequence[Key]:
        return super().keys() if self.panel.display else [*self.menu.keys(), *self._history_keys()]

    def heading(self) -> Line:
        headline = self.panel.headline if self.panel.display else "Practice"
        return ["PICTIONARY   ", (headline, PLAIN)]

    def help(self) -> Sequence[Section]:
        return [*super().help(), ("Practice", score.RULES)]

    def paint(self, surface: Surface) -> None:
        if not self.panel.display:
            self.menu.paint(surface, self.look, self.progress.read().practice, self._open_bests)
            if problem := self.progress.problem:
                paint_notice(surface, surface.region.shrink((0, 1, 0, 1)), [(problem.line, BAD)])
