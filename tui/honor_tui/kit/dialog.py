"""A box with some text and a few choices, over the faded page beneath."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from textual.filter import LineFilter
from textual.geometry import Offset, Region, Size
from textual.screen import ModalScreen
from textual.widget import Widget

from honor_tui.kit.form import Form, Row
from honor_tui.kit.keys import Key, paint_footer
from honor_tui.kit.lines import Span, wrap
from honor_tui.kit.page import Page
from honor_tui.kit.painted import Painted
from honor_tui.kit.palette import ACCENT, GOLD, PANEL, QUIET, Ink
from honor_tui.kit.surface import Surface
from honor_tui.kit.theme import FadeFilter

if TYPE_CHECKING:
    from honor_tui.kit.field import Field


class _Part(Painted):
    def __init__(self, paint: Callable[[Surface], object], id: str) -> None:
        super().__init__(id=id)
        self._paint = paint

    def paint(self, surface: Surface) -> None:
        self._paint(surface)


class Dialog(Page, ModalScreen[None]):
    """Running a row closes the dialog first. Changing one leaves it open."""

    DEFAULT_CSS = """
    Dialog, Dialog:ansi { background: transparent; }
    Dialog > Backdrop { display: none; }
    Dialog > Backdrop.too-small { display: block; }
    Dialog > #box { position: absolute; }
    Dialog > #footer { dock: bottom; height: 1; }
    """

    def __init__(
        self, title: str, text: str = "", rows: Callable[[], Sequence[Row]] | None = None
    ) -> None:
        super().__init__()
        self.caption = title
        self.text = text
        self._rows = rows or (lambda: [Row("OK", run=lambda: None, verb="close")])
        self.form = Form(self._closing_rows)
        self._box = _Part(self._paint_box, "box")
        self._footer = _Part(lambda surface: paint_footer(surface, self.all_keys()), "footer")
        self._fade: FadeFilter | None = None

    @classmethod
    def confirm(cls, title: str, text: str, yes: str, action: Callable[[], object]) -> "Dialog":
        """A question whose cursor starts on the answer that changes nothing."""
        rows = [Row("Cancel", run=lambda: None), Row(yes, run=action)]
        return cls(title, text, lambda: rows)

    def _closing_rows(self) -> list[Row]:
        return [replace(row, run=row.run and partial(self._run, row.run)) for row in self._rows()]

    def _run(self, action: Callable[[], object]) -> None:
        self.dismiss()
        action()

    def keys(self) -> Sequence[Key]:
        return self.form.keys()

    def field(self) -> "Field | None":
        return self.form.row.field

    def widgets(self) -> Iterable[Widget]:
        return [self._box, self._footer, self.form]

    def repaint(self) -> None:
        self._box.repaint()
        self._footer.repaint()

    def get_line_filters(self) -> Sequence[LineFilter]:
        """A transparent screen's own lines are those of the page beneath."""
        if self._fade is None or self._fade.look != self.look:
            self._fade = FadeFilter(self.look)
        return [self._fade]

    def _surfaces(self) -> Iterable[tuple[Offset, Surface]]:
        return self._preview(self.app.size)

    def _preview(self, size: Size) -> Iterable[tuple[Offset, Surface]]:
        """Size the box to its contents, in the middle of the screen."""
        region = Surface(size.width, size.height).middle(*self._box_size())
        styles = self._box.styles
        styles.offset, styles.width, styles.height = region.offset, region.width, region.height
        surface = Surface(*region.size)
        self._paint_box(surface)
        return [] if self.cramped else [(region.offset, surface)]

    def _box_size(self) -> Size:
        helped = any(row.help for row in self.form.rows())
        return Size(self._width, self._text_height() + self._form_height() + 3 * helped + 3)

    @property
    def _width(self) -> int:
        return 62 if self.text else 50

    def _text_rows(self) -> list[list[Span]]:
        return [row for part in self.text.splitlines() for row in wrap(part, self._width - 6)]

    def _text_height(self) -> int:
        rows = self._text_rows()
        return len(rows) + 2 if rows else 1

    def _form_height(self) -> int:
        """Rows spread over half of the screen. A long list takes more, before it scrolls."""
        height = self.app.size.height
        lines = sum(1 + (row.section is not None) for row in self._rows())
        return self.form.height(max(height // 2, 10, min(lines, height - 7 - self._text_height())))

    def _paint_box(self, surface: Surface) -> None:
        width, above, menu = self._width, self._text_height(), self._form_height()
        inside = surface.box(surface.region, [(self.caption, ACCENT)], Ink(GOLD), bg=PANEL)
        for y, row in enumerate(self._text_rows(), 1):
            inside.put(2, y, row)
        self.form.paint(inside.window(Region(1, min(above, inside.height - menu), width - 4, menu)))
        inside.paragraph(2, above + menu + 1, self.form.row.help, width - 6, QUIET)
