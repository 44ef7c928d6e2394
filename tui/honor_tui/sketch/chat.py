"""Chat during a round."""

from collections import deque
from collections.abc import Callable, Sequence
from functools import partial

from textual.geometry import Region

from honor_core.game import Seat
from honor_core.sketch.matching import is_right
from honor_net.status import SeatInfo
from honor_tui.kit.draft import Draft
from honor_tui.kit.field import Field
from honor_tui.kit.journal import paint_journal, piece_of
from honor_tui.kit.keys import Key
from honor_tui.kit.lines import Line
from honor_tui.kit.palette import QUIET, STRONG, Ink
from honor_tui.kit.surface import Surface
from honor_tui.sketch.sidebar import padded_box


def gives_away(text: str, word: str) -> bool:
    """Whether the text contains the secret word, as a guess would match it."""
    parts = text.split()
    longest = len(word.split()) + 1
    runs = (parts[at : at + size + 1] for at in range(len(parts)) for size in range(longest))
    return any(is_right(" ".join(run), word) for run in runs)


class RoundChat:
    def __init__(self, say: Callable[[str], bool], draft: Draft | None = None) -> None:
        """`say` tells whether the line was sent. One that was not stays in the field."""
        self._say = say
        self._lines: deque[tuple[str, Seat | None, str]] = deque(maxlen=60)
        self._draft = draft or Draft()
        self.heard = 0

    @property
    def field(self) -> Field:
        return self._draft.field

    @property
    def open(self) -> bool:
        return self._draft.open

    def hear(self, name: str, seat: Seat | None, text: str) -> None:
        self.heard += 1
        self._lines.append((name, seat, text))

    def toggle(self) -> None:
        self._draft.toggle()

    def keys(self) -> list[Key]:
        """The keys while a line is being typed."""
        return [
            Key("enter", "send", partial(self._draft.send, self._say)),
            Key("escape tab", "cancel", self.toggle, cap="Esc"),
        ]

    def paint(
        self, surface: Surface, region: Region, seats: Sequence[SeatInfo], key: str | None
    ) -> None:
        box = padded_box(surface, region, f"Chat ({key.title()})" if key else "Chat")
        inks = {seat.seat: Ink(piece_of(seat).colour) for seat in seats}
        lines: list[Line] = [
            [(f"{name}: ", STRONG if seat is None else inks.get(seat, STRONG)), text]
            for name, seat, text in self._lines
        ]
        paint_journal(box, lines)
        if not self._lines:
            box.put(0, 0, "Nothing yet.", QUIET)
        surface.spot(region, self.toggle)
