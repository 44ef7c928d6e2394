"""The roles of the guesser, and of those who guess along: watch the picture grow, and type."""

from collections.abc import Sequence

from textual.geometry import Region

from honor_core.sketch.hints import letter_follows
from honor_core.sketch.matching import is_repeat
from honor_core.sketch.record import MAX_WORD, Guess, Verdict
from honor_net.status import RoundView
from honor_tui.kit.field import Field
from honor_tui.kit.keys import Key
from honor_tui.kit.lines import Line, cut
from honor_tui.kit.palette import ACCENT, GOOD, QUIET
from honor_tui.kit.surface import Surface
from honor_tui.sketch.countdown import seconds_to_letter
from honor_tui.sketch.prompt import paint_entry
from honor_tui.sketch.roles.base import LiveRole, RolePanel, RoundPlayers
from honor_tui.sketch.sidebar import paint_guesses

_LEAST_BOX = 3


class Guessing(LiveRole):
    def __init__(
        self, panel: RolePanel, players: RoundPlayers, view: RoundView, field: Field | None = None
    ) -> None:
        super().__init__(panel, players, view)
        self._field = Field(limit=MAX_WORD) if field is None else field

    @property
    def own_guesses(self) -> Sequence[Guess]:
        return self.view.guesses

    def field(self) -> Field | None:
        return self._field

    def keys(self) -> list[Key]:
        return [
            Key("enter", "guess", self._guess, "Send your guess. Guess as often as you like"),
            Key("up", "last guess", self._recall, "Bring back your last guess, to correct it"),
            *([self.give_up_key()] if self.can_give_up else []),
        ]

    def _guess(self) -> None:
        text = self._field.text.strip()
        if not text:
            self.panel.remark = "Type what you think it is."
        elif any(is_repeat(text, guess.text, self.view.language) for guess in self.own_guesses):
            self.panel.remark = "You have tried that one."
            self._field.set("")
        elif self.panel.attempt(lambda: self.panel.actions.guess(text)):
            self._field.set("")

    def _recall(self) -> None:
        if self.own_guesses:
            self._field.set(self.own_guesses[-1].text)

    def prompt(self) -> Line:
        view, own = self.view, self.own_guesses
        if own and own[-1].verdict is Verdict.CLOSE:
            return [(f"“{cut(own[-1].text, 20)}” is close!", ACCENT)]
        notes = ["The picture is finished."] if view.done else []
        left = self.seconds_left or 0
        wait = seconds_to_letter(left + self.cut, view.seconds)
        gone = 1 - (left + self.cut) / view.seconds
        if wait and wait < left and letter_follows(view.hint, gone, view.language):
            notes.append(f"A letter in {wait} s.")
        return [(" ".join(notes), QUIET)]

    def paint_prompt(self, surface: Surface) -> None:
        note = self.panel.remark or self.prompt()
        paint_entry(surface, "Your guess", self._field, "type, then Enter", note)


class GuessingAlong(Guessing):
    """Neither the drawer nor the guesser. These guesses are private, and win no round."""

    @property
    def own_guesses(self) -> Sequence[Guess]:
        return self.view.side_guesses

    @property
    def _has_got_it(self) -> bool:
        return any(guess.verdict is Verdict.RIGHT for guess in self.own_guesses)

    def field(self) -> Field | None:
        return None if self._has_got_it else self._field

    def keys(self) -> list[Key]:
        return [] if self._has_got_it else super().keys()

    def paint_side(self, surface: Surface, side: Region) -> int:
        spare = side.height - self.panel.rows_for_chat(side.width) - _LEAST_BOX
        height = max(_LEAST_BOX, min(max(5, side.height // 4), spare))
        region = Region(side.x, side.y, side.width, height)
        empty = f"Guess along{' for points' * self.panel.side_points}. Nobody sees your guesses."
        paint_guesses(surface, region, self.own_guesses, empty, title="Yours, private")
        return region.height

    def paint_prompt(self, surface: Surface) -> None:
        if not self._has_got_it:
            note = self.panel.remark or self.prompt()
            paint_entry(surface, "Guess along", self._field, "type, then Enter", note)
            return
        points = [f" +{each.points}." for each in self.view.got_along if each.mine]
        got = ("You got it!" + "".join(points) * self.panel.side_points, GOOD)
        rest = (f" It is up to {self.players.guesser.name} now, so don't tell.", QUIET)
        surface.put(0, 0, self.panel.remark or [got, rest], width=surface.width)
