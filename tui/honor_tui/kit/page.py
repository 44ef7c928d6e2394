"""A whole screen: a title row, a body, and a footer made from its keys."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Protocol, cast

from textual import events
from textual.app import ComposeResult
from textual.geometry import Offset, Region, Size
from textual.layout import DockArrangeResult
from textual.screen import Screen
from textual.strip import Strip
from textual.widget import Widget

from honor_tui.kit.keys import Key, dispatch, paint_footer
from honor_tui.kit.lines import Line, spans, width_of, wrap
from honor_tui.kit.look import Look
from honor_tui.kit.painted import Painted
from honor_tui.kit.palette import ACCENT, PANEL, QUIET, Ink
from honor_tui.kit.placement import Placed, Placement
from honor_tui.kit.surface import Surface

if TYPE_CHECKING:
    from honor_tui.kit.field import Field

SMALLEST = Size(80, 24)

Section = tuple[str, str]
"""A heading and its paragraph."""


class PageApp(Protocol):
    """What a page needs of its app. `BaseApp` provides it."""

    look: Look

    def help_page(self, keys: Sequence[Key], sections: Sequence[Section]) -> Screen[None]: ...


class Backdrop(Painted):
    """Behind a page's widgets, or in front of them while the terminal is too small."""

    DEFAULT_CSS = """
    Backdrop { layer: back; }
    Backdrop.too-small { layer: too-small; }
    """

    def __init__(self, page: "Page") -> None:
        super().__init__()
        self._page = page

    def paint(self, surface: Surface) -> None:
        self._page.placement.page_painted()
        if not self._page.cramped:
            self._page.paint_page(surface)
            return
        need, have = "{}x{}".format(*SMALLEST), f"{surface.width}x{surface.height}"
        rows = [
            *wrap("A little more room, please", surface.width, ACCENT),
            *wrap(f"Honor System needs {need}. This window is {have}.", surface.width),
            *wrap("Make it larger to go on.", surface.width, QUIET),
        ]
        for y, row in enumerate(rows, max(0, (surface.height - len(rows)) // 2)):
            surface.centre(y, row)


class Page(Screen[None], inherit_bindings=False):
    """Override `heading`, `paint` and `keys`; `widgets` too, for a board, a canvas or a form.

    Every key comes to the page, in the order typed. It goes to `field`, if there is one, and
    then to `keys`. The page repaints after every key and click.
    """

    DEFAULT_CSS = "Page { layers: back front placed overlay too-small; overflow: hidden hidden; }"
    AUTO_FOCUS = ""

    def __init__(self) -> None:
        super().__init__()
        self._backdrop = Backdrop(self)
        self.placement = Placement(self, self._surfaces, self.field)
        self._arranged_size = Size()

    @property
    def look(self) -> Look:
        return cast(PageApp, self.app).look

    @property
    def cramped(self) -> bool:
        width, height = self.app.size
        return width < SMALLEST.width or height < SMALLEST.height

    def widgets(self) -> Iterable[Widget]:
        """Widgets in front of the body. Their CSS margins keep them off the other rows.

        A `Placed` one goes where `paint` puts it. Listed here, it is in the first frame.
        """
        return ()

    def heading(self) -> Line:
        """The left of the title row."""
        return ""

    def corner(self) -> Line:
        """The right of the title row."""
        return ""

    def paint(self, surface: Surface) -> None:
        """Paint every row between the title row and the footer."""

    def keys(self) -> Sequence[Key]:
        """The keys that work now. Help is added, and so is Esc unless it is listed."""
        return ()

    def field(self) -> "Field | None":
        """The text field that is being typed in."""
        return None

    def help(self) -> Sequence[Section]:
        """What the help says below the keys."""
        return ()

    def back(self) -> None:
        """Leave the page. If it is the only one, the app ends."""
        if len(self.app.screen_stack) > 2:
            self.app.pop_screen()
        else:
            self.app.exit()

    def all_keys(self) -> list[Key]:
        keys = list(self.keys())
        leave = next((key for key in keys if "escape" in key.all), Key("escape", "back", self.back))
        cap = "F1" if self.field() else "?"
        helping = Key("f1 ?", "help", self.open_help, "This help", cap)
        return [*(key for key in keys if "escape" not in key.all), helping, leave]

    def open_help(self) -> None:
        self.app.push_screen(cast(PageApp, self.app).help_page(self.all_keys(), self.help()))

    def repaint(self) -> None:
        self._backdrop.repaint()

    def paint_page(self, surface: Surface) -> None:
        surface.fill(Region(0, 0, surface.width, 1), " ", Ink(bg=PANEL))
        corner = list(spans(self.corner(), QUIET))
        surface.right(surface.width - 1, 0, corner)
        surface.put(1, 0, self.heading(), ACCENT, surface.width - width_of(corner) - 3)
        self.paint(surface.window(Region(0, 1, surface.width, surface.height - 2)))
        paint_footer(surface, self.all_keys())

    def _surfaces(self) -> Iterable[tuple[Offset, Surface]]:
        """What is painted on the screen now, each part with its origin."""
        for child in self.walk_children(Painted):
            if child.display and all(parent.display for parent in child.ancestors):
                yield child.content_region.offset, child.surface

    def _preview(self, size: Size) -> Iterable[tuple[Offset, Surface]]:
        """The same, painted ahead of the frame, so that a form is in place when it is sent."""
        surface = Surface(*size)
        if not self.cramped:
            self.paint_page(surface)
        return [(Offset(), surface)]

    def press(self, event: events.Key) -> None:
        field = self.field()
        if not (field and field.press(event)):
            dispatch(self.all_keys(), event)

    def paste(self, text: str) -> None:
        if field := self.field():
            field.insert(text.strip())

    def compose(self) -> ComposeResult:
        yield self._backdrop
        widgets = list(self.widgets())
        self.placement.permanent = [widget for widget in widgets if isinstance(widget, Placed)]
        if self.placement.permanent:
            self._arranged_size = self.app.size
            placed = self.placement.lay_out(self._preview(self.app.size))
            widgets += [widget for widget in placed if widget not in widgets]
        yield from widgets

    def arrange(self, size: Size, optimal: bool = False) -> DockArrangeResult:
        if self.placement.permanent and size != self._arranged_size:
            self._arranged_size = size
            self.placement.lay_out(self._preview(size))
        return super().arrange(size, optimal)

    def render_lines(self, crop: Region) -> list[Strip]:
        # Textual renders the screen's own background for every frame, though none of it shows.
        if self._backdrop.outer_size == self.outer_size:
            return [Strip.blank(crop.width)] * crop.height
        return super().render_lines(crop)

    def on_key(self, event: events.Key) -> None:
        focused = self.focused
        if focused and not isinstance(focused, Placed | Painted):
            # Any other Textual widget gets its keys from the app's bindings, so they bubble.
            binding = self.active_bindings.get(event.key)
            if binding and binding.node is focused:
                return
        event.stop()
        event.prevent_default()
        # A key typed ahead may arrive after the one before it has left this page.
        if not self.is_active:
            self.app.post_message(events.Key(event.key, event.character))
        elif not self.cramped:
            self.press(event)
            self._repaint_all()

    def on_paste(self, event: events.Paste) -> None:
        event.stop()
        if not self.is_active:
            self.app.post_message(events.Paste(event.text))
        else:
            self.paste(event.text)
            self._repaint_all()

    def on_click(self) -> None:
        self.repaint()

    def on_descendant_focus(self) -> None:
        # A click in a field has moved the form's cursor.
        self.repaint()

    def on_descendant_blur(self) -> None:
        # Textual blurs a field that its last page reports as hidden. It must get the focus back.
        self.placement.update_soon()

    def on_resize(self) -> None:
        self._backdrop.set_class(self.cramped, "too-small")

    def on_screen_resume(self) -> None:
        self._repaint_all()

    def _repaint_all(self) -> None:
        for child in self.walk_children(Painted):
            child.repaint()
