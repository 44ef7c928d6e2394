"""The invite, as it is shown during a game."""

from collections.abc import Callable, Sequence

from textual.geometry import Region, Size

from honor_tui.kit.dialog import Dialog
from honor_tui.kit.form import Row
from honor_tui.kit.lines import Span, wrap
from honor_tui.kit.palette import PANEL, QUIET, Ink
from honor_tui.kit.qr import qr_picture, why_no_qr
from honor_tui.kit.surface import Surface

_LEAST_TEXT = 35


class InviteDialog(Dialog):
    """With a link for phones, its QR code stands beside the text."""

    def __init__(self, text: str, rows: Callable[[], Sequence[Row]], link: str | None) -> None:
        super().__init__("The invite", text, rows)
        self._link = link

    @property
    def _room_for_code(self) -> Size:
        return Size(self.app.size.width - _LEAST_TEXT, self.app.size.height - 1)

    @property
    def _code(self) -> Surface | None:
        return qr_picture(self._link, self._room_for_code, self.look) if self._link else None

    @property
    def _width(self) -> int:
        code = self._code
        return min(super()._width, self.app.size.width - code.width) if code else super()._width

    def _box_size(self) -> Size:
        width, height = super()._box_size()
        code = self._code or Surface(0, 0)
        return Size(width + code.width, min(max(height, code.height), self.app.size.height - 1))

    def _text_rows(self) -> list[list[Span]]:
        rows = super()._text_rows()
        if self._link and not self._code:
            why = why_no_qr(self._link, self._room_for_code, self.app.size, self.look)
            rows += wrap(why, self._width - 6, QUIET)
        return rows

    def _paint_box(self, surface: Surface) -> None:
        if code := self._code:
            surface.fill(surface.region, " ", Ink(bg=PANEL))
            surface.paste(self._width, (surface.height - code.height) // 2, code)
        super()._paint_box(surface.window(Region(0, 0, self._width, surface.height)))
