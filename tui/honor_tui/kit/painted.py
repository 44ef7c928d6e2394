"""A widget that paints all of itself on a `Surface`, and refreshes only the changed rows."""

from bisect import bisect_right
from collections.abc import Callable
from functools import lru_cache
from itertools import accumulate, compress, count, groupby
from operator import itemgetter, ne
from typing import Self, TypedDict, Unpack

from rich.segment import Segment
from textual import events
from textual.geometry import Region, Size
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from honor_tui.kit.glyphs import to_ascii
from honor_tui.kit.look import Look
from honor_tui.kit.palette import Ink
from honor_tui.kit.surface import Cell, Surface

_GLYPH, _INK = itemgetter(0), itemgetter(1)


class WidgetOptions(TypedDict, total=False):
    """The keyword arguments that every Textual widget takes."""

    name: str | None
    id: str | None
    classes: str | None
    disabled: bool


class WidgetMessage(Message):
    """A message that knows its widget, so that `@on` can match it by selector."""

    _widget: Widget | None = None

    def sent_by(self, widget: Widget) -> Self:
        self._widget = widget
        return self.set_sender(widget)

    @property
    def control(self) -> Widget | None:
        return self._widget


class Painted(Widget):
    """Override `paint`, and call `repaint` whenever what it shows has changed.

    It works in any Textual app. Borders and padding from CSS go round the surface.
    """

    DEFAULT_CSS = "Painted { width: 1fr; height: 1fr; layer: front; }"
    ALLOW_SELECT = False

    def __init__(self, **options: Unpack[WidgetOptions]) -> None:
        super().__init__(**options)
        self.overlay: Callable[[Surface], object] | None = None
        """Paints on top, for something of the parent's that passes over this widget."""
        self.surface = Surface(0, 0)
        """What was last painted."""
        self._rows: dict[int, _Row] = {}
        self._painted_look: Look | None = None
        self._stale = True

    @property
    def look(self) -> Look:
        """The app's `look` attribute. If it has none, full colour to suit its theme."""
        app = self.app
        if isinstance(look := getattr(app, "look", None), Look):
            return look
        return Look(light=not app.current_theme.dark, motion=app.animation_level != "none")

    @property
    def layer(self) -> str:
        # Textual lays out each layer apart, so "front" would overlap ordinary siblings.
        layer, parent = super().layer, self.parent
        return (
            "default"
            if layer == "front" and parent and layer not in parent.styles.layers
            else layer
        )

    def paint(self, surface: Surface) -> None:
        """Paint everything on a blank surface of the widget's size."""
        raise NotImplementedError

    def repaint(self) -> None:
        """Paint again soon. Many calls make one paint."""
        if not self._stale:
            self._stale = True
            # `call_later` would inspect the method's signature on every call.
            self.post_message(events.Callback(self._send_changes))

    def _send_changes(self) -> None:
        if self._stale and self.display and self.screen.is_current:
            width = self.surface.width
            if changed := self._paint_afresh(Size(width, self.surface.height)):
                self.refresh(*_bands(changed, width))

    def _paint_afresh(self, size: Size) -> list[int]:
        """Paint a new surface, and return the rows that changed."""
        old, new = self.surface.rows, Surface(*size)
        self._stale = False
        self.paint(new)
        if self.overlay:
            self.overlay(new)
        if self.look != self._painted_look or new.region != self.surface.region:
            changed = list(range(size.height))
            self._rows.clear()
        else:
            changed = [y for y, row in enumerate(new.rows) if row != old[y]]
        self.surface, self._painted_look = new, self.look
        for y in self._rows.keys() & changed:
            self._rows[y].update(new.rows[y])
        return changed

    def render_lines(self, crop: Region) -> list[Strip]:
        gutter = self.styles.gutter
        size = self.outer_size.region.shrink(gutter).size
        resized = size != (self.surface.width, self.surface.height)
        if self._stale or resized or self.look != self._painted_look:
            # Unless the size is new, Textual may send only some of the rows that it asks for.
            sent = crop.translate((0, -gutter.top)).line_range if resized else ()
            missed = [y for y in self._paint_afresh(size) if y not in sent]
            if missed:
                self.call_later(self.refresh, *_bands(missed, size.width))
        if any(gutter) or self.look is not getattr(self.app, "look", None):
            return super().render_lines(crop)
        # With no border to draw, and a look that suits the terminal, Textual has nothing to add.
        strips = [self.render_line(y) for y in crop.line_range]
        if crop.column_span != (0, size.width):
            return [strip.crop(*crop.column_span) for strip in strips]
        return strips

    def render_line(self, y: int) -> Strip:
        if not 0 <= y < self.surface.height:
            return Strip.blank(self.surface.width)
        if y not in self._rows:
            self._rows[y] = _Row(self.surface.rows[y], self.look)
        return self._rows[y].strip

    def on_click(self, event: events.Click) -> None:
        # A click on a child bubbles up to here, and has been dealt with.
        if any(child.region.contains(*event.screen_offset) for child in self.displayed_children):
            return
        if self.surface.click(*event.offset - self.gutter.top_left):
            self.repaint()


def _bands(rows: list[int], width: int) -> list[Region]:
    """A region for each group of neighbouring rows. Textual pays for each region."""
    tops = [y for y in rows if y - 1 not in rows]
    bottoms = [y + 1 for y in rows if y + 1 not in rows]
    return [Region(0, y, width, bottom - y) for y, bottom in zip(tops, bottoms, strict=True)]


class _Row:
    """One row, as a segment for each run of one ink. An update remakes only the runs it touches."""

    def __init__(self, cells: list[Cell], look: Look) -> None:
        self._cells = cells
        self._segment = _segments_for(look)
        self._segments: list[Segment] = []
        self._edges = [0]
        """The column where each run starts, and then the width of the row."""
        self._replace(0, 0, cells)

    def update(self, cells: list[Cell]) -> None:
        """The row must be as wide as before."""
        changed = list(compress(count(), map(ne, cells, self._cells)))
        self._cells = cells
        if changed:
            # A changed cell may join the run next to it, so that run is remade too.
            edges = self._edges
            first = bisect_right(edges, max(changed[0] - 1, 0)) - 1
            end = bisect_right(edges, min(changed[-1] + 1, len(cells) - 1))
            self._replace(first, end, cells[edges[first] : edges[end]])

    def _replace(self, first: int, end: int, cells: list[Cell]) -> None:
        """Put the runs of `cells` in place of the runs from `first` to just before `end`."""
        runs = [(tuple(map(_GLYPH, run)), ink) for ink, run in groupby(cells, _INK)]
        widths = [len(glyphs) for glyphs, _ in runs]
        self._segments[first:end] = [self._segment(glyphs, ink) for glyphs, ink in runs]
        self._edges[first : end + 1] = accumulate(widths, initial=self._edges[first])
        self.strip = Strip(self._segments, len(self._cells))


@lru_cache(maxsize=2)
def _segments_for(look: Look) -> Callable[[tuple[str, ...], Ink], Segment]:
    @lru_cache(maxsize=2048)
    def segment(glyphs: tuple[str, ...], ink: Ink) -> Segment:
        return Segment("".join(map(to_ascii, glyphs) if look.ascii else glyphs), look.style(ink))

    return segment
