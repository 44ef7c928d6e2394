"""A line of chat being typed. It has text only while it is open, so none turns up in the next."""

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING

from honor_net.status import MAX_CHAT

if TYPE_CHECKING:
    from honor_tui.kit.field import Field


class Draft:
    def __init__(self) -> None:
        self.open = False

    @cached_property
    def field(self) -> "Field":
        """Made when it is first needed, which keeps Textual's `Input` out of start-up."""
        from honor_tui.kit.field import Field

        return Field(limit=MAX_CHAT)

    def set_open(self, opened: bool) -> None:
        if self.open and not opened:
            self.field.set("")
        self.open = opened

    def toggle(self) -> None:
        self.set_open(not self.open)

    def send(self, say: Callable[[str], bool]) -> None:
        """`say` tells whether the line was sent. One that was not stays open."""
        text = self.field.text.strip()
        if not text or say(text):
            self.set_open(False)
