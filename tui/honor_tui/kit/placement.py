"""Puts Textual's own widgets on a painted page, at the places that the painting leaves for them.

A painter reserves a region of its `Surface` with `Placed.place`. After each paint, the page's
`Placement` mounts, moves and removes widgets to match. Their state does not depend on being
mounted, so keys that are typed ahead of the screen still reach them.
"""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any

from textual import events
from textual.geometry import Offset, Region
from textual.message import Message
from textual.screen import Screen
from textual.widget import Widget

from honor_core.frozen import frozen
from honor_tui.kit.look import Look
from honor_tui.kit.palette import Colour
from honor_tui.kit.surface import Surface


class Placed(Widget):
    """Mixed into a stock widget, after it: `class Field(Input, Placed)`."""

    background: Colour | None = None
    """The colour that was painted where it lies."""

    @property
    def look(self) -> Look:
        look = getattr(self.app, "look", None)
        return look if isinstance(look, Look) else Look(light=not self.app.current_theme.dark)

    def place(self, surface: Surface, region: Region, prepare: Callable[[], object]) -> None:
        """Show the widget in this region. The page that shows it calls `prepare` first."""
        surface.spot(region, _Slot(self, prepare))
        self._update_front_page()

    def post_message(self, message: Message) -> bool:
        # Textual sends keys to the focused widget's own queue. In a burst, that would let a key
        # overtake the earlier one that moves the focus, so the page takes them all, in order.
        if isinstance(message, events.Key | events.Paste) and _placement_of(self.parent):
            assert self.parent is not None
            return self.parent.post_message(message)
        return super().post_message(message)

    def drop_focus(self) -> None:
        """Unlike `blur`, this gives the focus to no other widget."""
        if isinstance(page := self.parent, Screen) and page.focused is self:
            page.set_focus(None)
        self.has_focus = False

    def on_unmount(self) -> None:
        self.drop_focus()
        # Another page may be waiting for this widget, as for the chat line.
        self._update_front_page()

    def _update_front_page(self) -> None:
        # Outside a running app, or as one ends, there is no page. Textual raises RuntimeError.
        with suppress(RuntimeError):
            if (stack := self.app.screen_stack) and (placement := _placement_of(stack[-1])):
                placement.update_soon()


@frozen
class _Slot:
    """Kept among a surface's clickable regions, which gives it their offsets and clipping."""

    widget: Placed
    prepare: Callable[[], object]

    def __call__(self) -> None:
        """The widget takes its own clicks."""


class Placement:
    def __init__(
        self,
        page: Screen[Any],
        surfaces: Callable[[], Iterable[tuple[Offset, Surface]]],
        typed_in: Callable[[], Placed | None],
    ) -> None:
        """`surfaces` gives what the page has painted, each with its place on the screen."""
        self._page = page
        self._surfaces = surfaces
        self._typed_in = typed_in
        self._due = False
        self.permanent: list[Placed] = []
        """Widgets that are hidden while they have no place. Any other is removed."""

    def update_soon(self) -> None:
        if not self._due:
            self._due = True
            self._page.call_later(self._update)

    def page_painted(self) -> None:
        """Update, unless there is nothing to undo. A widget that is placed asks for its own."""
        page = self._page
        if page.app.cursor_position or any(isinstance(child, Placed) for child in page.children):
            self.update_soon()

    def lay_out(self, surfaces: Iterable[tuple[Offset, Surface]]) -> list[Placed]:
        """Give each widget its region. Returns those that this page has, or is free to mount."""
        # If a widget is placed twice, as on a page and on the panel that covers it, the last wins.
        slots = {
            slot.widget: (slot, region + origin, surface.rows[region.y][region.x][1].bg)
            for origin, surface in surfaces
            for region, slot in surface.spots
            if isinstance(slot, _Slot) and region
        }
        page, placed = self._page, []
        for widget, (slot, region, background) in slots.items():
            if widget.parent is page or (widget.parent is None and page.is_active):
                _move(widget, region, background)
                slot.prepare()
                placed.append(widget)
            elif page.is_active:
                # A widget has one parent. It comes here once the other page has let it go.
                widget.drop_focus()
                widget.remove()
        return placed

    def _update(self) -> None:
        page = self._page
        placed = self.lay_out(self._surfaces()) if page in page.app.screen_stack else None
        self._due = False
        if placed is None:
            return
        if new := [widget for widget in placed if widget.parent is None]:
            page.mount(*new)
        wanted = (self._typed_in(), *self.permanent)
        focus = next((widget for widget in wanted if widget in placed), None)
        if focus or isinstance(page.focused, Placed):
            page.set_focus(focus, scroll_visible=False)
        if page.is_active and self._typed_in() is None and isinstance(page.focused, Placed | None):
            page.app.cursor_position = Offset()
        for child in page.children:
            if isinstance(child, Placed) and child not in placed:
                child.display = False
                if child not in self.permanent:
                    child.remove()


def _move(widget: Placed, region: Region, background: Colour | None) -> None:
    styles = widget.styles
    styles.layer, styles.position, widget.display = "placed", "absolute", True
    styles.offset, styles.width, styles.height = region.offset, region.width, region.height
    if background != widget.background:
        widget.background = background
        widget.refresh()


def _placement_of(node: object) -> Placement | None:
    placement = getattr(node, "placement", None)
    return placement if isinstance(placement, Placement) else None
