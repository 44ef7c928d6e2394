"""What every page at a table has: its updates, the chat, the banner and the invite."""

from collections.abc import Callable, Sequence
from functools import cached_property
from math import ceil
from typing import TYPE_CHECKING

from textual import events
from textual.geometry import Region
from textual.timer import Timer

from honor_net.status import Connection, Presence
from honor_net.steps import Drawing
from honor_net.updates import Noticed, Update
from honor_tui.kit.keys import Key
from honor_tui.kit.lines import Line, wrap
from honor_tui.kit.page import Page, Section
from honor_tui.kit.palette import ACCENT, GOOD, PAPER, QUIET, RED, SELECTED, Ink
from honor_tui.kit.surface import Surface
from honor_tui.shell import AppPage
from honor_tui.table.context import TableContext

if TYPE_CHECKING:
    from honor_tui.kit.field import Field
    from honor_tui.table.chat_view import ChatView

FAIRNESS: Section = (
    "Fair tables and open seeds",
    "At a fair table every player's machine adds a secret to each roll and draw, so nobody can "
    "foresee or steer one. With an open seed they all come from one known number, so the game "
    "can be repeated, and anyone could work out what is coming. Either way, `honor verify` "
    "rechecks a saved game afterwards. A fair table needs seats on two machines, and guests by "
    "phone or ssh count as the machine that lets them in.",
)
COPIED = "Invite copied, if your terminal can. If not, select it with Shift."
TROUBLE = Ink(RED, PAPER, bold=True, reverse=True)


class BaseTablePage(AppPage):
    def __init__(self, context: TableContext) -> None:
        super().__init__()
        self.context = context
        self.table = context.table
        self._unsubscribe: Callable[[], object] = lambda: None
        self._unsubscribe_room: Callable[[], object] = lambda: None
        self._tick: Timer | None = None

    @property
    def chatting(self) -> bool:
        return self.context.draft.open

    @chatting.setter
    def chatting(self, opened: bool) -> None:
        self.context.draft.set_open(opened)

    @cached_property
    def chat_view(self) -> "ChatView":
        from honor_tui.table.chat_view import ChatView

        return ChatView(self.context.chat_log, self.context.draft)

    @property
    def networked(self) -> bool:
        return self.table.status.connection is not Connection.LOCAL

    @property
    def invitation(self) -> str:
        """The line that a friend types to come to this table."""
        return self.honor.user.invite_line(self.table)

    def hear(self, update: Update) -> None:
        """The table has changed. The page is repainted afterwards."""

    def on_mount(self) -> None:
        def listen(update: Update) -> None:
            # The table calls back from outside Textual, so use the page's own queue.
            self.call_later(self._hear, update)

        self._unsubscribe = self.table.subscribe(listen)
        if room := self.context.room:
            self._unsubscribe_room = room.subscribe(lambda _: self._hear_room_soon())
        self._count_down()

    def on_unmount(self) -> None:
        self._unsubscribe()
        self._unsubscribe_room()

    def _hear_room_soon(self) -> None:
        self.call_later(self._repaint_with_dialog)

    def _repaint_with_dialog(self) -> None:
        """A menu in front shows the state of the table too."""
        self.repaint()
        stack = self.app.screen_stack
        if self in stack[-2:-1] and stack[-1].is_modal and isinstance(stack[-1], Page):
            stack[-1].repaint()

    def on_screen_suspend(self) -> None:
        if self.networked:
            self.context.chat_log.set_shown(False)

    def _hear(self, update: Update) -> None:
        if self.honor.context is not self.context or self not in self.app.screen_stack:
            return
        if isinstance(update, Noticed) and update.urgent and self.is_active:
            self.ring()
        self.hear(update)
        self._count_down()

    def _count_down(self) -> None:
        """Repaint, and again each second while a bot is about to step in."""
        self._repaint_with_dialog()
        if self._tick:
            self._tick.stop()
        if self.table.status.deadline is not None:
            self._tick = self.set_timer(1, self._count_down)

    def ring(self) -> None:
        if self.honor.settings.bell:
            self.app.bell()

    def on_mouse_down(self) -> None:
        self.context.notice = ""
        self.repaint()
        self.table.touch()

    def press(self, event: events.Key) -> None:
        self.context.notice = ""
        self.table.touch()
        super().press(event)

    def field(self) -> "Field | None":
        return self.context.draft.field if self.chatting else None

    def help(self) -> Sequence[Section]:
        return [FAIRNESS]

    def all_keys(self) -> list[Key]:
        if not self.chatting:
            return super().all_keys()
        return self.chat_view.open_keys(self._say, self.open_help)

    def chat_keys(self) -> list[Key]:
        return [self.context.draft.chat_key()] if self.networked else []

    def _say(self, text: str) -> bool:
        return self.context.attempt(lambda: self.table.chat(text))

    def copy_invite(self, line: str = "") -> None:
        self.app.copy_to_clipboard(line or self.invitation)
        self.context.notice = COPIED

    def open_gallery(self, drawings: Sequence[Drawing], last: bool = False) -> None:
        from honor_tui.sketch.gallery import GalleryScreen

        gallery = GalleryScreen(
            drawings, self.table.status.seats, may_save=self.honor.user.can_save_files
        )
        gallery.place = len(drawings) - 1 if last else 0
        self.app.push_screen(gallery)

    def corner(self) -> Line:
        status, room = self.table.status, self.context.room
        watchers = status.watchers
        if room:
            watchers = sum(not (person.seats or person.gone) for person in room.status.people)
        parts = [
            (self.honor.user.badge, ACCENT),
            ("guided game" if self.context.guide else "", GOOD),
            ("open seed" if status.seed is not None and not self.context.guide else "", QUIET),
            ("fair table" if status.fair else "", GOOD),
            (f"{watchers} watching" if watchers else "", QUIET),
        ]
        return [(f"  {text}", ink) for text, ink in parts if text]

    def banner(self) -> tuple[str, Ink] | None:
        """The most pressing thing to say about the table, if there is one."""
        status = self.table.status
        if status.trouble:
            return self.honor.user.explain(status.trouble).line, TROUBLE
        if status.connection is Connection.OFFLINE:
            return "Connection lost. Trying again.", TROUBLE
        if status.autopilot:
            return "A bot is playing for you. Press any key to take over.", SELECTED
        notice = self.context.notice
        if status.deadline is not None:
            left = max(0, ceil(status.deadline - self.table.clock()))
            return f"{notice} A bot plays for you in {left} s.".strip(), SELECTED
        view = status.round
        # Where all guess, no round waits for a guesser.
        for seat in (view.drawer, view.drawer if view.guessers else view.guesser) if view else ():
            if status.seats[seat].presence is Presence.RECONNECTING:
                notice = notice or f"{status.names[seat]} is reconnecting."
        return (notice, SELECTED) if notice else None

    def paint_talk(
        self,
        surface: Surface,
        echo: bool = True,
        *,
        rows: int = 1,
        prompt: Sequence[Line] = (),
        may_grow: bool = False,
    ) -> int:
        """In the last `rows`: a prompt, with `echo` the latest chat, a banner, and what is typed.

        A long banner grows upwards, since all of it matters. So do the open chat and, if the page
        allows it, unread lines. Returns how many of the rows were left for the chat.
        """
        width, top = surface.width, surface.height - rows
        text, ink = self.banner() or ("", SELECTED)
        banner = wrap(text, width - 2, ink)[: 3 - self.chatting] if text else []
        bottom = surface.height - self.chatting - len(banner)
        if echo and self.networked and not self.chatting:
            strip = Region(0, top, width, bottom - top)
            self.chat_view.paint_strip(surface, strip, prompt, may_grow)
        else:
            for y, row in enumerate(prompt, top):
                surface.put(1, y, row)
        for y, row in enumerate(banner, bottom):
            surface.fill(Region(0, y, width, 1), " ", ink)
            surface.put(1, y, row)
        if self.chatting:
            self.chat_view.paint_line(surface, bottom)
        return max(0, bottom - top - len(prompt))
