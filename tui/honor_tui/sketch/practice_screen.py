"""Pictionary on its own: rounds with a bot, in either role, with a running score."""

import secrets
from collections.abc import Callable, Iterable, Sequence
from time import monotonic

from textual import events
from textual.geometry import Region
from textual.widget import Widget

from honor_core.chance import Stream
from honor_core.house_rules import HINTS, SKETCH_RULES, TIMER, Rules, settle
from honor_core.sketch.languages import ENGLISH
from honor_net.status import Presence, SeatInfo
from honor_net.steps import Drawing
from honor_tui.kit.field import Field
from honor_tui.kit.keys import Key, dispatch
from honor_tui.kit.lines import Line
from honor_tui.kit.page import Page, Section
from honor_tui.kit.palette import ACCENT, GOOD, PLAIN, QUIET, STRONG
from honor_tui.kit.surface import Surface
from honor_tui.sketch import score
from honor_tui.sketch.gallery import GalleryScreen
from honor_tui.sketch.panel import RoundPanel
from honor_tui.sketch.practice import BOT, PERSON, PracticeRound
from honor_tui.sketch.practice_menu import PracticeMenu
from honor_tui.sketch.sidebar import padded_box
from honor_tui.sketch.stray_keys import stray_keys_of

_TICK = 0.1
_SCORING = (
    "Practice",
    "A word that is guessed scores 50, and up to 50 more for the time that was left, whether you "
    "drew it or guessed it.",
)


class PracticeScreen(Page):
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
    ) -> None:
        """A role ("draw", "guess" or "both") skips the menu."""
        super().__init__()
        self._player, self._may_save, self._clock = name, may_save, clock
        self._seed = secrets.randbits(64) if seed is None else seed
        self._language = language
        self._at_once = role is not None
        settled = settle(SKETCH_RULES, rules or {})
        self.menu = PracticeMenu(
            role or "both", level, int(settled[TIMER.key]), settled[HINTS.key] == "on", self._next
        )
        self.panel = RoundPanel()
        self.panel.aside = self._paint_score
        self.panel.display = False
        self.round: PracticeRound | None = None
        self.rounds: list[Drawing] = []
        self.points = 0
        self._begun = 0
        self._used: list[str] = []
        self._shown: object = None

    def widgets(self) -> Iterable[Widget]:
        return [self.panel]

    def on_mount(self) -> None:
        self._ticker = self.set_interval(_TICK, self.advance, pause=True)
        if self._at_once:
            self._next()

    @property
    def _seats(self) -> tuple[SeatInfo, ...]:
        level = self.menu.level
        return (
            SeatInfo(PERSON, self._player, "person", 0, None, Presence.HERE, True),
            SeatInfo(BOT, level.title(), level, 1, None, Presence.BOT, False),
        )

    def _next(self) -> None:
        menu = self.menu
        turns = 1 - self.rounds[-1].drawer if self.rounds else BOT
        drawer = {"draw": PERSON, "guess": BOT}.get(menu.role, turns)
        chance = Stream(self._seed, "practice", self._begun)
        self._begun += 1
        self.round = self.panel.actions = PracticeRound(
            drawer,
            menu.level,
            menu.seconds,
            menu.hints,
            self._used,
            chance,
            self._clock,
            self._language,
        )
        self.panel.display = True
        self._ticker.resume()
        self.advance()

    def advance(self) -> None:
        played = self.round
        if played is None:
            return
        played.advance()
        if played.result:
            self._finish(played.result, played.view.seconds)
        elif played.view != self._shown:
            self._shown = played.view
            self.panel.show_round(played.view, self._seats)

    def _finish(self, result: Drawing, seconds: int) -> None:
        self._ticker.pause()
        self.round = None
        self.rounds.append(result)
        gained = score.points(result.record, seconds)
        self.points += gained
        role = self.panel.show_result(result, self._seats)
        role.advice = [(f"+{gained} points. " if gained else "", GOOD), "Enter: next round."]

    def _to_menu(self) -> None:
        self._ticker.pause()
        self.round = None
        self.panel.put_away()
        # The person asked for the menu, so their next keys are meant for it.
        if strays := stray_keys_of(self):
            strays.stop()

    def _open_gallery(self) -> None:
        self.app.push_screen(GalleryScreen(self.rounds, self._seats, may_save=self._may_save))

    def heading(self) -> Line:
        headline = self.panel.headline if self.panel.display else "Practice"
        return ["PICTIONARY   ", (headline, PLAIN)]

    def corner(self) -> Line:
        number = len(self.rounds) + (self.round is not None)
        return [f"Round {number}   ", (f"{self.points} points", STRONG)] if number else ""

    def field(self) -> Field | None:
        return self.panel.field() if self.round else None

    def keys(self) -> Sequence[Key]:
        leave = Key("escape", "menu", self._to_menu, "Change the role, the bot or the time")
        if self.round:
            keys = self.panel.keys()
            return keys if any("escape" in key.all for key in keys) else [*keys, leave]
        gallery = Key("g", "gallery", self._open_gallery, "The pictures so far")
        if not self.panel.display:
            return [*self.menu.keys(), *([gallery] if self.rounds else [])]
        return [
            Key("enter", "next round", self._next),
            gallery,
            leave,
        ]

    def on_key(self, event: events.Key) -> None:
        # The role may have changed while the key was on its way here from the app.
        if (strays := stray_keys_of(self)) and not strays.admits(event):
            event.stop()
            event.prevent_default()

    def press(self, event: events.Key) -> None:
        if not (self.panel.display and self.panel.press(event)):
            dispatch(self.all_keys(), event)
        self.advance()

    def help(self) -> Sequence[Section]:
        return [*self.panel.help(), _SCORING]

    def on_round_panel_changed(self) -> None:
        self.repaint()

    def paint(self, surface: Surface) -> None:
        if not self.panel.display:
            self.menu.paint(surface, self.look)

    def _paint_score(self, surface: Surface, region: Region) -> None:
        box = padded_box(surface, region, f"Score: {self.points}")
        rows = (
            ("You got", score.tally(self.rounds, BOT), PLAIN),
            ("Bot got", score.tally(self.rounds, PERSON), PLAIN),
            ("In a row", str(score.streak(self.rounds)), ACCENT),
        )
        for y, (label, value, ink) in enumerate(rows):
            box.put(0, y, label, QUIET)
            box.right(box.width, y, value, ink)
        latest = reversed(self.rounds)
        for y, played in enumerate(latest, len(rows) + 1):
            mark = ("✓ ", GOOD) if score.is_hit(played.record) else ("✗ ", QUIET)
            box.put(0, y, [mark, played.record.word], QUIET, box.width)
