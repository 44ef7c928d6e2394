"""A finished round: its picture drawn again at speed, then the word and how it went."""

from collections.abc import Callable, Sequence

from textual import events

from honor_core.sketch.hints import hint
from honor_core.sketch.record import Guess, Record
from honor_net.status import GotAlong
from honor_tui.kit.keys import Key
from honor_tui.kit.lines import Line, Span, width_of
from honor_tui.kit.palette import ACCENT, FRAME, GOLD, GREEN, PAPER, QUIET, RED, Ink
from honor_tui.kit.surface import Surface
from honor_tui.sketch import banner
from honor_tui.sketch.canvas import Canvas
from honor_tui.sketch.countdown_painter import paint_bar
from honor_tui.sketch.roles.base import Role, RolePanel, RoundPlayers
from honor_tui.sketch.wording import is_you, outcome, pairing


class ResultRole(Role):
    def __init__(
        self, panel: RolePanel, players: RoundPlayers, record: Record, typing: bool = False
    ) -> None:
        """`typing` is ignored: the app drops the rest of a guess that was cut short."""
        super().__init__(panel, players)
        self.record = record
        self.progress = 1.0
        self.advice: Sequence[str | Span] = ()
        """What the prompt says after the word."""
        self._go_on: Callable[[], None] | None = None
        self._any_key = False
        self.along: Sequence[GotAlong] = ()
        """Who got it while guessing along. The record does not say."""

    def got_along(self) -> Sequence[GotAlong]:
        return self.along

    @property
    def _won(self) -> bool:
        return self.record.won

    def outcome(self) -> str:
        guesser = self.players.guesser
        return outcome(self.record, "You" if is_you(guesser, self.players.seats) else guesser.name)

    def hold(self, go_on: Callable[[], None], *, any_key: bool) -> None:
        """The game is waiting. Enter, or any key, calls `go_on` to continue it."""
        self._go_on, self._any_key = go_on, any_key
        self.advice = [("Any key goes on." if any_key else "Enter: go on.", QUIET)]

    def go_on(self) -> None:
        if self._go_on:
            self._go_on()

    def keys(self) -> list[Key]:
        if not self._go_on:
            return []
        if self._any_key:
            return [Key("enter", "skip", self.go_on, cap="Any key")]
        return [Key("enter", "go on", self.go_on)]

    def intercept(self, event: events.Key) -> bool:
        if self._any_key or not self._over:
            self.panel.motion.skip()
            return True
        return False

    def seek(self, progress: float) -> None:
        self.progress = progress
        self.panel.update_widgets()

    @property
    def _marks_drawn(self) -> int:
        return round(self.progress * len(self.record.marks))

    def update_canvas(self, canvas: Canvas) -> None:
        canvas.marks = self.record.marks[: self._marks_drawn]
        canvas.read_only, canvas.caption = True, ""

    @property
    def _over(self) -> bool:
        return self.progress >= 1

    def headline(self) -> str:
        return pairing(
            self.players.drawer, self.players.guesser, self.players.seats, past=self._over
        )

    def paint_banner(self, surface: Surface) -> None:
        if self._over:
            banner.paint_word(surface, "It was", self.record.word, self.panel.look)
        else:
            banner.paint_hint(surface, hint(self.record.word, 0, b""))

    def border(self) -> Ink:
        return Ink(GREEN if self._won else RED) if self._over else FRAME

    def guesses(self) -> Sequence[Guess]:
        drawn = self._marks_drawn
        return [guess for guess in self.record.guesses if self._over or guess.marks < drawn]

    def no_guesses(self) -> str:
        return "None were typed." if self._over else "None yet."

    def prompt(self) -> Line:
        if not self._over:
            return [f"{self.headline()}. ", ("Any key skips.", QUIET)]
        return ["The word was ", (self.record.word, ACCENT), ". ", *self.advice]

    def paint_timer(self, surface: Surface, thin: bool) -> None:
        if not self._over:
            paint_bar(surface, surface.width, 1 - self.progress, Ink(GOLD), thin)
            return
        mark = "" if self.panel.look.ascii else "✓ " if self._won else "✗ "
        text = mark + self.outcome()
        ink = Ink(GREEN if self._won else RED, PAPER, bold=True, reverse=True)
        surface.fill(surface.region, " ", ink)
        surface.put(max(0, (surface.width - width_of(text)) // 2), 0, text, ink, surface.width)
