"""Amulet's board on a bare page, showing one position."""

from honor_core.amulet import GAME
from honor_core.amulet.advice import advise
from honor_core.game import Choice, Roll
from honor_net.status import Presence, SeatInfo
from honor_tui.amulet.board import AmuletBoard
from honor_tui.kit.base_app import BaseApp
from honor_tui.kit.board import Offer, Scene
from honor_tui.kit.page import Page

NAMES = ("Fox", "Hen", "Ox", "Io")


def scene_of(match, viewer=0, names=NAMES):
    seats = tuple(
        SeatInfo(seat, names[seat], "person", seat, None, Presence.HERE, seat == viewer)
        for seat in range(len(match.state.hands))
    )
    return Scene(GAME.view(match.state, viewer), viewer, seats, {}, match.need, match.state.turn)


def offer_of(match):
    need = match.need
    if isinstance(need, Choice):
        return Offer(need, advise(match.view, need.options).action)
    return Offer(need) if isinstance(need, Roll) else None


class BoardPage(Page):
    def __init__(self, board):
        super().__init__()
        self.board = board
        self.answers = []

    def widgets(self):
        yield self.board

    def keys(self):
        return self.board.keys()

    def paint(self, surface):
        for y, line in enumerate(self.board.prompt(), surface.height - 3):
            surface.put(1, y, line)

    def on_board_chosen(self, message):
        self.answers.append(str(message.action))

    def on_board_rolled(self):
        self.answers.append("roll")


class BoardApp(BaseApp):
    def __init__(self, match, look=None, viewer=0, names=NAMES):
        super().__init__(look)
        self.board = AmuletBoard(GAME, scene_of(match, viewer, names))
        self.page = BoardPage(self.board)
        self._offer = offer_of(match) if match.state.seat == viewer else None

    async def on_mount(self):
        await self.push_screen(self.page)
        self.board.set_offer(self._offer)
        self.page.repaint()
