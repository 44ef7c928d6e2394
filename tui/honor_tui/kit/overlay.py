"""A painted part of a page that lies in front of the page's other widgets."""

from collections.abc import Iterable, Sequence
from functools import partial

from textual.geometry import Region
from textual.strip import Strip

from honor_tui.kit.painted import Painted
from honor_tui.kit.placement import Placed
from honor_tui.kit.surface import Surface


class Overlay(Painted, Placed):
    """It is on the screen for as long as each paint of the page calls `show`."""

    def __init__(self) -> None:
        super().__init__()
        self._picture = Surface(0, 0)

    @property
    def layer(self) -> str:
        return "overlay"

    def show(self, surface: Surface, x: int, y: int, picture: Surface) -> None:
        surface.paste(x, y, picture)
        region = Region(x, y, picture.width, picture.height)
        self.place(surface, region, partial(self._prepare, picture))

    def _prepare(self, picture: Surface) -> None:
        self._picture = picture
        self.repaint()

    def paint(self, surface: Surface) -> None:
        surface.paste(0, 0, self._picture)

    def render_lines(self, crop: Region) -> list[Strip]:
        return [_WholeStrip(strip, strip.cell_length) for strip in super().render_lines(crop)]


class _WholeStrip(Strip):
    """Textual divides a row at the edges of the widgets behind it, which blanks a wide character.

    Nothing lies in front of an overlay, so its first part can hold the whole row.
    """

    def divide(self, cuts: Iterable[int]) -> Sequence[Strip]:
        return [self, *(Strip([], 0) for _ in list(cuts)[1:])]
