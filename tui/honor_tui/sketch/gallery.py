"""The pictures of a game, to look through, watch again and save."""

import time
from collections.abc import Iterable, Sequence
from functools import partial

from textual import events
from textual.geometry import Region
from textual.widget import Widget

from honor_core.errors import HonorError
from honor_net.status import SeatInfo
from honor_net.steps import Drawing
from honor_net.storage.folders import saves_dir
from honor_tui.kit.keys import Key
from honor_tui.kit.landscape import paint_landscape
from honor_tui.kit.lines import Line
from honor_tui.kit.page import Page
from honor_tui.kit.palette import BAD, GOOD, PLAIN, QUIET, SELECTED
from honor_tui.kit.surface import Surface
from honor_tui.sketch.captions import tick_of
from honor_tui.sketch.gallery_grid import GalleryGrid
from honor_tui.sketch.panel import RoundPanel
from honor_tui.sketch.prompt import paint_notice
from honor_tui.sketch.roles.result import ResultRole
from honor_tui.sketch.sidebar import padded_box
from honor_tui.sketch.svg import as_svg, kind_of, save_svg


class GalleryScreen(Page):
    def __init__(
        self,
        drawings: Sequence[Drawing],
        seats: Sequence[SeatInfo],
        *,
        may_save: bool,
        place: int = 0,
    ) -> None:
        """There must be at least one drawing."""
        super().__init__()
        self._drawings, self._seats, self._may_save = tuple(drawings), seats, may_save
        self.place = place
        self._grid = GalleryGrid(self._drawings, seats)
        self.panel = RoundPanel()
        self.panel.aside = self._paint_list
        self.panel.display = False

    def widgets(self) -> Iterable[Widget]:
        return [self.panel]

    def on_mount(self) -> None:
        if len(self._drawings) == 1:
            self._open(0)

    def _open(self, place: int) -> ResultRole:
        self.place = place % len(self._drawings)
        self.panel.display = True
        role = self.panel.show_result(self._drawings[self.place], self._seats)
        role.advice = [("Space draws it again.", QUIET)]
        return role

    def _close(self) -> None:
        if self.panel.display and len(self._drawings) > 1:
            self.panel.display = False
        else:
            self.back()

    def _move(self, key: str) -> None:
        down = 1 if self.panel.display else self._grid.columns
        place = self.place + {"left": -1, "right": 1, "up": -down, "down": down}[key]
        if self.panel.display:
            self._open(place)
        else:
            self.place = max(0, min(place, len(self._drawings) - 1))

    def _draw_again(self) -> None:
        self.run_worker(self.panel.play_back(self._open(self.place)), exclusive=True)

    def _save(self, drawings: Sequence[Drawing]) -> None:
        svg = as_svg(drawings, [seat.name for seat in self._seats])
        try:
            folder = saves_dir().with_name("pictures")
            path = save_svg(svg, folder, time.strftime(f"{kind_of(drawings).lower()}-%Y%m%d-%H%M"))
        except HonorError as error:
            self.panel.notice = [(str(error), BAD)]
        else:
            self.panel.notice = [("Saved as ", GOOD), str(path)]

    def heading(self) -> Line:
        won = sum(drawing.record.guessed for drawing in self._drawings)
        whole = f"{won} of {len(self._drawings)} guessed"
        return ["GALLERY   ", (self.panel.headline if self.panel.display else whole, PLAIN)]

    def corner(self) -> Line:
        return f"Picture {self.place + 1} of {len(self._drawings)}"

    def paint(self, surface: Surface) -> None:
        if not self.panel.display:
            paint_landscape(surface, self.look)
            self._grid.paint(surface, self.place, self.look, self._open)
            paint_notice(surface, surface.region.shrink((0, 1, 0, 1)), self.panel.notice)

    def keys(self) -> Sequence[Key]:
        opening = Key("enter", "open", partial(self._open, self.place))
        keys = [
            Key("enter", "next", partial(self._move, "right")) if self.panel.display else opening,
            Key("left right up down", "pick", self._move, cap="←→", named=True),
            Key("space", "redraw", self._draw_again, "Watch this picture being drawn"),
            Key("escape", "back", self._close),
        ]
        if self._may_save:
            this = self._drawings[self.place : self.place + 1]
            everything = "Save all the pictures as one SVG file"
            keys += [
                Key("s", "save", partial(self._save, self._drawings), everything),
                Key("o", "save one", partial(self._save, this), "Save this one as an SVG file"),
            ]
        return keys

    def press(self, event: events.Key) -> None:
        if not self.panel.press(event):
            super().press(event)

    def on_round_panel_changed(self) -> None:
        self.repaint()

    def _paint_list(self, surface: Surface, region: Region) -> None:
        box = padded_box(surface, region, "Pictures")
        first = max(0, min(self.place - box.height // 2, len(self._drawings) - box.height))
        for y, drawing in enumerate(self._drawings[first : first + box.height]):
            ink = SELECTED if first + y == self.place else PLAIN
            box.put(
                0,
                y,
                [tick_of(drawing), " ", (f" {drawing.record.word} ", ink)],
                width=box.width,
            )
            box.spot(Region(0, y, box.width, 1), partial(self._open, first + y))
