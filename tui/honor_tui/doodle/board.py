"""Doodle between rounds: the last picture beside the standings."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Unpack

from textual.geometry import Region

from honor_core.doodle import GAME
from honor_core.doodle.state import State
from honor_core.game import AnyGame, GroupResult
from honor_core.sketch.canvas import Canvas
from honor_core.sketch.marks import Mark
from honor_net.steps import Drawing
from honor_tui.doodle.tile import TILES
from honor_tui.kit.board import Board
from honor_tui.kit.journal import as_named, badge
from honor_tui.kit.landscape import paint_landscape, panel
from honor_tui.kit.lines import Line
from honor_tui.kit.painted import WidgetOptions
from honor_tui.kit.palette import ACCENT, PANEL, QUIET, STRONG
from honor_tui.kit.scene import Scene
from honor_tui.kit.scoreboard import NARROWEST_COLUMN, paint_scoreboard
from honor_tui.kit.surface import Surface
from honor_tui.kit.tile import PICTURE_ROWS
from honor_tui.sketch.picture import cells_at, render

__all__ = ["BOARD", "DoodleBoard"]

_LOG_ROWS = 5
_WIDEST_SIDE = 56


class DoodleBoard(Board[State, GroupResult]):
    """With no scene, it shows a sample opening."""

    def __init__(
        self,
        game: AnyGame = GAME,
        scene: Scene[State] | None = None,
        **options: Unpack[WidgetOptions],
    ) -> None:
        super().__init__(game, scene or Scene.opening(game), **options)

    def paint(self, surface: Surface) -> None:
        paint_landscape(surface, self.look)
        view = self.scene.view
        zoom = _largest_zoom(surface, len(view.scores))
        across, down = cells_at(zoom)
        side = min(_WIDEST_SIDE, surface.width - across)
        gap = min(2, surface.width - across - side)
        whole = surface.middle(across + gap + side, max(down + 1, len(view.scores) + 2, 19))
        area = surface.window(whole)
        self._paint_picture(area.window(Region(0, 0, across, down + 1)), zoom)
        height = whole.height
        if height - down - 1 >= _LOG_ROWS:
            self._paint_log(area, Region(0, down + 1, across, height - down - 1))
        elif height - len(view.scores) - 2 >= _LOG_ROWS:
            height = len(view.scores) + 2
            self._paint_log(area, Region(across + gap, height, side, whole.height - height))
        title = "Final scores" if view.over else f"Lap {view.lap} of {view.laps}"
        inside = panel(area, Region(across + gap, 0, side, height), title)
        inside = inside.window(inside.region.shrink((0, side > 30, 0, side > 30)))
        paint_scoreboard(inside, self.scene.seats, view.scores, view.gained)

    def _paint_log(self, area: Surface, region: Region) -> None:
        area.clear(region)
        self.paint_log(area, region)

    def _paint_picture(self, surface: Surface, zoom: int) -> None:
        """Its caption is on the last row."""
        drawing = self.scene.drawing
        paper = surface.window(Region(0, 0, surface.width, surface.height - 1))
        surface.clear(surface.region)
        surface.tint(surface.region, PANEL)
        if drawing:
            paper.paste(0, 0, render(_pixels(drawing.record.marks), zoom, self.look))
            caption = self._caption(drawing)
        else:
            scale = max(1, min(paper.width // 20, paper.height // PICTURE_ROWS))
            poster = paper.middle(max(24, 19 * scale), PICTURE_ROWS * scale)
            TILES[0].paint(paper.window(poster), self.look)
            begun = self.scene.turn > 1 or self.scene.view.over
            caption = [("That turn has no picture." if begun else "Nobody has drawn yet.", QUIET)]
        surface.centre(paper.height, caption)

    def _caption(self, drawing: Drawing) -> Line:
        drawer = as_named(self.scene.seats, drawing.names)[drawing.drawer]
        return [(drawing.record.word, ACCENT), (" by ", QUIET), badge(drawer)]

    def prompt(self) -> tuple[Line, Line]:
        view, seats = self.scene.view, self.scene.seats
        if view.over:
            return "", ""
        drawer = seats[view.drawer]
        left = len(seats) * (view.laps - view.lap + 1) - view.drawer
        rounds = "This is the last round." if left == 1 else f"{left} rounds to go."
        who: Line = [("You", STRONG), " draw"] if drawer.mine else [badge(drawer), " draws"]
        return [*who, " next."], [(rounds, QUIET)]

    def legend(self) -> Sequence[tuple[str, str]]:
        return [
            (
                "Between rounds",
                "The last picture is beside everyone's points. A number with a plus is what that "
                "round gave, and your own name is underlined. Equal scores share a place.",
            )
        ]


def _largest_zoom(surface: Surface, players: int) -> int:
    """The picture gives way to the standings, which must hold everyone."""
    columns = -(-players // max(1, surface.height - 2))
    width = surface.width - columns * NARROWEST_COLUMN - 2
    fits = (
        z for z in range(6, 1, -1) if cells_at(z)[0] <= width and cells_at(z)[1] < surface.height
    )
    return next(fits, 1)


@lru_cache(maxsize=4)
def _pixels(marks: tuple[Mark, ...]) -> bytes:
    return bytes(Canvas(marks).pixels)


BOARD = DoodleBoard
