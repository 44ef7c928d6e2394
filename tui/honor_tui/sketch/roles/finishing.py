"""The drawer goes on with a picture that has been guessed. There is no clock, and no score."""

from collections.abc import Callable
from dataclasses import replace

from textual.geometry import Region

from honor_core.sketch.live_picture import LivePicture
from honor_core.sketch.marks import Mark
from honor_core.sketch.record import Record
from honor_tui.kit.keys import Key
from honor_tui.kit.lines import Line
from honor_tui.kit.palette import BAD
from honor_tui.kit.surface import Surface
from honor_tui.sketch import banner
from honor_tui.sketch.canvas import Canvas
from honor_tui.sketch.roles.base import RolePanel, RoundPlayers
from honor_tui.sketch.roles.drawing import can_draw, pen_advice
from honor_tui.sketch.roles.result import ResultRole
from honor_tui.sketch.toolbox import paint_toolbox, toolbox_height
from honor_tui.sketch.wording import PICTURE_FULL


class Finishing(ResultRole):
    def __init__(
        self, panel: RolePanel, players: RoundPlayers, record: Record, done: Callable[[], object]
    ) -> None:
        """`record` has the picture as it stands."""
        super().__init__(panel, players, record)
        self._done = done
        self._picture = LivePicture()
        self._picture.add(record.marks)

    def headline(self) -> str:
        return "Finish your picture"

    def update_canvas(self, canvas: Canvas) -> None:
        canvas.follow(self.record.marks)
        canvas.read_only, canvas.caption = False, ""

    def send(self, mark: Mark) -> bool:
        if not can_draw(self.panel, mark):
            return False
        if not self._picture.add([mark]):
            self.panel.remark = [(PICTURE_FULL, BAD)]
            return False
        self.record = replace(self.record, marks=self._picture.marks)
        return True

    def keys(self) -> list[Key]:
        done = Key("enter", "done", self._done, "Keep the picture as it is now")
        # While a shape is being placed, Enter finishes the shape.
        return self.panel.canvas.keys([] if self.panel.canvas.pen.anchor else [done])

    def paint_banner(self, surface: Surface) -> None:
        banner.paint_word(surface, "Finish", self.record.word, self.panel.look)

    def prompt(self) -> Line:
        return pen_advice(self.panel.canvas.pen)

    def cache_key(self) -> object:
        pen = self.panel.canvas.pen
        return pen.tool, pen.colour, pen.width, pen.step, self.prompt()

    def paint_side(self, surface: Surface, side: Region) -> int:
        paint_toolbox(surface, side, self.panel.canvas.pen, self.panel.look)
        return toolbox_height(side)
