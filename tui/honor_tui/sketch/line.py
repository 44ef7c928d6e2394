"""The one line for guesses and chat, in a game where everyone guesses.

It outlives each round, so that nothing typed in it is lost when the round changes.
"""

from collections.abc import Callable
from time import monotonic

from honor_net.status import MAX_CHAT
from honor_tui.kit.field import Field
from honor_tui.kit.keys import Key
from honor_tui.kit.lines import Line
from honor_tui.kit.stray_keys import PAUSE_SECONDS
from honor_tui.kit.surface import Surface
from honor_tui.sketch.prompt import paint_entry


class TypingLine:
    def __init__(self, say: Callable[[str], bool], clock: Callable[[], float] = monotonic) -> None:
        """`say` tells whether the line was sent. One that was not stays in the field."""
        self.field = Field(limit=MAX_CHAT)
        self._say = say
        self._clock = clock
        self._typed_at = float("-inf")

    def touch(self) -> None:
        self._typed_at = self._clock()

    @property
    def in_use(self) -> bool:
        """Someone is in the middle of typing."""
        return bool(self.field.text) and self._clock() - self._typed_at < PAUSE_SECONDS

    def set_aside(self) -> None:
        """Text that was left behind is replaced by the next letter, and spoils no guess."""
        if not self.in_use:
            self.field.select_all()

    def send(self) -> None:
        text = self.field.text.strip()
        if not text or self._say(text):
            self.field.set("")

    def keys(self) -> list[Key]:
        return [Key("enter", "send", self.send, "Say it to the table")]

    def paint(self, surface: Surface, note: Line) -> None:
        paint_entry(surface, "Chat", self.field, "type, then Enter", note)
