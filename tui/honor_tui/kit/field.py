"""One line of text being typed: Textual's `Input`, with undo and whole grapheme clusters."""

from collections import deque
from collections.abc import Callable
from functools import partial
from itertools import accumulate
from typing import ClassVar

from rich.highlighter import Highlighter
from rich.segment import Segment
from rich.style import Style
from rich.text import Text
from textual import actions, events
from textual.binding import Binding, BindingType
from textual.geometry import Offset, Region, clamp
from textual.strip import Strip
from textual.widgets import Input
from textual.widgets.input import Selection

from honor_tui.kit.lines import cut, glyphs, width_of
from honor_tui.kit.palette import FRAME, PAPER, PLAIN, SELECTED, TEXT, Ink
from honor_tui.kit.placement import Placed
from honor_tui.kit.surface import Surface
from honor_tui.terminal.graphemes import graphemes, is_text

_UNDO_STEPS = 100
_PLAIN_TEXT = Style(bold=False, underline=False, reverse=False)
"""Keeps the effects of the text and the selection off the caret and the placeholder."""


class Field(Input, Placed):
    """The text that it starts with is selected, so typing replaces it.

    The caret does not blink, so nothing is sent while the person is idle.
    """

    DEFAULT_CSS = "Field { overflow: hidden hidden; pointer: default; }"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+z", "undo", "Undo", show=False),
        Binding("ctrl+y,ctrl+shift+z", "redo", "Redo", show=False),
        Binding("alt+left,alt+b", "cursor_left_word", "A word left", show=False),
        Binding("alt+right,alt+f", "cursor_right_word", "A word right", show=False),
        # Input has these delete the word to the right.
        Binding("ctrl+backspace,alt+backspace", "delete_left_word", "Delete a word", show=False),
        Binding("ctrl+delete,alt+d", "delete_right_word", "Delete the next word", show=False),
    ]

    def __init__(self, text: str = "", limit: int = 200, secret: bool = False) -> None:
        self._selected = Selection.cursor(0)
        super().__init__(password=secret, select_on_focus=False, compact=True)
        self.cursor_blink = False
        self.highlighter = _CaretCluster(self)
        self.limit = limit
        self.clicked: Callable[[], object] | None = None
        """Called before a click places the caret."""
        self._ink = PLAIN
        self._undo: deque[tuple[str, Selection]] = deque(maxlen=_UNDO_STEPS)
        self._redo: deque[tuple[str, Selection]] = deque()
        self._typed_to: int | None = None
        """Where the last edit ended, if it typed a letter. One undo takes back the whole word."""
        self.set(text)
        self.select_all()

    @property
    def text(self) -> str:
        return self.value

    @text.setter
    def text(self, text: str) -> None:
        self.set(text)

    @property
    def secret(self) -> bool:
        return self.password

    @secret.setter
    def secret(self, secret: bool) -> None:
        self.password = secret

    # Input's is a reactive whose watcher needs a running app, and it can split a cluster.
    @property
    def selection(self) -> Selection:
        return self._selected

    @selection.setter
    def selection(self, selection: Selection) -> None:
        start, end = (clamp(index, 0, len(self.value)) for index in selection)
        end = self._snap(end, forward=end > self._selected.end)
        self._selected = Selection(end if selection.is_empty else self._snap(start), end)
        self.refresh()

    def _snap(self, index: int, forward: bool = False) -> int:
        """The nearest boundary between grapheme clusters, in one direction."""
        edges = _edges(self.value)
        if forward:
            return min((edge for edge in edges if edge >= index), default=edges[-1])
        return max((edge for edge in edges if edge <= index), default=0)

    def set(self, text: str) -> None:
        """Start afresh with this text, and nothing to undo."""
        self.value = text
        self.cursor_position = len(text)
        self._undo.clear()
        self._redo.clear()
        self._typed_to = None

    def take(self) -> str:
        """The text, leaving the field empty."""
        text = self.value
        self.set("")
        return text

    def insert(self, text: str, index: int | None = None) -> None:
        """With no index, the text goes in at the caret, in place of any selection."""
        if text:
            self.replace(text, *(self.selection if index is None else (index, index)))

    def replace(self, text: str, start: int, end: int) -> None:
        """Every edit comes through here. It keeps as much of the text as fits."""
        start, end = sorted((start, end))
        start, end = self._snap(start), self._snap(end, forward=True)
        kept = "".join(
            " " if char.isspace() else char
            for char in text[: self.limit * 2]
            if is_text(char) or char.isspace()
        )
        room = max(0, self.limit - len(self.value) + end - start)
        kept = kept[: max(edge for edge in _edges(kept) if edge <= room)]
        if not kept and (text or start == end):
            return
        if not (len(kept) == 1 and start == end == self._typed_to):
            self._undo.append((self.value, self.selection))
        self._redo.clear()
        super().replace(kept, start, end)
        self._typed_to = self.cursor_position if len(kept) == 1 and kept != " " else None

    def action_undo(self) -> None:
        self._restore(self._undo, self._redo)

    def action_redo(self) -> None:
        self._restore(self._redo, self._undo)

    def _restore(
        self, source: deque[tuple[str, Selection]], other: deque[tuple[str, Selection]]
    ) -> None:
        if source:
            other.append((self.value, self.selection))
            self.value, self.selection = source.pop()
            self._typed_to = None

    def action_cut(self) -> None:
        if self.password or self.selection.is_empty:
            self.delete_selection()
        else:
            super().action_cut()

    def action_paste(self) -> None:
        self.insert(self.app.clipboard)

    def action_copy(self) -> None:
        if self.selected_text and not self.password:
            super().action_copy()

    def press(self, event: events.Key) -> bool:
        """Act on a key at once. True if it was text, or one of the editing keys."""
        if action := _ACTIONS.get(event.key):
            _, name, arguments = actions.parse(action)
            getattr(self, f"action_{name}")(*arguments)
        # Not `is_printable`, which is false of the joiners and tags in an emoji.
        elif event.character and all(map(is_text, event.character)):
            self.insert(event.character)
        else:
            return False
        return True

    async def on_event(self, event: events.Event) -> None:
        pressed = isinstance(event, events.MouseDown)
        if pressed and self.clicked:
            self.clicked()
        dragged = isinstance(event, events.MouseMove) and self.app.mouse_captured is self
        await super().on_event(event)
        if isinstance(event, events.MouseEvent) and (pressed or dragged):
            # Input measures each code point apart, which is wrong after a joined emoji.
            column = event.x + self.scroll_offset.x
            fitting = (edge for edge in _edges(self.value) if self._column(edge) <= column)
            index = max(fitting, default=0)
            self.selection = Selection(index if pressed else self.selection.start, index)

    def _column(self, index: int) -> int:
        return index if self.password else width_of(self.value[:index])

    @property
    def cursor_screen_offset(self) -> Offset:
        column = self._column(self.cursor_position) - self.scroll_offset.x
        return self.content_region.offset + Offset(column, 0)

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
        """Place the field here. The surface gets its bare text, for where no widget is shown."""
        surface.put(x, y, "•" * len(self.value) if self.password else self.value, ink, width)
        hint = cut(" " * active + placeholder, width)
        self.place(surface, Region(x, y, width, 1), partial(self._prepare, ink, hint))

    def _prepare(self, ink: Ink, placeholder: str) -> None:
        self._ink, self.placeholder = ink, placeholder
        self.refresh()

    def _style_of(self, ink: Ink) -> Style:
        return self.look.style(ink.on(ink.bg or self.background or PAPER))

    @property
    def rich_style(self) -> Style:
        return self._style_of(self._ink)

    def get_component_rich_style(
        self, *names: str, partial: bool = False, default: Style | None = None
    ) -> Style:
        if not self.look.shades:
            caret = Ink(reverse=True)
        elif self.value and self.cursor_at_end:
            # Only its background differs from the text's, so a typed letter takes few bytes.
            caret = self._ink.on(TEXT)
        else:
            caret = Ink(PAPER, TEXT)
        inks = {"input--cursor": caret, "input--selection": SELECTED}
        return _PLAIN_TEXT + self._style_of(inks.get(names[0], FRAME))

    def render_line(self, y: int) -> Strip:
        width, caret = self.size.width, self._column(self.cursor_position)
        end = self._column(len(self.value)) + (self.has_focus and self.cursor_at_end)
        scroll = min(max(self.scroll_offset.x, caret + 2 - width), caret, end - width)
        scroll = max(0, scroll) if self.has_focus else 0
        self.set_scroll(scroll, None)
        if self.has_focus and self.screen.is_active:
            # An input method opens its window at the terminal's cursor.
            self.app.cursor_position = self.cursor_screen_offset
        used = min(width, end - scroll if self.value else max(end, width_of(self.placeholder)))
        segments, room = [], used
        for text, style, _ in super().render_line(y).simplify():
            cells = glyphs(text)
            split = room < len(cells) and not cells[room]
            cells = (*cells[: room - 1], " ") if split else cells[:room]
            segments.append(Segment("".join(cells), style))
            room -= len(cells)
        blank = self._style_of(FRAME._replace(underline=self._ink.underline))
        return Strip([*segments, Segment(" " * (width - used + room), blank)], width)


class _CaretCluster(Highlighter):
    """Input draws its caret on one code point, which would split the cluster under it."""

    def __init__(self, field: Field) -> None:
        self._field = field

    def highlight(self, text: Text) -> None:
        field = self._field
        start = field.cursor_position
        if field.has_focus:
            end = next((edge for edge in _edges(text.plain) if edge > start), start)
            text.stylize(field.get_component_rich_style("input--cursor"), start, end)


def _edges(text: str) -> list[int]:
    return [0, *accumulate(len(cluster) for cluster, _ in graphemes(text))]


_ACTIONS = {
    binding.key: binding.action
    for binding in Binding.make_bindings([*Input.BINDINGS, *Field.BINDINGS])
    if binding.action != "submit"
}
"""The editing keys. Enter is left to the page."""
