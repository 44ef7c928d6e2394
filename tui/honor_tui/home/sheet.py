"""The frame that the forms before a game share: a panel on the landscape, with notes below."""

from collections.abc import Sequence

from textual import events
from textual.geometry import Region

from honor_core.errors import HonorError
from honor_tui.app_page import AppPage
from honor_tui.home.scenery import paint_scenery
from honor_tui.kit.field import Field
from honor_tui.kit.form import Form, Row
from honor_tui.kit.keys import Key
from honor_tui.kit.lines import Line, wrap
from honor_tui.kit.palette import BAD, PANEL, QUIET
from honor_tui.kit.surface import Surface

_NOTE_ROWS = 3


def panel(surface: Surface, region: Region, title: Line = "") -> Surface:
    """A framed panel that hides the landscape. Returns its inside."""
    surface.clear(region)
    return surface.box(region, title, bg=PANEL)


def paint_sheet(
    surface: Surface, form: Form, above: Sequence[Line], note: Line, width: int
) -> None:
    """Some paragraphs, the form, and a note on the row that the cursor is on."""
    width = min(surface.width - 2, width)
    margin = 3
    text = [row for line in above for row in wrap(line, width - 2 * margin - 2)]
    top = len(text) + 2 if text else 1
    spare = surface.height - top - _NOTE_ROWS - 3
    rows = form.height(spare)
    inside = panel(surface, surface.middle(width, top + rows + _NOTE_ROWS + 3))
    for y, row in enumerate(text, 1):
        inside.put(margin, y, row)
    form.paint(inside.window(Region(margin - 1, top, inside.width - 2 * margin + 2, rows)))
    inside.paragraph(margin, top + rows + 1, note, inside.width - 2 * margin, QUIET)


class FormPage(AppPage):
    """Override `rows`. Enter on a row with nothing to run calls `submit`, if there is a `verb`."""

    verb = ""
    widest = 92

    def __init__(self) -> None:
        super().__init__()
        self.form = Form(self.rows)
        self.error = ""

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
            self.error = " ".join(str(error).splitlines())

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
        paint_scenery(surface, self.look)
        paint_sheet(surface, self.form, self.above(), self.note(), self.widest)
