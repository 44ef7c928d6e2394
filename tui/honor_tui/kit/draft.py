"""A line of chat being typed. It has text only while it is open, so none turns up in the next."""

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING

from honor_net.status import MAX_CHAT
from honor_tui.kit.keys import Key

if TYPE_CHECKING:
    from honor_tui.kit.field import Field

_SCROLL_ROWS = {"up": 1, "down": -1, "pageup": 10, "pagedown": -10}


class Draft:
    def __init__(self) -> None:
        self.open = False
        self.scrolled: int | None = None
        """While the whole history is shown above the line: how many rows back from its end."""

    @cached_property
    def field(self) -> "Field":
        """Made when it is first needed, which keeps Textual's `Input` out of start-up."""
        from honor_tui.kit.field import Field

        return Field(limit=MAX_CHAT)

    def set_open(self, opened: bool) -> None:
        if self.open and not opened:
            self.field.set("")
            self.scrolled = None
        self.open = opened

    def toggle(self) -> None:
        self.set_open(not self.open)

    def chat_key(self) -> Key:
        return Key("t", "chat", self.toggle, "Say something, or read all the chat")

    def history_keys(self) -> list[Key]:
        return [
            Key("up down", "history", self._scroll, "Scroll through all the chat", named=True),
            Key("pageup pagedown", "page", self._scroll, "", "PgUp/PgDn", named=True, footer=False),
        ]

    def _scroll(self, key: str) -> None:
        rows = _SCROLL_ROWS[key]
        if self.scrolled is None:
            self.scrolled = 0 if rows > 0 else None
        else:
            self.scrolled = max(0, self.scrolled + rows) if rows > 0 or self.scrolled else None

    def send(self, say: Callable[[str], bool]) -> None:
        """`say` tells whether the line was sent. One that was not stays open."""
        text = self.field.text.strip()
        if not text or say(text):
            self.set_open(False)
