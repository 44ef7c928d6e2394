"""The chat on one page: a strip along the bottom, and a box while a line is being typed."""

from collections.abc import Callable, Sequence
from functools import partial

from textual.geometry import Region

from honor_tui.kit import chat_painter
from honor_tui.kit.chat_log import ChatLog
from honor_tui.kit.chat_painter import MOST_ROWS, chat_rows, fits_one_row, rows_needed
from honor_tui.kit.draft import Draft
from honor_tui.kit.keys import Key
from honor_tui.kit.lines import Line
from honor_tui.kit.overlay import Overlay
from honor_tui.kit.palette import ACCENT, PANEL, QUIET, Ink
from honor_tui.kit.surface import Surface

_HINT: Line = [("T", ACCENT), (": all", QUIET)]


class ChatView:
    def __init__(self, log: ChatLog, draft: Draft) -> None:
        self._log = log
        self._draft = draft
        self._overlay = Overlay()

    def unread_rows(self, width: int) -> int:
        """How many rows of this width would show all the unread lines."""
        unread = self._log.unread()
        if fits_one_row(unread, width):
            return min(1, len(unread))
        return rows_needed(unread, width)

    def paint_strip(
        self, surface: Surface, region: Region, prompt: Sequence[Line], may_grow: bool
    ) -> None:
        """Paint the prompt with the latest chat under it.

        If the strip may grow, unread lines push the prompt up, over whatever is there.
        """
        width, spare = region.width - 2, region.height - len(prompt)
        wanted, said = self.unread_rows(width), self._log.said
        height = max(spare, min(wanted, MOST_ROWS)) if may_grow else spare
        self._log.set_shown(may_grow or wanted <= height)
        keep = len(self._log.unread())
        if height == 1 or (wanted == 1 and keep > height > 0):
            rows = [chat_painter.one_row(said, width, _HINT)]
        else:
            rows = chat_rows(said, width, height, keep)
        if height <= spare:
            chat_painter.paint_rows(surface, [*prompt, *rows], region.x + 1, region.y)
            return
        strip = Surface(region.width, len(prompt) + height)
        strip.fill(Region(0, len(prompt), strip.width, height), " ", Ink(bg=PANEL))
        chat_painter.paint_rows(strip, [*prompt, *rows], 1)
        self._overlay.show(surface, region.x, region.bottom - strip.height, strip)

    def paint_panel(self, surface: Surface) -> None:
        """Fill the inside of a panel that is kept for the chat."""
        self._log.set_shown(True)
        chat_painter.paint_chat(surface, self._log.lines, max(2, len(self._log.unread())))

    def paint_unread(self, surface: Surface, space: Region) -> None:
        """Paint the unread lines in a box, at the bottom of the space."""
        unread = self._log.unread()
        self._log.set_shown(True)
        rows = chat_rows(unread, space.width - 4, space.height - 2, len(unread))
        self._show(surface, space, chat_painter.chat_box(rows, space.width, "Chat (T: all)"))

    def paint_open(self, surface: Surface, space: Region, field_width: int) -> None:
        """Paint what goes with a line being typed, at the bottom of the space."""
        self._log.set_shown(True)
        if box := chat_painter.open_chat_box(self._log.lines, self._draft, space, field_width):
            self._show(surface, space, box)

    def paint_line(self, surface: Surface, bottom: int) -> None:
        """Paint the line being typed in the last row, and what goes with it above `bottom`."""
        y = surface.height - 1
        surface.clear(Region(0, y, surface.width, 1))
        x = surface.put(1, y, "Say: ", ACCENT)
        width = surface.width - x - 1
        self._draft.field.paint(surface, x, y, width)
        self.paint_open(surface, Region(0, 0, surface.width, bottom), width)

    def open_keys(self, say: Callable[[str], bool], open_help: Callable[[], object]) -> list[Key]:
        """All the keys while a line is being typed. `say` tells whether it was sent."""
        return [
            Key("enter", "send", partial(self._draft.send, say)),
            *self._draft.history_keys(),
            Key("f1", "help", open_help),
            Key("escape", "cancel", self._close),
        ]

    def _close(self) -> None:
        self._log.mark_read()
        self._draft.set_open(False)

    def _show(self, surface: Surface, space: Region, box: Surface) -> None:
        self._overlay.show(surface, space.x, space.bottom - box.height, box)
