"""A room's lobby, where everyone meets before and between games."""

from collections.abc import Callable, Iterable

from textual.geometry import Region
from textual.widget import Widget

from honor_tui.kit.form import Form, Row
from honor_tui.kit.journal import badge
from honor_tui.kit.keys import Key
from honor_tui.kit.lines import Line
from honor_tui.kit.surface import Surface
from honor_tui.room.context import RoomContext
from honor_tui.shell import AppPage


class RoomLobbyPage(AppPage):
    def __init__(self, context: RoomContext) -> None:
        super().__init__()
        self.context = context
        self.room = context.room
        self.form = Form(self._rows)
        self._unsubscribe: Callable[[], object] = lambda: None

    def widgets(self) -> Iterable[Widget]:
        return [self.form]

    def on_mount(self) -> None:
        def listen(update: object) -> None:
            self.call_later(self.repaint)

        self._unsubscribe = self.room.subscribe(listen)

    def on_unmount(self) -> None:
        self._unsubscribe()

    def heading(self) -> Line:
        return f"{self.room.status.game.title.upper()}   Lobby"

    def _rows(self) -> list[Row]:
        start = Row("Start the game", run=self.context.action(self.room.start), verb="start")
        return [start, *(Row([badge(seat)], seat.kind) for seat in self.room.status.seats)]

    def keys(self) -> list[Key]:
        return [*self.form.keys(), Key("escape", "leave", self.honor.go_home)]

    def paint(self, surface: Surface) -> None:
        surface.centre(1, self.honor.user.invite_line(self.room))
        self.form.paint(surface.window(Region(0, 3, surface.width, surface.height - 4)))
        surface.put(1, surface.height - 1, self.context.notice)
