"""The drawer's role once the clock runs. The guesser may be at the same keyboard."""

from textual.geometry import Region

from honor_core._moved import OldAttribute
from honor_core.sketch.hints import capitals
from honor_core.sketch.marks import Mark, Tool
from honor_core.sketch.record import Guess
from honor_core.sketch.round import is_blank
from honor_net.status import RoundView
from honor_tui.kit.keys import Key
from honor_tui.kit.lines import Line
from honor_tui.kit.palette import BAD, QUIET
from honor_tui.kit.surface import Surface
from honor_tui.sketch import banner
from honor_tui.sketch.accepting import Accepting
from honor_tui.sketch.canvas import Canvas
from honor_tui.sketch.pen import DrawingPen
from honor_tui.sketch.roles.base import LiveRole, RolePanel, RoundPlayers
from honor_tui.sketch.toolbox import paint_toolbox, toolbox_height

_ADVICE = {
    Tool.PEN: "Space puts the pen down, and the arrows draw. Or drag the mouse.",
    Tool.ERASER: "Space puts the eraser down. A drag with the right button erases too.",
    Tool.LINE: "Space marks one end of the line. Or drag the mouse.",
    Tool.BOX: "Space marks one corner of the box. Or drag the mouse.",
    Tool.ELLIPSE: "Space marks a corner of the box around the ellipse. Or drag.",
    Tool.FILL: "Space fills the patch under the cursor. Or click in it.",
}


def pen_advice(pen: DrawingPen) -> Line:
    if pen.by_mouse:
        return [("Drag to draw; the right button erases. Click a tool or a colour.", QUIET)]
    if pen.anchor:
        return f"Move to the far {'end' if pen.tool is Tool.LINE else 'corner'}, then Space."
    if pen.down:
        return [
            f"The {pen.tool} is down. ",
            ("G changes the step; Shift moves 1 pixel.", QUIET),
        ]
    return _ADVICE[pen.tool]


def can_draw(panel: RolePanel, mark: Mark) -> bool:
    """If not, the prompt says why."""
    possible = panel.canvas.can_draw(mark)
    panel.remark = "" if possible else f"There is nothing to {mark.tool}."
    return possible


class DrawingRole(LiveRole):
    hand = OldAttribute("pen")

    def __init__(
        self, panel: RolePanel, players: RoundPlayers, view: RoundView, hand: DrawingPen
    ) -> None:
        super().__init__(panel, players, view)
        self.pen = hand
        self._peeking = False
        self.shows_tools = True
        self.accepting: Accepting = Accepting(self._accept, lambda: panel.actions.clock())

    def follow(self, view: RoundView) -> None:
        super().follow(view)
        self.accepting.follow(view.acceptable)

    def _accept(self, guess: Guess) -> None:
        self.panel.attempt(lambda: self.panel.actions.accept(guess))

    def _name_of(self, guess: Guess) -> str:
        return self.players.seats[self.view.guesser if guess.seat is None else guess.seat].name

    def update_canvas(self, canvas: Canvas) -> None:
        canvas.follow(self.view.marks)
        canvas.read_only, canvas.caption = self.view.done, ""

    def send(self, mark: Mark) -> bool:
        """Pass a new mark to whoever runs the round. If it is refused, the prompt says why."""
        if not can_draw(self.panel, mark):
            return False
        return self.panel.attempt(lambda: self.panel.actions.draw(mark))

    @property
    def _is_blank(self) -> bool:
        return is_blank(self.panel.canvas.picture.canvas)

    def keys(self) -> list[Key]:
        others = self.accepting.keys()
        if self.view.guessers:
            label = "scores" if self.shows_tools else "tools"
            about = "Show all the scores in place of the tools, or the tools again"
            others.append(Key("v", label, self._swap_side, about))
        if self.view.done:
            about = "Take back that the picture is finished"
            return [Key("space", "draw on", self._resume, about), *others]
        # While a shape is being placed, Enter finishes the shape.
        first, extra, enter_is_free = [], [], not self.pen.anchor
        if self.view.guessing:
            if enter_is_free:
                first = [Key("enter", "they got it", self._finish, "The guesser said the word")]
            peeking = "Show or hide the word, while the guesser looks away"
            extra = [Key("v", "word", self._peek, peeking), self.give_up_key()]
        elif enter_is_free:
            done = "Say that the picture is finished. It asks first, and can be taken back"
            extra = [Key("enter", "done", self._finish, done)]
        return first + self.panel.canvas.keys([*extra, *others])

    def _swap_side(self) -> None:
        self.shows_tools = not self.shows_tools

    def _resume(self) -> None:
        self.panel.attempt(self.panel.actions.resume_drawing)

    def _finish(self) -> None:
        actions = self.panel.actions
        action = actions.they_got_it if self.view.guessing else actions.done_drawing
        self.pen.lift()
        if self._is_blank and self.view.guessers:
            self.panel.remark = "Draw something first."
        elif self._is_blank:
            self.confirm(
                f"So little ink {self.panel.blank_outcome}. Enter again to allow that.", action
            )
        elif self.view.guessing:
            self.panel.attempt(action)
        else:
            self.confirm("Is the picture finished? Enter again if so, or just draw on.", action)

    def _peek(self) -> None:
        self._peeking = not self._peeking

    def paint_banner(self, surface: Surface) -> None:
        view = self.view
        if self._peeking or not view.guessing:
            given = f"hint: {capitals(view.hint)}" if any(map(str.isalnum, view.hint)) else ""
            banner.paint_word(surface, "Draw", view.word or "", self.panel.look, given, view.note)
        elif view.hint:
            super().paint_banner(surface)
        else:
            banner.paint_line(surface, [("The word is hidden", QUIET)])

    def no_guesses(self) -> str:
        return (
            f"{self.players.guesser.name} says them aloud." if self.view.guessing else "None yet."
        )

    def prompt(self) -> Line:
        pen, view, guesser = self.pen, self.view, self.players.guesser.name
        to_half = (self.seconds_left or 0) - view.seconds // 2
        if 0 < to_half <= 15 and self._is_blank and not view.got:
            cost = "costs you your turn" if view.guessers else self.panel.blank_outcome
            return [(f"Draw something! A bare sheet in {to_half} s {cost}.", BAD)]
        if not pen.anchor and (question := self.accepting.question(self._name_of)):
            return question
        if view.done:
            rest = "three last guesses" if view.bot_guesses else "until the time runs out"
            whose = "" if view.guessers else f"{guesser} has {rest}. "
            return [f"The picture is finished. {whose}", ("Space: draw on.", QUIET)]
        return pen_advice(pen)

    def cache_key(self) -> object:
        pen, view = self.pen, self.view
        tools = (pen.tool, pen.colour, pen.width, pen.step)
        side = (view.guesses, view.got_along, self.accepting.state, self.shows_tools)
        return tools, side, view.hint, self.seconds_left, self._peeking, self.prompt()

    def paint_side(self, surface: Surface, side: Region) -> int:
        if not self.shows_tools:
            return 0
        paint_toolbox(surface, side, self.pen, self.panel.look)
        return toolbox_height(side)
