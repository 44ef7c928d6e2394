"""Chat during a round."""

from collections.abc import Callable, Sequence
from functools import partial

from textual.geometry import Region

from honor_core.game import Seat
from honor_core.sketch.matching import is_right
from honor_net.status import SeatInfo
from honor_net.updates import Said
from honor_tui.kit.chat_log import ChatLine, ChatLog
from honor_tui.kit.chat_painter import latest, paint_chat, rows_needed
from honor_tui.kit.draft import Draft
from honor_tui.kit.field import Field
from honor_tui.kit.journal import text_area
from honor_tui.kit.keys import Key
from honor_tui.kit.palette import QUIET
from honor_tui.kit.surface import Surface

_LINES_WANTED = 3


def gives_away(text: str, word: str) -> bool:
    """Whether the text contains the secret word, as a guess would match it."""
    parts = text.split()
    longest = len(word.split()) + 1
    runs = (parts[at : at + size + 1] for at in range(len(parts)) for size in range(longest))
    return any(is_right(" ".join(run), word) for run in runs)


class RoundChat:
    def __init__(
        self, say: Callable[[str], bool], draft: Draft | None = None, log: ChatLog | None = None
    ) -> None:
        """`say` tells whether the line was sent. One that was not stays in the field."""
        self._say = say
        self._log = log or ChatLog()
        self._draft = draft or Draft()
        self.cut = False
        """The box was last painted too small for the latest lines."""

    @property
    def heard(self) -> int:
        return self._log.count

    @property
    def field(self) -> Field:
        return self._draft.field

    @property
    def open(self) -> bool:
        return self._draft.open

    def hear(self, name: str, seat: Seat | None, text: str, seats: Sequence[SeatInfo] = ()) -> None:
        self._log.add(ChatLine.of(Said(name, seat, text), seats))

    def begin_with(self, text: str) -> None:
        self._draft.set_open(True)
        self.field.insert(text)

    def toggle(self) -> None:
        self._draft.toggle()

    def keys(self) -> list[Key]:
        """The keys while a line is being typed."""
        return [
            Key("enter", "send", partial(self._draft.send, self._say)),
            *self._draft.history_keys(),
            Key("escape tab", "cancel", self.toggle, cap="Esc"),
        ]

    def height_wanted(self, width: int) -> int:
        """The height of a box that holds the latest lines whole."""
        inside = text_area(Surface(width - 2, 0)).width
        return 2 + rows_needed(latest(self._log.said, _LINES_WANTED), inside)

    def paint(
        self, surface: Surface, region: Region, seats: Sequence[SeatInfo], key: str | None
    ) -> None:
        self.cut = self.height_wanted(region.width) > region.height
        title = f"Chat ({key.title()}{': all' * self.cut})" if key else "Chat"
        box = text_area(surface.box(region, title))
        paint_chat(box, self._log.said)
        if not self._log.said:
            box.put(0, 0, "Nothing yet.", QUIET)
        surface.spot(region, self.toggle)
