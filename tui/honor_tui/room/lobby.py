"""A room's lobby, where everyone meets before and between games.

It shows only the room's status, since the room's table is replaced whenever the terms change.
"""

from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial

from textual import events
from textual.geometry import Region, Size
from textual.widget import Widget

from honor_core.errors import HonorError
from honor_net.room import Room
from honor_net.room_status import RoomUpdate
from honor_net.updates import Noticed
from honor_tui.kit.dialog import Dialog
from honor_tui.kit.field import Field
from honor_tui.kit.form import Form
from honor_tui.kit.keys import Key
from honor_tui.kit.landscape import paint_landscape, panel
from honor_tui.kit.lines import Line, Span, cut, wrap
from honor_tui.kit.page import Section
from honor_tui.kit.palette import ACCENT, FRAME, PLAIN, QUIET, SELECTED, Ink
from honor_tui.kit.qr import qr_picture, why_no_qr
from honor_tui.kit.stray_keys import REACTION_SECONDS
from honor_tui.kit.surface import Surface
from honor_tui.kit.tile import PICTURE_ROWS
from honor_tui.room import panels
from honor_tui.room.context import RoomContext
from honor_tui.room.menu import LobbyMenu
from honor_tui.room.phones import LEAST_BESIDE, paint_beside_code
from honor_tui.room.ways_in import Way, WaysIn, paint_ways_in
from honor_tui.shell import AppPage
from honor_tui.table.base_page import COPIED, FAIRNESS, TROUBLE
from honor_tui.table.chat_view import ChatView
from honor_tui.table.leaving import confirm_leaving

_MOST_WAYS = 3
_ABOUT: Section = (
    "The room",
    "One invite lasts all evening. After each game everyone comes back here, and the winner has "
    "a point. With more people than seats, those who sat out play next. If the host leaves, the "
    "player who has been here longest takes over. The host can paste a list of words to draw.",
)


class RoomLobbyPage(AppPage):
    def __init__(self, context: RoomContext, after_game: bool = False) -> None:
        super().__init__()
        self.context = context
        self.room = context.room
        self._menu = LobbyMenu(
            self.honor, context, self._copy_invite, self._open_ssh, self._open_web
        )
        self.form = Form(self._menu.rows)
        self._chat_view = ChatView(context.chat_log, context.draft)
        self._unsubscribe: Callable[[], object] = lambda: None
        self._people = self._count_people()
        self._hosting = self.room.status.hosting
        self._last_enter = self.honor.stray_keys.clock() if after_game else float("-inf")

    def widgets(self) -> Iterable[Widget]:
        return [self.form]

    def on_mount(self) -> None:
        def listen(update: RoomUpdate) -> None:
            # The room calls back from outside Textual, so use the page's own queue.
            self.call_later(self._hear, update)

        self._unsubscribe = self.room.subscribe(listen)

    def on_unmount(self) -> None:
        self._unsubscribe()

    def on_screen_suspend(self) -> None:
        self.context.chat_log.set_shown(False)

    def _count_people(self) -> int:
        return sum(person.here and person.wants_seat for person in self.room.status.people)

    def _hear(self, update: RoomUpdate) -> None:
        if self not in self.app.screen_stack:
            return
        before, self._people = self._people, self._count_people()
        urgent = isinstance(update, Noticed) and update.urgent
        if (urgent or self._people > before) and self.honor.settings.bell:
            self.app.bell()
        if self._hosting != self.room.status.hosting:
            # The rows have other meanings now.
            self._hosting = not self._hosting
            self.form.point_at(0)
            if self.is_active and not self.context.draft.open:
                self.honor.interrupt()
        self.repaint()
        if isinstance(self.app.screen, Dialog):
            self.app.screen.repaint()

    def press(self, event: events.Key) -> None:
        # An Enter too many on the results must not start the next game.
        now = self.honor.stray_keys.clock()
        hurrying = event.key == "enter" and now - self._last_enter < REACTION_SECONDS
        self._last_enter = now if hurrying else float("-inf")
        if hurrying and self._hosting:
            self.context.notice = "This is the lobby. In a moment, Enter starts the next game."
        else:
            self.context.notice = ""
            super().press(event)

    def paste(self, text: str) -> None:
        if self.context.draft.open:
            super().paste(text)
        elif text.strip():
            self._menu.paste_words(text)

    def on_mouse_down(self) -> None:
        self.context.notice = ""

    def field(self) -> Field | None:
        return self.context.draft.field if self.context.draft.open else None

    def all_keys(self) -> list[Key]:
        if not self.context.draft.open:
            return super().all_keys()
        return self._chat_view.open_keys(self._say, self.open_help)

    def keys(self) -> Sequence[Key]:
        draft, menu, user = self.context.draft, self._menu, self.honor.user
        keys = [
            *self.form.keys(),
            draft.chat_key(),
            Key("c i", "copy", self._copy_invite, "Copy the invite, over SSH too", "C"),
        ]
        if self.room.status.link:
            label = "hide code" if self._shows_code else "QR code"
            keys.append(Key("w", label, self._toggle_code, "Show or hide the QR code for phones"))
        elif user.can_open_web and self._hosting:
            keys.append(Key("w", "phones", self._open_web, "Let phones in, through this machine"))
        if others := user.invite_lines(self.room)[1:]:
            copy = partial(self._copy, others[0].line)
            keys.append(Key("s", "copy the other", copy, "Copy the second line", footer=False))
        elif user.can_open_ssh and self._hosting:
            keys.append(Key("s", "ssh", self._open_ssh, "Let ssh guests in, through this machine"))
        keys += [
            Key("p", "people", menu.open_people, "Everyone in the room"),
            Key("u", "rules", menu.open_rules),
            Key("n", "name", menu.open_you, "Your name, piece and answer", footer=False),
        ]
        if self._hosting:
            keys.append(Key("o", "options", menu.open_options, "Room options", footer=False))
        return [*keys, Key("escape", "leave", partial(confirm_leaving, self.honor, self.room))]

    def help(self) -> Sequence[Section]:
        return [_ABOUT, FAIRNESS]

    def _say(self, text: str) -> bool:
        return self.context.attempt(self.room.chat, text)

    def _copy_invite(self) -> None:
        self._copy(self.honor.user.invite_line(self.room))

    def _copy(self, line: str) -> None:
        self.app.copy_to_clipboard(line)
        self.context.notice = COPIED

    @property
    def _shows_code(self) -> bool:
        """At first only the host sees it, and after a game it makes way for the score."""
        status, chosen = self.room.status, self.context.shows_code
        return status.hosting and not status.games_played if chosen is None else chosen

    def _toggle_code(self) -> None:
        self.context.shows_code = not self._shows_code
        if self._shows_code and (link := self.room.status.link):
            self._copy(link)

    def _open_web(self) -> None:
        self.context.shows_code = True
        self._open(self.honor.user.open_web, "phones", "Phones can come in. Their link is copied.")

    def _open_ssh(self) -> None:
        done = "Guests can come in by ssh. Their line is copied."
        self._open(self.honor.user.open_ssh, "ssh guests", done)

    def _open(self, opener: Callable[[Room], Awaitable[str]], whom: str, done: str) -> None:
        async def open_it() -> None:
            try:
                self.app.copy_to_clipboard(await opener(self.room))
                self.context.notice = done
            except HonorError as error:
                self.context.notice = self.honor.user.explain(error.problem).line
            if self.is_attached:
                self.repaint()

        self.context.notice = f"Opening the room to {whom}…"
        # The app's worker, so that it goes on if the game starts meanwhile.
        self.app.run_worker(open_it())

    def heading(self) -> Line:
        status = self.room.status
        doing = f"Lobby, game {status.games_played + 1}" if status.games_played else "Lobby"
        return [f"{cut(status.host.name, 24).upper()}'S ROOM   ", (doing, PLAIN)]

    def corner(self) -> Line:
        here = sum(not person.gone for person in self.room.status.people)
        return [(self.honor.user.badge, ACCENT), f"  {here} here"]

    def _ways_in(self) -> WaysIn:
        user, room = self.honor.user, self.room
        lines, code = user.invite_lines(room)[:_MOST_WAYS], room.status.short_code
        ways = []
        for (label, line), key in zip(lines, ("C", "S", ""), strict=False):
            if len(lines) == 1:
                label = "Or send them the invite" if code else "A friend types this line to come in"
            label += ", with their name for NAME" * line.startswith("ssh ")
            copies = [(" (", QUIET), (key, ACCENT), (" copies it)", QUIET)] if key else []
            ways.append(Way([(label, QUIET), *copies], line))
        if link := room.status.link:
            caption = [("Phones open this link (", QUIET), ("W", ACCENT), (": QR code)", QUIET)]
            ways.append(Way(caption, link))
        problem = room.nearby_problem if room.status.nearby and user.can_choose_broker else None
        reach = room.invite.reach if user.can_choose_broker else None
        return WaysIn(code, ways, reach or "", user.explain(problem).line if problem else "")

    def _banner(self) -> tuple[str, Ink]:
        """The most pressing thing to say, or else what the row under the cursor does."""
        if trouble := self.room.status.trouble:
            return self.honor.user.explain(trouble).line, TROUBLE
        if self.context.notice:
            return self.context.notice, SELECTED
        return "" if self.context.draft.open else self.form.row.help, PLAIN

    def paint(self, surface: Surface) -> None:
        paint_landscape(surface, self.look)
        width, height = surface.width, surface.height
        scale = 3 if width >= 176 and height >= 50 else 2 if width >= 116 and height >= 34 else 1
        text, ink = self._banner()
        banner = wrap(text, width - 2, ink)[:3] if text else []
        talk = max(1, len(banner) + self.context.draft.open)
        page = surface.window(Region(0, 0, width, height - talk))
        area = page.window(page.middle((100, 120, 172)[scale - 1], (30, 37, 46)[scale - 1]))
        ways_in = self._ways_in()
        if (link := self.room.status.link) and self._shows_code:
            # The code keeps its size and place, however many rows the banner has.
            page = surface.window(Region(0, 0, width, height - 1))
            room = Size(width - LEAST_BESIDE, page.height)
            if code := qr_picture(link, room, self.look):
                size = max(area.width, code.width + LEAST_BESIDE), max(30, code.height + 2)
                area = page.window(page.middle(*size))
                self._paint_beside_code(paint_beside_code(area, code, link, ways_in, self._copy))
                self._paint_talk(surface, banner, ink)
                return
            ways_in = replace(ways_in, problem=why_no_qr(link, room, self.app.size, self.look))
        top = paint_ways_in(area, ways_in, scale, self.look, self._copy)
        below = area.window(Region(0, top, area.width, area.height - top))
        if scale > 1:
            self._paint_large(below, scale)
        else:
            self._paint_small(below)
        self._paint_talk(surface, banner, ink)

    def _menu_height(self) -> int:
        return sum(1 + (row.section is not None) for row in self.form.rows())

    def _paint_beside_code(self, area: Surface) -> None:
        if area.width >= 76:
            self._paint_small(area)
            return
        status = self.room.status
        rows = 2 + self._menu_height()
        height = rows if area.height - rows >= 3 else area.height
        self.form.paint(panel(area, Region(0, 0, area.width, height), "Next game"))
        rest = Region(0, height, area.width, area.height - height)
        people = min(panels.people_height(status), rest.height) if status.game.drop_in else 0
        if people:
            people = people if rest.height - people >= 3 else rest.height
            panels.paint_people(area, rest._replace(height=people), status)
        if rest.height > people:
            self._paint_chat(area, rest.shrink((people, 0, 0, 0)))

    def _paint_small(self, area: Surface) -> None:
        status, left = self.room.status, area.width // 2 + 4
        # A long list of players takes the whole of the right side, and the chat goes on the left.
        crowded = status.game.drop_in and panels.people_height(status) > area.height - 5
        height = max(area.height - 6, len(self.form.rows()) + 4) if crowded else area.height
        inside = panel(area, Region(0, 0, left, height), "Next game")
        rules = max(1, min(5 if status.own_words else 3, inside.height - self._menu_height()))
        panels.paint_terms(inside.window(Region(1, 0, inside.width - 2, rules)), status)
        self.form.paint(inside.window(Region(0, rules, inside.width, inside.height - rules)))
        width = area.width - left
        if crowded:
            panels.paint_people(area, Region(left, 0, width, area.height), status)
            self._paint_chat(area, Region(0, height, left, area.height - height))
            return
        # Unread chat may take some of the score's room for a while.
        chat = max(3, self._chat_view.unread_rows(width - 4)) + 2
        people = max(6, min(panels.people_height(status), area.height - chat))
        people = min(people, panels.people_height(status))
        panels.paint_people(area, Region(left, 0, width, people), status)
        self._paint_chat(area, Region(left, people, width, area.height - people))

    def _paint_large(self, area: Surface, scale: int) -> None:
        status, card = self.room.status, (42, 62)[scale - 2]
        inside = panel(area, Region(0, 0, card, area.height), "Next game")
        panels.paint_game(inside, status, PICTURE_ROWS * scale, self.look)
        width = area.width - card
        menu = width // 2 + 3
        height = min(area.height - 5, max(len(self.form.rows()) + 5, area.height * 2 // 3))
        self.form.paint(panel(area, Region(card, 0, menu, height)))
        panels.paint_people(area, Region(card + menu, 0, width - menu, height), status)
        self._paint_chat(area, Region(card, height, width, area.height - height))

    def _paint_chat(self, area: Surface, region: Region) -> None:
        lines = self.context.chat_log.lines
        inside = panel(area, region, "Chat (T: all)" if lines else "Chat")
        if not lines:
            inside.put(1, 0, "T says something.", FRAME)
        self._chat_view.paint_panel(inside.window(inside.region.shrink((0, 1, 0, 1))))

    def _paint_talk(self, surface: Surface, banner: Sequence[list[Span]], ink: Ink) -> None:
        draft, width = self.context.draft, surface.width
        top = surface.height - draft.open - len(banner)
        for y, row in enumerate(banner, top):
            surface.fill(Region(0, y, width, 1), " ", ink)
            surface.put(1, y, row)
        if draft.open:
            self._chat_view.paint_line(surface, top)
