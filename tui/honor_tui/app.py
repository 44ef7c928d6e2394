"""The app: keeps the settings and the open table or room, and moves between the screens."""

import asyncio
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from textual import events
from textual.screen import Screen

from honor_core.errors import HonorError, Problem
from honor_core.text import plain
from honor_net.plan import Pilot
from honor_net.status import Phase, Player
from honor_tui.kit.base_app import COLOURS, BaseApp
from honor_tui.kit.look import Depth, Look
from honor_tui.kit.page import Page
from honor_tui.kit.stray_keys import StrayKeys
from honor_tui.settings import LONGEST_NAME, SPEEDS, SettingsError, read_settings, store_settings
from honor_tui.start import OpenTable, ShowPage, Start
from honor_tui.terminal.capabilities import Terminal, detect
from honor_tui.user import LocalUser, PhoneGateway, SshOpener, User

if TYPE_CHECKING:
    from honor_net.room import Room
    from honor_net.table import Table
    from honor_tui.kit.guide import Guide
    from honor_tui.progress.store import ProgressStore
    from honor_tui.room.flow import RoomFlow
    from honor_tui.shell import Shell
    from honor_tui.table.context import TableContext

_PACE = 0.5


class HonorApp(BaseApp):
    TITLE = "Honor System"

    def __init__(
        self,
        start: Start | None = None,
        *,
        terminal: Terminal | None = None,
        ascii: bool | None = None,
        motion: bool | None = None,
        guest: User | None = None,
        ssh: SshOpener | None = None,
        phones: PhoneGateway | None = None,
        language: str | None = None,
    ) -> None:
        self.guest = guest
        self.user: User = guest or LocalUser(lambda: self.settings.name, ssh, phones)
        self.settings, self.settings_problem = read_settings()
        if ascii:
            self.settings = replace(self.settings, characters="ascii")
        if motion is not None:
            self.settings = replace(self.settings, motion=motion)
        if language:
            self.settings = replace(self.settings, language=language)
        self.context: TableContext | None = None
        """The table on the screen. In a room's lobby there is none."""
        self._room_flow: RoomFlow | None = None
        self.failure: HonorError | None = None
        """Why the table that the command line asked for did not open."""
        self.parting: str | None = None
        """A sentence to print once the terminal is restored."""
        self.farewell = "You have left the room."
        """What to print at the end, for someone who has no home screen to be told on."""
        self.daily_line = ""
        """The line to share from a finished daily, which is printed at the end."""
        self.left_unsaved = False
        """The player's save lacks part of the game."""
        self.stray_keys = StrayKeys()
        self._closing_tables: set[asyncio.Task[None]] = set()
        self._progress: ProgressStore | None = None
        self._start = start
        self._pace = start.pace if start else None
        self._detected = terminal or Terminal()
        super().__init__(self._chosen_look(), self._detected)

    @property
    def room(self) -> "Room | None":
        return self._room_flow.room if self._room_flow else None

    @property
    def progress(self) -> "ProgressStore":
        """This user's own: a guest's process has their folder as its home."""
        if self._progress is None:
            from honor_tui.progress.store import ProgressStore

            self._progress = ProgressStore(explain=self.user.explain)
        return self._progress

    def on_mount(self) -> None:
        match self._start:
            case OpenTable(instant=True) as start:
                self.call_next(self._open_at_once, start)
            case OpenTable() as start:
                self.open(start)
            case ShowPage(make):
                self.push_screen(make())
            case None:
                self.go_home()

    async def _open_at_once(self, start: OpenTable) -> None:
        """Runs before the first frame and the first key, so both are the table's."""
        try:
            self.sit(await start.opener(self.pilot()))
        except HonorError as error:
            self.failure = error
            self.exit()

    async def on_unmount(self) -> None:
        if self._progress:
            self._progress.save()
        await asyncio.gather(*self._closing_tables)
        if place := self._room_flow or self.context:
            self.parting = await place.close(cut_off=self.cut_off)
        if self.context:
            table = self.context.table
            self.left_unsaved = bool(table.status.my_seats and table.unsaved)

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.MouseDown):
            self.stray_keys.stop()
        elif isinstance(event, events.Key | events.Paste) and not self.stray_keys.admits(event):
            return
        await super().on_event(event)

    def interrupt(self) -> None:
        """The page in front is about to be closed or covered, and the person did not ask."""
        field = self.screen.field() if isinstance(self.screen, Page) else None
        self.stray_keys.expect_rest(field.text if field else None)

    def change_settings(self, **changes: Any) -> None:
        self.settings = replace(self.settings, **changes)
        try:
            store_settings(**changes)
        except SettingsError as error:
            self.settings_problem = str(error)
        if "speed" in changes:
            self._pace = None
            if place := self.room or (self.context and self.context.table):
                place.set_pace(self.pilot().pace)
        if "language" in changes and (place := self.room or (self.context and self.context.table)):
            place.set_language(self.settings.word_language)
        if (look := self._chosen_look()) != self.look:
            self.change_look(look)
        if not self.settings.window_title:
            self.restore_window_title()

    def change_speed(self, key: str) -> str:
        """A step slower for "-", and otherwise a step faster. Returns what to tell the person."""
        names = list(SPEEDS)
        place = names.index(self.settings.speed) + (-1 if key == "-" else 1)
        self.change_settings(speed=names[max(0, min(len(names) - 1, place))])
        return f"Speed: {self.settings.speed}."

    def _chosen_look(self) -> Look:
        settings, found = self.settings, self._detected
        depth = next(depth for depth, colours in COLOURS.items() if colours == found.colours)
        chosen = settings.colours != "auto" and depth is not Depth.NONE
        return Look(
            depth=Depth(settings.colours) if chosen else depth,
            light={"dark": False, "light": True}.get(settings.background, found.light),
            ascii={"unicode": False, "ascii": True}.get(settings.characters, not found.unicode),
            motion=settings.motion,
            speed=SPEEDS[settings.speed],
        )

    def pilot(self) -> Pilot:
        pace = _PACE / SPEEDS[self.settings.speed] if self._pace is None else self._pace
        return Pilot(pace=pace, language=self.settings.word_language)

    def player(self) -> Player:
        return Player(self.user.name, self.settings.piece)

    def rename(self, name: str) -> None:
        """Remember the name last used."""
        name = plain(name, LONGEST_NAME)
        if name and name != self.settings.name and self.user.can_rename:
            self.change_settings(name=name)

    def open(self, start: OpenTable, guide: "Guide | None" = None) -> None:
        """Open a table. If that fails, the screen that asked is still there as it was."""
        from honor_tui.pages.connecting import ConnectingPage

        self.push_screen(ConnectingPage(start, guide))

    def sit(self, table: "Table | Room", guide: "Guide | None" = None) -> None:
        """Make this the open table or room, and close the one before it."""
        from honor_net.table import Table
        from honor_tui.table.context import TableContext

        self._leave_table(quietly=True)
        self.user.follow(table)
        if isinstance(table, Table):
            self.context = TableContext(table, guide, self.user.explain)
            self._show_table_page()
        else:
            from honor_tui.room.flow import RoomFlow

            self._room_flow = RoomFlow(self, table)
            self._room_flow.begin()

    def show_game(self, context: "TableContext") -> None:
        """Go to the table of a game in the open room."""
        if self.context:
            self.context.detach()
        self.context = context
        self._show_table_page()

    def show_lobby(self) -> None:
        """Go from a game to its room's lobby, or home if the room has closed."""
        from honor_tui.room.lobby import RoomLobbyPage

        assert self._room_flow
        played, self.context = self.context, None
        if played:
            played.detach()
        self.restore_window_title()
        self._show_only(RoomLobbyPage(self._room_flow.context, after_game=bool(played)))
        self._room_flow.review_soon()

    def show_table(self) -> None:
        """Move on from the lobby, and from whatever covers it."""
        if len(self.screen_stack) > 2:
            self.interrupt()
        self._show_table_page()

    def _show_table_page(self) -> None:
        assert self.context
        if self.context.table.status.phase in (Phase.PLAYING, Phase.OVER):
            from honor_tui.table.screen import TablePage

            self._show_only(TablePage(self.context))
        else:
            from honor_tui.table.lobby import LobbyPage

            self._show_only(LobbyPage(self.context))

    def go_home(self, news: Problem | str | None = None) -> None:
        """Leave the table or room, if one is open. With `news`, it has closed by itself."""
        # A bare string does not say which parts are private, so all of it may be.
        problem = Problem(news, private=True) if news and isinstance(news, str) else news
        if not self.user.has_home:
            if isinstance(problem, Problem):
                self.farewell = str(self.user.explain(problem, Problem("The room has closed.")))
            self.exit()
            return
        if news:
            self.interrupt()
        title = self._room_flow.why_over if self._room_flow else "The table has closed"
        if self.context or self.room:
            self.user.follow(None)
        self._leave_table(quietly=False)
        self.restore_window_title()
        if (lobby := self.user.lobby()) is not None:
            self._show_only(lobby)
        else:
            from honor_tui.home.screen import HomePage

            self._show_only(HomePage())
        if isinstance(problem, Problem):
            self.tell(title, str(self.user.explain(problem)))

    def tell(self, title: str, text: str) -> None:
        from honor_tui.kit.dialog import Dialog

        self.push_screen(Dialog(title, text))

    def _leave_table(self, quietly: bool) -> None:
        title = f"You have left the {'room' if self.room else 'table'}"

        async def close(place: "TableContext | RoomFlow") -> None:
            parting = await place.close()
            if parting and not quietly and self.user.has_shell and self.is_running:
                if self.stray_keys.mid_sequence:
                    self.interrupt()
                self.tell(title, parting)

        if place := self._room_flow or self.context:
            # Not a worker: Textual cancels those on exit, and the goodbye must still be sent.
            closing = asyncio.create_task(close(place))
            self._closing_tables.add(closing)
            closing.add_done_callback(self._closing_tables.discard)
            self.context = self._room_flow = None

    def _show_only(self, page: Screen[Any]) -> None:
        with self.batch_update():
            while len(self.screen_stack) > 1:
                self.pop_screen()
            self.push_screen(page)


if TYPE_CHECKING:
    _provides_shell: type[Shell] = HonorApp


def run(
    start: Start | None = None,
    *,
    ascii: bool | None = None,
    motion: bool | None = None,
    guest: User | None = None,
    ssh: SshOpener | None = None,
    phones: PhoneGateway | None = None,
    language: str | None = None,
) -> int:
    """Run on the real terminal, and return the exit status."""
    app = HonorApp(
        start,
        terminal=detect(),
        ascii=ascii,
        motion=motion,
        guest=guest,
        ssh=ssh,
        phones=phones,
        language=language,
    )
    status = app.run_on_terminal()
    if app.failure:
        raise app.failure
    if app.daily_line and not app.cut_off:
        print(app.daily_line)
    if app.parting and app.user.has_shell:
        print(app.parting)
    if not (app.user.has_home or app.cut_off or status):
        print(app.farewell)
    return status or int(app.left_unsaved)
