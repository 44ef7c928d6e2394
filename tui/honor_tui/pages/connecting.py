"""The page shown while a table opens. On failure it says why, and returns to the page before."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from honor_core.errors import HonorError
from honor_tui.kit.keys import Key
from honor_tui.kit.landscape import paint_landscape, panel
from honor_tui.kit.lines import Line
from honor_tui.kit.palette import PIECES, STRONG
from honor_tui.kit.surface import Surface
from honor_tui.shell import AppPage
from honor_tui.start import OpenTable

if TYPE_CHECKING:
    from honor_net.room import Room
    from honor_net.table import Table
    from honor_tui.kit.dialog import Dialog
    from honor_tui.kit.guide import Guide


def password_dialog(why: str, then: Callable[[str], object]) -> "Dialog":
    from honor_tui.kit.dialog import Dialog
    from honor_tui.kit.field import Field
    from honor_tui.kit.form import Row

    password = Field(limit=500, secret=True)
    row = Row("Password", run=lambda: then(password.text), verb="try it", field=password)
    return Dialog("The broker wants a password", why, lambda: [row])


class ConnectingPage(AppPage):
    def __init__(self, start: OpenTable, guide: "Guide | None") -> None:
        super().__init__()
        self._start = start
        self._guide = guide
        self._trying = True

    def heading(self) -> Line:
        return "HONOR SYSTEM"

    def keys(self) -> Sequence[Key]:
        return [Key("escape", "cancel", self.back)]

    def paint(self, surface: Surface) -> None:
        paint_landscape(surface, self.look)
        inside = panel(surface, surface.middle(66, 7))
        inside.centre(1, [(f" {piece.shape} ", piece.ink) for piece in PIECES])
        inside.centre(3, f"{self._start.doing}…", STRONG)

    def on_mount(self) -> None:
        self._try(partial(self._start.opener, self.honor.pilot()))

    def on_screen_resume(self) -> None:
        if not self._trying and self.is_active:
            self.back()

    def _try(self, opener: "Callable[[], Awaitable[Table | Room]]") -> None:
        self._trying = True
        self.run_worker(self._open(opener))

    async def _open(self, opener: "Callable[[], Awaitable[Table | Room]]") -> None:
        # Opening a table imports a good deal, and this page should be seen meanwhile.
        await self.honor.shown(self)
        try:
            table = await opener()
        except HonorError as error:
            self._trying = False
            self._fail(error)
        else:
            # Someone who comes to watch has passed no pilot.
            if table.pilot.language != (language := self.honor.settings.word_language):
                table.set_language(language)
            app = self.honor
            app.sit(table, self._guide)
            if self._start.warning:
                app.tell("Check this", self._start.warning)

    def _fail(self, error: HonorError) -> None:
        from honor_net.errors import JoinError, PasswordError

        app, retry = self.honor, self._start.with_password
        if isinstance(error, PasswordError) and retry:

            def again(password: str) -> None:
                self._try(partial(retry, password, app.pilot()))

            app.push_screen(password_dialog(app.user.explain(error.problem).cause, again))
        elif isinstance(error, JoinError) and error.can_watch and self._start.watch:
            self._offer_to_watch(error, self._start.watch)
        elif self.app.screen_stack[1] is self:
            app.failure = error
            app.exit()
        else:
            while self in self.app.screen_stack:
                self.app.pop_screen()
            app.tell("That didn't work", str(app.user.explain(error.problem)))

    def _offer_to_watch(self, error: HonorError, start: OpenTable) -> None:
        from honor_tui.kit.dialog import Dialog
        from honor_tui.kit.form import Row

        def watch() -> None:
            self._start, self.honor.failure = start, None
            self._try(partial(start.opener, self.honor.pilot()))

        if self.app.screen_stack[1] is self:
            self.honor.failure = error
        rows = [Row("Watch", run=watch, verb="watch"), Row("Leave", run=lambda: None)]
        text = f"{error.cause} You can still watch."
        self.honor.push_screen(Dialog("There is no seat for you", text, lambda: rows))
