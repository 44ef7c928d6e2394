"""One line of text being typed. Its cursor does not blink, so it sends nothing while idle."""

from textual import events
from textual.geometry import Region

from honor_tui.kit.lines import width_of
from honor_tui.kit.palette import FAINT, PLAIN, Ink
from honor_tui.kit.surface import Surface


class Field:
    def __init__(self, text: str = "", limit: int = 200, secret: bool = False) -> None:
        self.limit = limit
        self.secret = secret
        self.text = text
        self._cursor = len(text)

    def set(self, text: str) -> None:
        self.text = text
        self._cursor = len(text)

    def take(self) -> str:
        """The text, leaving the field empty."""
        text = self.text
        self.set("")
        return text

    def insert(self, text: str) -> None:
        typed = "".join(
            " " if char.isspace() else char
            for char in text[: self.limit * 2]
            if char.isprintable() or char.isspace() or char in "\u200c\u200d"
        )[: max(0, self.limit - len(self.text))]
        self.text = self.text[: self._cursor] + typed + self.text[self._cursor :]
        self._cursor += len(typed)

    def press(self, event: events.Key) -> bool:
        """True if the key was text, or edited it."""
        at, end = self._cursor, len(self.text)
        moves = {"left": at - 1, "right": at + 1, "home": 0, "ctrl+a": 0, "end": end, "ctrl+e": end}
        cuts = {
            "backspace": (max(0, at - 1), at),
            "delete": (at, at + 1),
            "ctrl+u": (0, at),
            "ctrl+k": (at, end),
            "ctrl+w": (self.text[:at].rstrip().rfind(" ") + 1, at),
        }
        if event.key in moves:
            self._cursor = max(0, min(end, moves[event.key]))
        elif event.key in cuts:
            self._cursor, stop = cuts[event.key]
            self.text = self.text[: self._cursor] + self.text[stop:]
        elif event.is_printable and event.character:
            self.insert(event.character)
        else:
            return False
        return True

    def paint(
        self,
        surface: Surface,
        x: int,
        y: int,
        width: int,
        ink: Ink = PLAIN,
        *,
        active: bool = True,
        placeholder: str = "",
    ) -> None:
        shown = "•" * len(self.text) if self.secret else self.text
        area = surface.window(Region(x, y, width, 1))
        if not shown:
            area.put(int(active), 0, placeholder, Ink(FAINT), width - active)
        if not active:
            area.put(0, 0, shown, ink, width)
            return
        before, under = shown[: self._cursor], shown[self._cursor : self._cursor + 1] or " "
        start = min(0, width - width_of(before + under))
        cursor = (under, ink._replace(reverse=True))
        area.put(start, 0, [before, cursor, shown[self._cursor + 1 :]], ink)
