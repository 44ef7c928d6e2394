"""A role is what the user is doing in a round. Each has its own keys and prompts."""

from collections.abc import Callable, Sequence
from math import ceil
from typing import Protocol

from textual import events
from textual.geometry import Region

from honor_core._moved import OldAttribute
from honor_core.frozen import frozen
from honor_core.sketch.record import Guess
from honor_core.sketch.round import PICK_SECONDS, SECONDS_AFTER_FIRST
from honor_net.status import GotAlong, RoundView, SeatInfo
from honor_tui.kit.field import Field
from honor_tui.kit.keys import Key
from honor_tui.kit.lines import Line
from honor_tui.kit.look import Look
from honor_tui.kit.motion import Motion
from honor_tui.kit.palette import ACCENT, BAD, FRAME, QUIET, Ink
from honor_tui.kit.surface import Surface
from honor_tui.sketch import banner
from honor_tui.sketch.accepting import Accepting
from honor_tui.sketch.actions import RoundActions
from honor_tui.sketch.canvas import Canvas
from honor_tui.sketch.countdown import Countdown
from honor_tui.sketch.countdown_painter import WARNING
from honor_tui.sketch.group_wording import who_draws
from honor_tui.sketch.layout import Layout
from honor_tui.sketch.line import TypingLine
from honor_tui.sketch.ranking import Ranking
from honor_tui.sketch.sidebar import PLAYERS_HEIGHT, paint_players
from honor_tui.sketch.wording import pairing

_PICK_WARNING = 5


class RolePanel(Protocol):
    """What a role needs from the panel that shows it. `RoundPanel` documents each part."""

    canvas: Canvas
    motion: Motion
    own_words: int
    remark: Line
    last_remark: Line
    chat: Callable[[str], None] | None
    ranking: Ranking | None
    side_points: bool
    blank_outcome: str

    def rows_for_chat(self, width: int) -> int: ...
    @property
    def line(self) -> TypingLine: ...
    @property
    def actions(self) -> RoundActions: ...
    @property
    def look(self) -> Look: ...
    def attempt(self, action: Callable[[], object]) -> bool: ...
    def update_widgets(self) -> None: ...


@frozen
class RoundPlayers:
    """Who plays a round."""

    seats: Sequence[SeatInfo]
    drawer: SeatInfo
    guesser: SeatInfo


class Role:
    """The panel paints the frame, the guesses and the chat, and asks the role for the rest."""

    shows_canvas = True
    accepting: Accepting | None = None
    sheet = OldAttribute("panel.canvas.picture")
    outlook = OldAttribute("cache_key")

    def __init__(self, panel: RolePanel, players: RoundPlayers) -> None:
        self.panel = panel
        self.players = players

    @property
    def ranking(self) -> Ranking | None:
        """Only where everyone guesses. It and the feed replace the other boxes at the side."""
        return None

    @property
    def can_give_up(self) -> bool:
        return False

    def got_along(self) -> Sequence[GotAlong]:
        return ()

    def headline(self) -> str:
        return pairing(self.players.drawer, self.players.guesser, self.players.seats)

    def keys(self) -> list[Key]:
        return []

    def field(self) -> Field | None:
        return None

    def intercept(self, event: events.Key) -> bool:
        """Take a key before the field and the table of keys see it."""
        return False

    def paint_banner(self, surface: Surface) -> None:
        """Above the paper: the word, or its blanks."""

    def border(self) -> Ink:
        return FRAME

    def guesses(self) -> Sequence[Guess]:
        return ()

    def no_guesses(self) -> str:
        return "None yet."

    def prompt(self) -> Line:
        return ""

    def cache_key(self) -> object:
        """The panel reuses what it painted until this value changes. None turns that off."""
        return None

    def update_canvas(self, canvas: Canvas) -> None:
        """Give the canvas its marks, and say whether it can be drawn on."""

    def paint_paper(self, surface: Surface, layout: Layout) -> None:
        """Inside the frame, for a role that hides the canvas."""

    def paint_timer(self, surface: Surface, thin: bool) -> None:
        """The row under the paper, once the countdown has gone."""

    def paint_side(self, surface: Surface, side: Region) -> int:
        """Paint the top of the side column, and return how many rows that took."""
        if self.ranking:
            return 0
        region = Region(side.x, side.y, side.width, PLAYERS_HEIGHT)
        paint_players(surface, region, self.players.drawer, self.players.guesser)
        return PLAYERS_HEIGHT

    def paint_prompt(self, surface: Surface) -> None:
        surface.put(0, 0, self.panel.remark or self.prompt(), width=surface.width)


class LiveRole(Role):
    """A round in progress. This base class is the spectator's role."""

    def __init__(self, panel: RolePanel, players: RoundPlayers, view: RoundView) -> None:
        super().__init__(panel, players)
        self.view = view
        self._lost = 0

    def follow(self, view: RoundView) -> None:
        before, self.view = self.view.deadline, view
        if view.guessers and before is not None and view.deadline is not None:
            left = view.deadline - self.panel.actions.clock()
            if before - view.deadline >= 1 and abs(left - SECONDS_AFTER_FIRST) < 3:
                self._lost = round(before - view.deadline)

    @property
    def cut(self) -> int:
        """The seconds that the first right guess took off the clock."""
        return self._lost if self.view.got else 0

    @property
    def ranking(self) -> Ranking | None:
        return self.panel.ranking if self.view.guessers else None

    @property
    def can_give_up(self) -> bool:
        return self.view.guessing and self.view.started

    def got_along(self) -> Sequence[GotAlong]:
        return self.view.got_along

    def update_countdown(self, countdown: Countdown) -> None:
        view = self.view
        picking = bool(view.guessers) and not view.started
        countdown.seconds = PICK_SECONDS if picking else view.seconds
        countdown.warning = _PICK_WARNING if picking else WARNING
        countdown.hints, countdown.cut = bool(view.hint), self.cut
        countdown.deadline = view.pick_deadline if picking else view.deadline

    def update_canvas(self, canvas: Canvas) -> None:
        choosing = f"{self.players.drawer.name} is choosing a word…"
        canvas.marks, canvas.read_only = self.view.marks, True
        canvas.caption = "" if self.view.started else choosing

    @property
    def seconds_left(self) -> int | None:
        if self.view.deadline is None:
            return None
        left = self.view.deadline - self.panel.actions.clock()
        return max(0, min(self.view.seconds, ceil(left)))

    def confirm(self, question: str, action: Callable[[], object]) -> None:
        """Act if this question was on the screen when the key was pressed, or else ask it."""
        if [(question, ACCENT)] in (self.panel.remark, self.panel.last_remark):
            self.panel.remark = ""
            self.panel.attempt(action)
        else:
            self.panel.remark = [(question, ACCENT)]

    def give_up_key(self) -> Key:
        question = "Give up, and lose the round? Ctrl-G again if so."
        return Key(
            "ctrl+g",
            "give up",
            lambda: self.confirm(question, self.panel.actions.give_up),
            "Give up, which loses the round. It asks first",
        )

    def headline(self) -> str:
        if self.view.guessers:
            return who_draws(self.players.drawer, self.players.seats)
        attempt = self.view.attempt
        return super().headline() + (f", try {attempt} of 3" if attempt else "")

    def paint_banner(self, surface: Surface) -> None:
        if self.view.started:
            banner.paint_hint(surface, self.view.hint)
        else:
            banner.paint_title(surface, "Get ready", self.panel.look, [("Get ready", ACCENT)])

    def border(self) -> Ink:
        left = self.seconds_left
        return BAD if left is not None and left <= WARNING else FRAME

    def guesses(self) -> Sequence[Guess]:
        return self.view.guesses

    def prompt(self) -> Line:
        drawer, guesser = self.players.drawer.name, self.players.guesser.name
        if not self.view.started:
            return f"{drawer} is choosing a word. The clock starts after that."
        if self.view.done:
            return f"{drawer} has finished. It is up to {guesser} now."
        return [f"{drawer} is drawing for {guesser}. ", ("If you know it, don't tell!", QUIET)]
