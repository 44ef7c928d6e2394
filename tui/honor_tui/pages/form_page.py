"""The frame that the forms before a game share: a panel on the landscape, with notes below."""

from collections.abc import Iterable, Sequence

from textual import events
from textual.geometry import Region
from textual.widget import Widget

from honor_core.errors import HonorError
from honor_tui.kit.field import Field
from honor_tui.kit.form import Form, Row
from honor_tui.kit.keys import Key
from honor_tui.kit.landscape import paint_landscape, panel
from honor_tui.kit.lettering import fitting_scale, lettering_height, paint_lettering
from honor_tui.kit.lines import Line, wrap
from honor_tui.kit.palette import BAD, GOLD, QUIET, RED
from honor_tui.kit.surface import Surface
from honor_tui.shell import AppPage

_NOTE_ROWS = 3
_MOST_ROWS = 28


class FormPage(AppPage):
    """Override `rows`. Enter on a row with nothing to run calls `submit`, if there is a `verb`."""

    verb = ""
    widest = 92
    sign = ""
    """A word or two in large capitals, over the panel of a tall terminal."""

    def __init__(self) -> None:
        super().__init__()
        self.form = Form(self.rows)
        self.error = ""

    def widgets(self) -> Iterable[Widget]:
        return [self.form]

    def rows(self) -> Sequence[Row]:
        raise NotImplementedError

    def above(self) -> Sequence[Line]:
        """Paragraphs over the form."""
        return ()

    def submit(self) -> None:
        """A `HonorError` from here is shown under the form, which keeps all that was typed."""

    def try_submit(self) -> None:
        try:
            self.submit()
        except HonorError as error:
            self.error = self.honor.user.explain(error.problem).line

    def note(self) -> Line:
        return [(self.error, BAD)] if self.error else self.form.row.help

    def field(self) -> Field | None:
        return self.form.row.field

    def keys(self) -> Sequence[Key]:
        return self.form.keys(Key("enter", self.verb, self.try_submit) if self.verb else None)

    def press(self, event: events.Key) -> None:
        self.error = ""
        super().press(event)

    def paint(self, surface: Surface) -> None:
        paint_landscape(surface, self.look)
        width, margin = min(surface.width - 2, self.widest), 3
        text = [row for line in self.above() for row in wrap(line, width - 2 * margin - 2)]
        top = len(text) + 2 if text else 1
        around = top + _NOTE_ROWS + 3
        scale = fitting_scale(self.sign, surface.width, min(8, surface.height // 7 + 1))
        sign = lettering_height(scale) + 1 if scale and self.sign else 0
        rows = self.form.height(min(surface.height - around - sign, _MOST_ROWS))
        whole = surface.middle(width, sign + around + rows)
        if sign:
            paint_lettering(surface, whole.y, self.sign, scale, self.look, GOLD, RED)
        inside = panel(surface, whole.shrink((sign, 0, 0, 0)))
        for y, row in enumerate(text, 1):
            inside.put(margin, y, row)
        self.form.paint(inside.window(Region(margin - 1, top, inside.width - 2 * margin + 2, rows)))
        inside.paragraph(margin, top + rows + 1, self.note(), inside.width - 2 * margin, QUIET)
