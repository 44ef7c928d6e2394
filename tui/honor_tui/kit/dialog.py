"""A box with some text and a few choices, over a faded picture of the page beneath."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache, partial

from textual.geometry import Region

from honor_tui.kit.field import Field
from honor_tui.kit.form import Form, Row
from honor_tui.kit.keys import Key, paint_footer
from honor_tui.kit.lines import wrap
from honor_tui.kit.page import Page
from honor_tui.kit.palette import ACCENT, FAINT, GOLD, PANEL, PAPER, QUIET, TEXT, Ink
from honor_tui.kit.surface import Surface


class Dialog(Page):
    """Running a row closes the dialog first. Changing one leaves it open."""

    def __init__(
        self, title: str, text: str = "", rows: Callable[[], Sequence[Row]] | None = None
    ) -> None:
        super().__init__()
        self.caption = title
        self.text = text
        self._rows = rows or (lambda: [Row("OK", run=lambda: None, verb="close")])
        self.form = Form(self._closing_rows)

    def _closing_rows(self) -> list[Row]:
        return [replace(row, run=row.run and partial(self._run, row.run)) for row in self._rows()]

    def _run(self, action: Callable[[], object]) -> None:
        self.dismiss()
        action()

    def keys(self) -> Sequence[Key]:
        return self.form.keys()

    def field(self) -> Field | None:
        return self.form.row.field

    def paint_page(self, surface: Surface) -> None:
        stack = self.app.screen_stack
        beneath = stack[stack.index(self) - 1] if self in stack else None
        if isinstance(beneath, Page):
            beneath.paint_picture(surface)
            surface.spots.clear()
            surface.restyle(surface.region, _faded if self.look.shades else lambda _: Ink(FAINT))
        width = 62 if self.text else 50
        rows = [row for part in self.text.splitlines() for row in wrap(part, width - 6)]
        helped = any(row.help for row in self.form.rows())
        above = len(rows) + 2 if rows else 1
        menu = self.form.height(max(surface.height // 2, 10))
        region = surface.middle(width, above + menu + 3 * helped + 3)
        surface.clear(region)
        inside = surface.box(region, [(self.caption, ACCENT)], Ink(GOLD), bg=PANEL)
        for y, row in enumerate(rows, 1):
            inside.put(2, y, row)
        self.form.paint(inside.window(Region(1, min(above, inside.height - menu), width - 4, menu)))
        inside.paragraph(2, above + menu + 1, self.form.row.help, width - 6, QUIET)
        paint_footer(surface, self.all_keys())


@lru_cache(maxsize=2048)
def _faded(ink: Ink) -> Ink:
    return Ink((ink.fg or TEXT).towards(PAPER, 0.65), (ink.bg or PAPER).towards(PAPER, 0.65))
