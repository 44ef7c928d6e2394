"""The guesser's role: watch the picture grow, and type."""

from honor_core.sketch.hints import HIDDEN
from honor_core.sketch.matching import normalise
from honor_core.sketch.record import MAX_WORD, Verdict
from honor_net.status import RoundView
from honor_tui.kit.field import Field
from honor_tui.kit.keys import Key
from honor_tui.kit.lines import Line, cut
from honor_tui.kit.palette import ACCENT, QUIET
from honor_tui.kit.surface import Surface
from honor_tui.sketch.countdown import seconds_to_letter
from honor_tui.sketch.prompt import paint_entry
from honor_tui.sketch.roles.base import LiveRole, RolePanel, RoundPlayers


class Guessing(LiveRole):
    def __init__(self, panel: RolePanel, players: RoundPlayers, view: RoundView) -> None:
        super().__init__(panel, players, view)
        self._field = Field(limit=MAX_WORD)

    def field(self) -> Field:
        return self._field

    def keys(self) -> list[Key]:
        return [
            Key("enter", "guess", self._guess, "Send your guess. Guess as often as you like"),
            Key("up", "last guess", self._recall, "Bring back your last guess, to correct it"),
            self.give_up_key(),
        ]

    def _guess(self) -> None:
        text = self._field.text.strip()
        if not text:
            self.panel.remark = "Type what you think it is."
        elif any(normalise(text) == normalise(guess.text) for guess in self.view.guesses):
            self.panel.remark = "You have tried that one."
            self._field.set("")
        elif self.panel.attempt(lambda: self.panel.actions.guess(text)):
            self._field.set("")

    def _recall(self) -> None:
        if self.view.guesses:
            self._field.set(self.view.guesses[-1].text)

    def prompt(self) -> Line:
        view = self.view
        if view.guesses and view.guesses[-1].verdict is Verdict.CLOSE:
            return [(f"“{cut(view.guesses[-1].text, 20)}” is close!", ACCENT)]
        notes = ["The picture is finished."] if view.done else []
        wait = seconds_to_letter(self.seconds_left or 0, view.seconds)
        shown = sum(map(str.isalnum, view.hint))
        if wait and shown < (view.hint.count(HIDDEN) + shown) // 2:
            notes.append(f"A letter in {wait} s.")
        return [(" ".join(notes), QUIET)]

    def paint_prompt(self, surface: Surface) -> None:
        note = self.panel.remark or self.prompt()
        paint_entry(surface, "Your guess", self._field, "type, then Enter", note)
