"""One line of text being typed. Its cursor does not blink, so it sends nothing while idle."""

from itertools import accumulate

from textual import events
from textual.geometry import Region

from honor_tui.kit.lines import width_of
from honor_tui.kit.palette import FAINT, PLAIN, Ink
from honor_tui.kit.surface import Surface
from honor_tui.terminal.graphemes import graphemes, is_text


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
            if is_text(char) or char.isspace()
        )
        room = max(0, self.limit - len(self.text))
        typed = typed[: max(edge for edge in _edges(typed) if edge <= room)]
        self.text = self.text[: self._cursor] + typed + self.text[self._cursor :]
        self._cursor += len(typed)

    def press(self, event: events.Key) -> bool:
        """True if the key was text, or edited it."""
        at, end = self._cursor, len(self.text)
        left, right = self._around_cursor()
        moves = {"left": left, "right": right, "home": 0, "ctrl+a": 0, "end": end, "ctrl+e": end}
        cuts = {
            "backspace": (left, at),
            "delete": (at, right),
            "ctrl+u": (0, at),
            "ctrl+k": (at, end),
            "ctrl+w": (self.text[:at].rstrip().rfind(" ") + 1, at),
        }
        if event.key in moves:
            self._cursor = moves[event.key]
        elif event.key in cuts:
            self._cursor, stop = cuts[event.key]
            self.text = self.text[: self._cursor] + self.text[stop:]
        elif event.character and all(map(is_text, event.character)):
            self.insert(event.character)
        else:
            return False
        return True

    def _around_cursor(self) -> tuple[int, int]:
        """Where the grapheme cluster before the cursor starts, and where the one under it ends."""
        at, edges = self._cursor, _edges(self.text)
        left = max((edge for edge in edges if edge < at), default=at)
        return left, min((edge for edge in edges if edge > at), default=at)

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
        _, right = self._around_cursor()
        before, under = shown[: self._cursor], shown[self._cursor : right] or " "
        start = min(0, width - width_of(before + under))
        cursor = (under, ink._replace(reverse=True))
        area.put(start, 0, [before, cursor, shown[right:]], ink)


def _edges(text: str) -> list[int]:
    return [0, *accumulate(len(cluster) for cluster, _ in graphemes(text))]
