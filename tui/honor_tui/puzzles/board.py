"""Sticky Pit's board with a puzzle on it. Unlike a game's, it suggests no move."""

from collections.abc import Sequence

from textual.geometry import Region

from honor_core.game import Choice
from honor_core.house_rules import settle
from honor_core.sticky_pit import GAME
from honor_core.sticky_pit.actions import Action
from honor_core.sticky_pit.board import SEATS, opponents
from honor_core.sticky_pit.state import State, View
from honor_net.opponents import planned_names
from honor_net.status import Presence, SeatInfo
from honor_tui.kit.board import PainterBoard
from honor_tui.kit.journal import text_area
from honor_tui.kit.scene import Offer, Scene
from honor_tui.kit.surface import Surface
from honor_tui.sticky_pit.painter import StickyPitPainter
from honor_tui.sticky_pit.picker import Picker

_RIVALS = "medium"
"""The bot that played the moves out."""


class _Painter(StickyPitPainter):
    def _best_of(self, options: Sequence[Action]) -> Action:
        # The medium bot's choice, where a game starts the cursor, is often the answer.
        return options[0]


class PuzzleBoard(PainterBoard[View, Action]):
    """The log's box has a title of its own, and shows the first lines of `journal`."""

    painter: _Painter

    def __init__(self, state: State, player: str) -> None:
        self._player = player
        self.log_title = ""
        super().__init__(_Painter(GAME, self._scene_of(state)))

    @property
    def picker(self) -> Picker:
        assert self.painter.picker
        return self.painter.picker

    @property
    def names(self) -> list[str]:
        return [info.name for info in self.scene.seats]

    def set_up(self, state: State) -> None:
        self.set_offer(None)
        self.show(self._scene_of(state))
        self.set_offer(Offer(Choice(state.seat, state.options)))
        self.picker.advises = False

    def _scene_of(self, state: State) -> Scene[View]:
        names = planned_names(("you", *[_RIVALS] * (len(SEATS) - 1)), {0: self._player})
        order = (state.seat, *opponents(state.seat))
        seats = tuple(
            SeatInfo(seat, names[place], _RIVALS, place, None, Presence.BOT, False)
            if place
            else SeatInfo(seat, self._player, "person", place, None, Presence.HERE, True)
            for seat, place in zip(SEATS, map(order.index, SEATS), strict=True)
        )
        need = Choice(state.seat, state.options)
        return Scene(state, state.seat, seats, settle(GAME.house_rules, {}), need, state.turn)

    def paint_log(self, surface: Surface, region: Region) -> None:
        inside = text_area(surface.box(region, self.log_title))
        y = 0
        for line in self.journal:
            y = inside.paragraph(0, y, line, inside.width)
