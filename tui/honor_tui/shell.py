"""`Shell`, what a page may ask of the app, and `AppPage`, a page that asks it."""

from typing import TYPE_CHECKING, Any, Protocol, cast

from textual import events
from textual.screen import Screen

from honor_core.errors import HonorError, Problem
from honor_net.plan import Pilot
from honor_net.status import Player
from honor_tui.kit.page import Page
from honor_tui.kit.stray_keys import StrayKeys
from honor_tui.settings import Settings
from honor_tui.start import OpenTable
from honor_tui.user import User

if TYPE_CHECKING:
    from honor_net.room import Room
    from honor_net.table import Table
    from honor_tui.kit.guide import Guide
    from honor_tui.progress.store import ProgressStore


class Shell(Protocol):
    """`HonorApp` provides this, and documents each part."""

    user: User
    settings: Settings
    settings_problem: str | None
    failure: HonorError | None
    daily_line: str

    @property
    def stray_keys(self) -> StrayKeys: ...
    @property
    def progress(self) -> "ProgressStore": ...
    @property
    def context(self) -> object: ...
    @property
    def room(self) -> "Room | None": ...

    def change_settings(self, **changes: Any) -> None: ...
    def change_speed(self, key: str) -> str: ...
    def rename(self, name: str) -> None: ...
    def player(self) -> Player: ...
    def pilot(self) -> Pilot: ...

    def open(self, start: OpenTable, guide: "Guide | None" = None) -> None: ...
    def sit(self, table: "Table | Room", guide: "Guide | None" = None) -> None: ...
    def show_table(self) -> None: ...
    def show_lobby(self) -> None: ...
    def go_home(self, news: Problem | None = None) -> None: ...

    def push_screen(self, screen: Screen[Any], /) -> object: ...
    def tell(self, title: str, text: str) -> None: ...
    def interrupt(self) -> None: ...
    def set_window_title(self, title: str) -> None: ...
    async def shown(self, screen: Screen[Any]) -> None: ...
    def exit(self) -> None: ...


class AppPage(Page):
    @property
    def honor(self) -> Shell:
        return cast(Shell, self.app)

    def on_key(self, event: events.Key) -> None:
        # The screen may have changed while the key was on its way here from the app.
        if not self.honor.stray_keys.admits(event):
            event.stop()
            event.prevent_default()
