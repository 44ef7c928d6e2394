"""A whole screen: a title row, a body, and a footer made from its keys."""

from collections.abc import Iterable, Sequence

from textual import events
from textual.app import ComposeResult
from textual.geometry import Region, Size
from textual.screen import Screen
from textual.widget import Widget

from honor_tui.kit.base_app import BaseApp
from honor_tui.kit.field import Field
from honor_tui.kit.keys import Key, dispatch, paint_footer
from honor_tui.kit.lines import Line, spans, width_of, wrap
from honor_tui.kit.look import Look
from honor_tui.kit.painted import Painted
from honor_tui.kit.palette import ACCENT, PANEL, QUIET, Ink
from honor_tui.kit.surface import Surface

SMALLEST = Size(80, 24)

Section = tuple[str, str]
"""A heading and its paragraph."""


class Backdrop(Painted):
    """Behind a page's widgets, or in front of them while the terminal is too small."""

    DEFAULT_CSS = """
    Backdrop { layer: back; }
    Backdrop.curtain { layer: curtain; }
    """

    def __init__(self, page: "Page") -> None:
        super().__init__()
        self._page = page

    def paint(self, surface: Surface) -> None:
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
    """Override `heading`, `paint` and `keys`; `widgets` too, for a board or a canvas.

    Nothing takes Textual's focus. A key goes to `field`, if there is one, and then to `keys`.
    The page repaints after every key and click.
    """

    DEFAULT_CSS = "Page { layers: back front curtain; overflow: hidden hidden; }"
    AUTO_FOCUS = ""

    def __init__(self) -> None:
        super().__init__()
        self._backdrop = Backdrop(self)

    @property
    def look(self) -> Look:
        assert isinstance(self.app, BaseApp)
        return self.app.look

    @property
    def cramped(self) -> bool:
        width, height = self.app.size
        return width < SMALLEST.width or height < SMALLEST.height

    def widgets(self) -> Iterable[Widget]:
        """Widgets in front of the body. Their CSS margins keep them off the other rows."""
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

    def field(self) -> Field | None:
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
        leave = [key for key in keys if "escape" in key.all] or [Key("escape", "back", self.back)]
        cap = "F1" if self.field() else "?"
        helping = Key("f1 ?", "help", self.open_help, "This help", cap)
        return [*(key for key in keys if key not in leave), helping, leave[0]]

    def open_help(self) -> None:
        from honor_tui.kit.text_page import HelpPage

        self.app.push_screen(HelpPage(self.all_keys(), self.help()))

    def repaint(self) -> None:
        self._backdrop.repaint()

    def paint_page(self, surface: Surface) -> None:
        surface.fill(Region(0, 0, surface.width, 1), " ", Ink(bg=PANEL))
        corner = list(spans(self.corner(), QUIET))
        surface.right(surface.width - 1, 0, corner)
        surface.put(1, 0, self.heading(), ACCENT, surface.width - width_of(corner) - 3)
        self.paint(surface.window(Region(0, 1, surface.width, surface.height - 2)))
        paint_footer(surface, self.all_keys())

    def paint_picture(self, surface: Surface) -> None:
        """Paint the page with its widgets, as they last looked, for a dialog to lie on."""
        self.paint_page(surface)
        for child in self.walk_children(Painted):
            if child is not self._backdrop and child.display:
                surface.paste(0, child.styles.margin.top, child.surface)

    def press(self, event: events.Key) -> None:
        field = self.field()
        if not (field and field.press(event)):
            dispatch(self.all_keys(), event)

    def compose(self) -> ComposeResult:
        yield self._backdrop
        yield from self.widgets()

    def on_key(self, event: events.Key) -> None:
        event.stop()
        event.prevent_default()
        # A key typed ahead may arrive after the one before it has left this page.
        if not self.is_active:
            self.app.post_message(events.Key(event.key, event.character))
        elif not self.cramped:
            self.press(event)
            self._repaint_all()

    def on_paste(self, event: events.Paste) -> None:
        if field := self.field():
            field.insert(event.text.strip())
            self._repaint_all()

    def on_click(self) -> None:
        self.repaint()

    def on_resize(self) -> None:
        self._backdrop.set_class(self.cramped, "curtain")

    def on_screen_resume(self) -> None:
        self._repaint_all()

    def _repaint_all(self) -> None:
        for child in self.walk_children(Painted):
            child.repaint()
