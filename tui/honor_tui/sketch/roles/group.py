"""The roles of a round in which everyone guesses, for all but its drawer.

They share the panel's `TypingLine`. With nobody to chat to, it shows only while guessing.
"""

from collections.abc import Callable, Sequence

from textual import events
from textual.geometry import Region

from honor_core.sketch.record import MAX_WORD, Guess
from honor_net.status import RoundView
from honor_net.steps import Drawing
from honor_tui.kit.field import Field
from honor_tui.kit.keys import Key
from honor_tui.kit.lines import Line, wrap
from honor_tui.kit.palette import ACCENT, FRAME, GOOD, GREEN, PLAIN, QUIET, Ink
from honor_tui.kit.surface import Surface
from honor_tui.sketch import banner, group_wording
from honor_tui.sketch.layout import Layout
from honor_tui.sketch.ranking import Ranking
from honor_tui.sketch.roles.base import Role, RolePanel, RoundPlayers
from honor_tui.sketch.roles.guessing import Guessing
from honor_tui.sketch.roles.result import ResultRole


class Chatting(Role):
    """What is typed is chat."""

    def field(self) -> Field | None:
        return self.panel.line.field if self.panel.chat else None

    def keys(self) -> list[Key]:
        return self.panel.line.keys() if self.panel.chat else []

    def paint_prompt(self, surface: Surface) -> None:
        if self.panel.chat:
            self.panel.line.paint(surface, self.panel.remark or self.prompt())
        else:
            Role.paint_prompt(self, surface)


class GroupGuessing(Chatting, Guessing):
    """A guesser before and after getting it, a late arrival, or a watcher."""

    def __init__(self, panel: RolePanel, players: RoundPlayers, view: RoundView) -> None:
        super().__init__(panel, players, view, panel.line.field)

    @property
    def _points(self) -> int | None:
        return group_wording.own_points(self.view, self.players.seats)

    @property
    def is_guessing(self) -> bool:
        return self.view.guessing and self.view.started and self._points is None

    @property
    def can_give_up(self) -> bool:
        return self.is_guessing and self.view.guesser not in self.view.out

    @property
    def own_guesses(self) -> Sequence[Guess]:
        return [guess for guess in self.view.guesses if guess.seat == self.view.guesser]

    def field(self) -> Field | None:
        return self._field if self.is_guessing else super().field()

    def keys(self) -> list[Key]:
        return Guessing.keys(self) if self.is_guessing else super().keys()

    def give_up_key(self) -> Key:
        about = "Stop the round from waiting for you. You may still guess"
        question = "Pass on this one? Ctrl-G again if so."
        return Key(
            "ctrl+g", "pass", lambda: self.confirm(question, self.panel.actions.give_up), about
        )

    def _guess(self) -> None:
        if self.panel.chat and len(self._field.text.strip()) > MAX_WORD:
            self.panel.line.send()
        else:
            super()._guess()

    def border(self) -> Ink:
        return super().border() if self._points is None else Ink(GREEN)

    def prompt(self) -> Line:
        if part := group_wording.own_part(self.view, self.players.seats):
            return [(part, QUIET if self._points is None else GOOD)]
        return super().prompt() if self.is_guessing else ""

    def paint_prompt(self, surface: Surface) -> None:
        if self.is_guessing:
            Guessing.paint_prompt(self, surface)
        else:
            super().paint_prompt(surface)


class GroupResultRole(Chatting, ResultRole):
    """The word, and what everyone gained."""

    def __init__(
        self, panel: RolePanel, players: RoundPlayers, drawing: Drawing, scores: Sequence[int]
    ) -> None:
        super().__init__(panel, players, drawing.record)
        assert drawing.result
        self.drawing, self._result = drawing, drawing.result
        self._after = Ranking.after(drawing, players.seats, scores)

    @property
    def ranking(self) -> Ranking:
        return self._after if self._over else self.panel.ranking or self._after

    def keys(self) -> list[Key]:
        return super().keys() or ResultRole.keys(self)

    def intercept(self, event: events.Key) -> bool:
        return not self.panel.chat and super().intercept(event)

    def headline(self) -> str:
        return group_wording.who_draws(self.players.drawer, self.players.seats, over=self._over)

    @property
    def _won(self) -> bool:
        return bool(self._result.times)

    def outcome(self) -> str:
        return group_wording.outcome(self.drawing, self.players.seats)

    def prompt(self) -> Line:
        if not self._over:
            return "" if self.panel.chat else super().prompt()
        own = [self.drawing.points[seat.seat] for seat in self.players.seats if seat.mine]
        gain = f"+{own[0]} for you. " if len(own) == 1 and own[0] else ""
        advice = () if self.panel.chat else self.advice
        return ["The word was ", (self.record.word, ACCENT), ". ", (gain, GOOD), *advice]


class Interval(Chatting):
    """No round is going: a drawer was skipped, or the game waits for players."""

    shows_canvas = False

    def __init__(
        self,
        panel: RolePanel,
        players: RoundPlayers,
        title: str,
        lines: Sequence[str],
        end_game: Callable[[], object] | None = None,
    ) -> None:
        super().__init__(panel, players)
        self.title, self.lines, self.end_game = title, tuple(lines), end_game

    @property
    def ranking(self) -> Ranking | None:
        return self.panel.ranking

    def headline(self) -> str:
        return self.title

    def keys(self) -> list[Key]:
        end = Key("ctrl+g", "end the game", self.end_game, "End the game. It asks first")
        return [*super().keys(), *([end] if self.end_game else [])]

    def paint_banner(self, surface: Surface) -> None:
        banner.paint_title(surface, self.title, self.panel.look, [(self.title, ACCENT)])

    def paint_paper(self, surface: Surface, layout: Layout) -> None:
        paper = surface.window(layout.paper)
        rows = [
            row
            for index, line in enumerate(self.lines)
            for row in (*wrap(line, paper.width - 6, PLAIN if index else ACCENT), [])
        ]
        top = (paper.height - len(rows) - 3 * bool(self.end_game)) // 2 + 1
        for y, row in enumerate(rows, top):
            paper.centre(y, row)
        if self.end_game:
            button = Region(paper.width // 2 - 13, top + len(rows), 26, 3)
            paper.box(button, ink=FRAME).centre(0, [("Ctrl-G", ACCENT), " End the game"])
            paper.spot(button, self.end_game)
