"""What practice and a set series share: a page that plays one round after another with a bot."""

import secrets
from collections.abc import Iterable, Sequence
from dataclasses import replace

from textual import events
from textual.geometry import Region
from textual.widget import Widget

from honor_net.opponents import with_one_bot
from honor_net.status import Presence, SeatInfo
from honor_net.steps import Drawing
from honor_tui.kit.field import Field
from honor_tui.kit.journal import badge
from honor_tui.kit.keys import Key, dispatch
from honor_tui.kit.lines import Line, width_of
from honor_tui.kit.page import Page, Section
from honor_tui.kit.palette import ACCENT, BAD, GOOD, PLAIN, QUIET, STRONG
from honor_tui.kit.surface import Surface
from honor_tui.progress.store import ProgressStore
from honor_tui.sketch import score
from honor_tui.sketch.panel import RoundPanel
from honor_tui.sketch.practice import BOT, PERSON, PracticeRound
from honor_tui.sketch.practice_history import Played, keep_round
from honor_tui.sketch.roles.finishing import Finishing
from honor_tui.sketch.sidebar import padded_box
from honor_tui.sketch.stray_keys import stray_keys_of

_TICK = 0.1
_WITH_A_BOT = (
    "Drawing for a bot",
    "Above the paper the bot says what it sees, which costs it no guess. Once it has got the word, "
    "Space lets you finish the picture, with no clock.",
)


class BotRoundsPage(Page):
    """Call `play` for each round. Override `round_ended`, `result_keys` and `leave_key`."""

    def __init__(self, name: str, level: str, progress: ProgressStore | None) -> None:
        super().__init__()
        self._player, self._level = name, level
        self.progress = progress or ProgressStore()
        self.panel = RoundPanel()
        self.panel.aside = self.paint_score
        self.panel.blank_outcome = "loses the round"
        self.panel.display = False
        self.round: PracticeRound | None = None
        self.played: list[Played] = []
        self.points = 0
        self._news: list[str] = []
        self._shown: object = None
        self._told_of = ""

    @property
    def rounds(self) -> list[Drawing]:
        return [played.drawing for played in self.played]

    @property
    def seats(self) -> tuple[SeatInfo, ...]:
        names = with_one_bot(self._player, self._level)
        return (
            SeatInfo(PERSON, self._player, "person", 0, None, Presence.HERE, True),
            SeatInfo(BOT, names[BOT], self._level, 1, None, Presence.BOT, False),
        )

    def round_ended(self, played: Played) -> list[str]:
        """Keep the round, which is already in `played` and `points`. Returns any news."""
        return keep_round(self.progress, played)

    def result_keys(self) -> list[Key]:
        """The keys under a finished round. The first is Enter's."""
        raise NotImplementedError

    def leave_key(self) -> Key:
        raise NotImplementedError

    def widgets(self) -> Iterable[Widget]:
        return [self.panel]

    def on_mount(self) -> None:
        self._ticker = self.set_interval(_TICK, self.advance, pause=True)
        self.begin()

    def begin(self) -> None:
        """Called once, when the page is ready for `play`."""

    def on_unmount(self) -> None:
        self._keep_picture()
        self.progress.save()

    def play(self, round_: PracticeRound) -> None:
        self.round = self.panel.actions = round_
        self._level, self._shown = round_.level, None
        self.panel.display = True
        self._ticker.resume()
        self.advance()

    def stop(self) -> None:
        """Put the panel away, and drop any round in progress."""
        self._ticker.pause()
        self.round = None
        self.panel.put_away()
        # The person asked for this, so their next keys are meant for what follows.
        if strays := stray_keys_of(self):
            strays.stop()

    def advance(self) -> None:
        round_ = self.round
        if round_ is None:
            return
        round_.advance()
        if round_.result:
            self._finish(round_, round_.result)
        elif (round_.view, round_.thought) != self._shown:
            self._shown = round_.view, round_.thought
            # Without pixels, the cursor's arrow shares the row, and the name would be in its way.
            who = [badge(self.seats[BOT]), (": ", STRONG)] if self.look.pixels else []
            said = [*who, (round_.thought, STRONG)]
            self.panel.frame_title = said if round_.thought else ""
            self.panel.show_round(round_.view, self.seats)

    def _finish(self, round_: PracticeRound, result: Drawing) -> None:
        self._ticker.pause()
        self.round = None
        played = Played(secrets.token_hex(8), round_.word, round_.level, result, round_.points)
        self.played.append(played)
        self.points += played.points
        self._news = self.round_ended(played)
        self._show_result()

    def _show_result(self) -> None:
        played, news = self.played[-1], list(self._news)
        while len(news) > 1 and width_of(" ".join(news)) > self.panel.places.frame.width - 4:
            news.pop()
        self.panel.frame_title = [(" ".join(news), ACCENT)] if news else ""
        role = self.panel.show_result(played.drawing, self.seats)
        role.advice = [
            (f"+{played.points} points. " if played.points else "", GOOD),
            f"Enter: {self.result_keys()[0].label}.",
            " Space: draw on." * self._may_draw_on,
        ]
        problem = self.progress.problem
        if problem and problem.line != self._told_of:
            self.panel.notice = [(problem.line, BAD)]
        self._told_of = problem.line if problem else ""

    @property
    def _may_draw_on(self) -> bool:
        return self.played[-1].own and self.played[-1].drawing.record.guessed

    def _draw_on(self) -> None:
        self.panel.frame_title = [("No clock. Enter: done.", PLAIN)]
        self.panel.show_finishing(self.played[-1].drawing, self.seats, self._stop_drawing)

    def _stop_drawing(self) -> None:
        self._keep_picture()
        self._show_result()

    def _keep_picture(self) -> None:
        if isinstance(role := self.panel.role, Finishing):
            last = self.played[-1]
            self.played[-1] = replace(last, drawing=replace(last.drawing, record=role.record))
            keep_round(self.progress, self.played[-1])

    def field(self) -> Field | None:
        return self.panel.field() if self.round else None

    def keys(self) -> Sequence[Key]:
        if self.round:
            leave = self.leave_key()
        elif isinstance(self.panel.role, Finishing):
            leave = Key("escape", "back", self._stop_drawing, "The same as Enter")
        else:
            first, *others = self.result_keys()
            draw_on = Key("space", "draw on", self._draw_on, "Finish the picture, with no clock")
            return [first, *[draw_on] * self._may_draw_on, *others, self.leave_key()]
        keys = self.panel.keys()
        return keys if any("escape" in key.all for key in keys) else [*keys, leave]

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
        return [*self.panel.help(), _WITH_A_BOT]

    def on_round_panel_changed(self) -> None:
        self.repaint()

    def corner(self) -> Line:
        number = len(self.played) + (self.round is not None)
        return [f"Round {number}   ", (f"{self.points} points", STRONG)] if number else ""

    def paint_score(self, surface: Surface, region: Region) -> None:
        box, rounds = padded_box(surface, region, f"Score: {self.points}"), self.rounds
        rows = (
            ("You got", score.tally(rounds, BOT), PLAIN),
            ("Bot got", score.tally(rounds, PERSON), PLAIN),
            ("In a row", str(score.streak(rounds)), ACCENT),
        )
        for y, (label, value, ink) in enumerate(rows):
            box.put(0, y, label, QUIET)
            box.right(box.width, y, value, ink)
        for y, played in enumerate(reversed(rounds), len(rows) + 1):
            mark = ("✓ ", GOOD) if score.is_hit(played.record) else ("✗ ", QUIET)
            box.put(0, y, [mark, played.record.word], QUIET, box.width)
