"""A line of chat being typed. It has text only while it is open, so none turns up in the next."""

from collections.abc import Callable

from honor_tui.kit.field import Field


class Draft:
    def __init__(self) -> None:
        self.field = Field()
        self.open = False

    def set_open(self, opened: bool) -> None:
        self.open = opened
        if not opened:
            self.field.set("")

    def toggle(self) -> None:
        self.set_open(not self.open)

    def send(self, say: Callable[[str], bool]) -> None:
        """`say` tells whether the line was sent. One that was not stays open."""
        text = self.field.text.strip()
        if not text or say(text):
            self.set_open(False)
