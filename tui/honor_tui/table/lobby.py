"""The lobby of a new table, and of a resumed one that is gathering its players."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from textual.geometry import Region
from textual.widget import Widget

from honor_core.game import LEVELS
from honor_core.house_rules import in_play
from honor_net.opponents import opponent_at
from honor_net.status import SECOND_ENDING, Phase, Player, Presence, SeatInfo
from honor_net.updates import Update
from honor_tui.kit.dialog import Dialog
from honor_tui.kit.form import Form, Row, cycle
from honor_tui.kit.journal import badge, portrait
from honor_tui.kit.keys import Key
from honor_tui.kit.landscape import paint_landscape, panel
from honor_tui.kit.lettering import fitting_scale, lettering_height, paint_lettering
from honor_tui.kit.lines import Line, wrap
from honor_tui.kit.palette import ACCENT, FRAME, GOLD, GOOD, PLAIN, QUIET, RED
from honor_tui.kit.surface import Surface
from honor_tui.pages.rules import RulesPage
from honor_tui.pages.settings import piece_value
from honor_tui.progress.record import record_text
from honor_tui.setup.seats import question_row
from honor_tui.table.base_page import BaseTablePage
from honor_tui.table.context import TableContext

_PRESENCE = {Presence.HERE: "here", Presence.IDLE: "here", Presence.RECONNECTING: "not here"}


class LobbyPage(BaseTablePage):
    def __init__(self, context: TableContext) -> None:
        super().__init__(context)
        self.form = Form(self._rows)
        self._people = self._count_people()
        self._wishes: dict[int, Player] = {}
        """What each of our seats has asked for, which the host may not have logged yet."""

    def _count_people(self) -> int:
        return sum(seat.presence is Presence.HERE for seat in self.table.status.seats)

    @property
    def _open_seats(self) -> list[SeatInfo]:
        return [seat for seat in self.table.status.seats if seat.presence is Presence.OPEN]

    @property
    def _resumed(self) -> bool:
        return self.table.status.phase is Phase.WAITING

    def widgets(self) -> Iterable[Widget]:
        return [self.form]

    def on_mount(self) -> None:
        self.call_later(self._move_on)

    def hear(self, update: Update) -> None:
        if self._count_people() > self._people:
            self.ring()
        self._people = self._count_people()
        self._move_on()

    def _move_on(self) -> None:
        status = self.table.status
        if self not in self.app.screen_stack:
            return
        if status.phase is Phase.CLOSED:
            self.honor.go_home(status.trouble)
        elif status.phase in (Phase.PLAYING, Phase.OVER):
            self.honor.show_table()

    def heading(self) -> Line:
        doing = "Gathering to go on" if self._resumed else "Lobby"
        return [f"{self.table.game.title.upper()}   ", (doing, PLAIN)]

    def _act(self, action: Callable[..., object], *arguments: object) -> Callable[[], object]:
        return partial(self.context.attempt, partial(action, *arguments))

    def _rows(self) -> list[Row]:
        rows = list(self._leading_rows())
        seats, heading = self.table.status.seats, "Seats"
        if self.table.game.drop_in:
            heading += f": {len(seats) - len(self._open_seats)} of {len(seats)} taken"
        for seat in seats:
            rows.append(replace(self._seat_row(seat), section=None if seat.seat else heading))
            if seat.mine and not self._resumed:
                rows += self._own_rows(seat)
        return rows

    def _leading_rows(self) -> Iterator[Row]:
        status, waiting = self.table.status, len(self._open_seats)
        copy = partial(Row, "Copy the invite", run=self.copy_invite, verb="copy the invite")
        if self._resumed and status.my_seats:
            absent = (
                "The absent are skipped" if self.table.game.drop_in else "Bots play for the absent"
            )
            help = f"{absent}. If they have finished, this is a second ending."
            yield Row("Go on with the game", "", help, self._go_on, "go on")
        elif not status.hosting:
            yield copy(help="The game begins when the players are ready and the host says so.")
        elif waiting:
            yield copy(help="Send it to your friends. They appear here as they join.")
            help = "Medium bots take the seats that are still open."
            yield Row(
                "Start now, with bots", f"{waiting} open", help, self._fill_and_start, "start"
            )
        else:
            help = "Every seat is taken."
            yield Row("Start the game", "", help, self._act(self.table.start), "start")
            # The host always has two rows here, or the cursor would slide from seat to seat.
            yield copy(help="Anyone who has it can still watch.")

    def _go_on(self) -> None:
        go = self._act(self.table.go)
        problem = self.table.status.trouble
        if not problem:
            go()
            return
        explain = self.honor.user.explain
        text = f"{explain(problem)}\n{explain(SECOND_ENDING)}"
        rows = [Row("Go on without them", run=go), Row("Wait for them", run=lambda: None)]
        self.app.push_screen(Dialog("Go on from here?", text, lambda: rows))

    def _confirm_removal(self, seat: SeatInfo) -> None:
        def remove() -> None:
            if self.table.status.names[seat.seat] == seat.name:
                self._act(self.table.remove, seat.seat)()

        text = "They can still watch, but can't sit down here again."
        rows = [Row("Keep them", run=lambda: None), Row("Remove them", run=remove)]
        self.app.push_screen(Dialog(f"Remove {seat.name}?", text, lambda: rows))

    def _seat_row(self, seat: SeatInfo) -> Row:
        hosting = self.table.status.hosting and not self._resumed
        if seat.presence is Presence.OPEN:
            label: Line = [("○ open seat", QUIET)]
            if not hosting:
                return Row(label, "waiting")
            fill = self._act(self.table.fill, seat.seat, "medium")
            help = "Enter seats a bot here. Left and right choose its level."
            return Row(label, "waiting", help, fill, "seat a bot", partial(self._level, seat))
        bot = seat.presence is Presence.BOT
        about = f"{seat.kind} bot" if bot else _PRESENCE.get(seat.presence, "not here")
        record = record_text(self.honor.progress, opponent_at(seat))
        about = "bot" if record else about
        value: Line = [("you" if seat.mine else about, GOOD if about == "here" else QUIET)]
        if not hosting or seat.mine:
            return Row([portrait(seat)], value, record)
        if not bot:
            asking = partial(self._confirm_removal, seat)
            return Row([badge(seat)], value, "Enter removes them. It asks first.", asking, "remove")
        remove, level = self._act(self.table.remove, seat.seat), partial(self._level, seat)
        help = f"{record} Enter opens this seat again.".strip()
        return Row([portrait(seat)], value, help, remove, "remove", level)

    def _own_rows(self, seat: SeatInfo) -> Iterator[Row]:
        taken = {
            other.piece
            for other in self.table.status.seats
            if other.kind == "person" and other.seat != seat.seat
        }
        pieces = range(self.table.game.pieces)
        free = [piece for piece in pieces if piece not in taken or piece == seat.piece]
        yield Row(
            "  Piece",
            piece_value(seat.piece),
            "Any that nobody else has chosen.",
            change=lambda by: self._introduce(seat, piece=cycle(free, seat.piece, by)),
        )
        if question := self.table.game.question:
            answer = self._wish(seat).answer
            yield question_row(question, answer, lambda to: self._introduce(seat, answer=to))

    def _wish(self, seat: SeatInfo) -> Player:
        return self._wishes.get(seat.seat, Player(seat.name, seat.piece, seat.answer))

    def _introduce(self, seat: SeatInfo, **change: Any) -> None:
        self._wishes[seat.seat] = replace(self._wish(seat), **change)
        players = tuple(self._wish(own) for own in self.table.status.seats if own.mine)
        self.context.attempt(partial(self.table.introduce, players))

    def _level(self, seat: SeatInfo, by: int) -> None:
        kinds = ("open", *LEVELS)
        kind = cycle(kinds, seat.kind if seat.kind in kinds else "open", by)
        if seat.kind != "open":
            self._act(self.table.remove, seat.seat)()
        if kind != "open":
            self._act(self.table.fill, seat.seat, kind)()

    def _fill_and_start(self) -> None:
        if all(self._act(self.table.fill, seat.seat, "medium")() for seat in self._open_seats):
            self._act(self.table.start)()

    def keys(self) -> Sequence[Key]:
        rules = partial(RulesPage, self.table.game, self.table.status.rules)
        return [
            *self.form.keys(),
            Key("c i", "copy", self.copy_invite, "Copy the invite, over SSH too", "C"),
            *self.chat_keys(),
            Key("u", "rules", lambda: self.app.push_screen(rules())),
            Key("escape", "leave", self._confirm_leaving),
        ]

    def _confirm_leaving(self) -> None:
        closes = self.table.status.hosting and not self._resumed
        rows = [Row("Leave", run=self.honor.go_home), Row("Stay", run=lambda: None)]
        text = "You are the host, so it closes for everyone." if closes else ""
        self.app.push_screen(Dialog("Leave this table?", text, lambda: rows))

    def paint(self, surface: Surface) -> None:
        paint_landscape(surface, self.look)
        roomy = surface.height >= 34
        width = min(surface.width, 116 if roomy else 100)
        banner = self.banner()
        talk = min(3, len(wrap(banner[0], surface.width - 2))) if banner else 1
        page = surface.window(Region(0, 0, surface.width, surface.height - talk))
        title = self.table.game.title.upper()
        scale = fitting_scale(title, surface.width, min(8, surface.height - 38))
        sign = lettering_height(scale) if scale else 0
        whole = page.middle(width, min(page.height, sign + (32 if roomy else 22)))
        if sign:
            paint_lettering(page, whole.y, title, scale, self.look, GOLD, RED)
        area = page.window(whole.shrink((sign, 0, 0, 0)))
        top = self._paint_invite(area)
        left = max(50, width // 2 + 4)
        seats = panel(area, Region(0, top, left, area.height - top))
        self.form.paint(seats.window(Region(0, int(roomy), seats.width, seats.height - 2 - roomy)))
        seats.paragraph(2, seats.height - 2, self.form.row.help, seats.width - 3, QUIET)
        self._paint_side(area, Region(left, top, width - left, area.height - top))
        self.paint_talk(surface, echo=False)

    def _paint_invite(self, area: Surface) -> int:
        """Paint the invite alone on its rows, so that it can be selected. Returns the next row."""
        invite = self.table.invite
        rows = wrap(self.invitation, area.width, ACCENT)
        reach = invite.reach if invite and self.honor.user.can_choose_broker else None
        area.clear(Region(0, 0, area.width, len(rows) + 4))
        area.centre(1, "A friend types this line to come to the table:")
        for y, row in enumerate(rows, 2):
            area.centre(y, row)
        area.spot(Region(0, 2, area.width, len(rows)), self.copy_invite)
        area.centre(2 + len(rows), reach or "C copies it.", QUIET)
        return len(rows) + 4

    def _paint_side(self, area: Surface, region: Region) -> None:
        status = self.table.status
        listed = in_play(self.table.game.house_rules, status.rules)
        rules = [(rule.title, str(status.rules[rule.key])) for rule in listed]
        if status.own_words:
            rules.append(("Own words", str(status.own_words)))
        height = len(rules) + 2 if rules else 0
        # Unread chat may take the rules' place for a while.
        if self.chat_view.unread_rows(region.width - 4) > region.height - height - 2:
            height = 0
        if height:
            inside = panel(area, Region(region.x, region.y, region.width, height), "House rules")
            for y, (title, value) in enumerate(rules):
                inside.put(1, y, title, QUIET)
                inside.right(inside.width - 1, y, value)
        below = Region(region.x, region.y + height, region.width, region.height - height)
        inside = panel(area, below, "Chat (T: all)" if self.context.chat_log.lines else "Chat")
        if not self.context.chat_log.lines:
            inside.put(1, 0, "T says something.", FRAME)
        self.chat_view.paint_panel(inside.window(inside.region.shrink((0, 1, 0, 1))))
