"""The rows of a room's lobby. The first is always the suggested action."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from honor_core.game import LEVELS
from honor_core.house_rules import TIMER, in_play
from honor_core.registry import find_game
from honor_core.seats import OPEN
from honor_net.opponents import opponent_at
from honor_net.room_status import Late, Role, RoomStatus
from honor_net.status import Presence, SeatInfo
from honor_tui.kit.form import Row, cycle
from honor_tui.kit.journal import portrait
from honor_tui.kit.lines import Line, cut
from honor_tui.kit.palette import ACCENT, GOOD, QUIET, Ink
from honor_tui.pages.rules import RulesPage
from honor_tui.progress.record import record_text
from honor_tui.registry import all_tiles
from honor_tui.room import dialogs
from honor_tui.room.bots import bots_row
from honor_tui.room.context import RoomContext
from honor_tui.room.next_game import NextGamePage, change_game
from honor_tui.room.wording import players_of, tile_of, where_i_stand
from honor_tui.shell import Shell
from honor_tui.table.people import PeoplePage


def _drop_in_start_row(status: RoomStatus, start: Callable[[], object]) -> Row:
    game, players = status.game, players_of(status)
    later = "Friends who come later " + (
        "watch." if status.late is Late.WATCH else "can still join."
    )
    if players >= game.seat_counts[0]:
        return Row("Start the game", f"{players} players", later, start, "start")
    bots = f"{len(game.default_seats) - players} bots"
    return Row("Start now, with bots", bots, f"{bots} are added. {later}", start, "start")


class LobbyMenu:
    def __init__(
        self,
        app: Shell,
        context: RoomContext,
        copy_invite: Callable[[], object],
        open_ssh: Callable[[], object],
        open_web: Callable[[], object],
    ) -> None:
        self._app = app
        self._context = context
        self._room = context.room
        self._copy_invite = copy_invite
        self._open_ssh = open_ssh
        self._open_web = open_web

    def rows(self) -> list[Row]:
        status = self._room.status
        if status.game.drop_in:
            return self._rows_without_seats(status)
        first, *seats = (self._seat_row(status, seat) for seat in status.seats)
        return [
            *(self._host_rows(status) if status.hosting else self._guest_rows(status)),
            replace(first, section="Seats"),
            *seats,
            *self._last_rows(status),
        ]

    def _rows_without_seats(self, status: RoomStatus) -> list[Row]:
        """Nobody chooses a seat in a game that adds one for each arrival."""
        if not status.hosting:
            return [*self._guest_rows(status), *self._last_rows(status)]
        return [
            *self._host_rows(status),
            bots_row(
                self._context, self._app.push_screen, partial(record_text, self._app.progress)
            ),
            *(replace(row, section=None) for row in self._last_rows(status)),
            self._seating_row(status),
        ]

    def open_rules(self) -> None:
        self._app.push_screen(RulesPage(self._room.status.game, self._room.status.rules))

    def open_people(self) -> None:
        self._app.push_screen(PeoplePage(self._room))

    def paste_words(self, text: str) -> None:
        """What the host pastes into the lobby is a list of words, if the game has any."""
        from honor_tui.setup.words import WordsPage

        status = self._room.status
        if not (status.hosting and TIMER in in_play(status.game.house_rules, status.rules)):
            return
        if status.fixed:
            self._context.notice = status.fixed
        else:
            self._app.push_screen(WordsPage(status.words, self._room.change_words, text))

    def open_you(self) -> None:
        if me := self._room.status.me:
            self._app.push_screen(dialogs.you_dialog(self._app, self._context, me))

    def open_options(self) -> None:
        can_open = self._app.user.can_open_ssh and not self._app.user.invite_lines(self._room)[1:]
        ssh = self._open_ssh if can_open else None
        can_open = self._app.user.can_open_web and not self._room.status.link
        web = self._open_web if can_open else None
        can_announce = self._app.user.can_choose_broker
        self._app.push_screen(dialogs.options_dialog(self._context, ssh, web, can_announce))

    def _copy_row(self, help: str) -> Row:
        return Row("Copy the invite", "", help, self._copy_invite, "copy the invite")

    def _host_rows(self, status: RoomStatus) -> Iterator[Row]:
        waiting = sum(seat.presence is Presence.OPEN for seat in status.seats)
        start = self._context.action(self._room.start)
        if status.game.drop_in:
            waiting = max(0, status.game.seat_counts[0] - players_of(status))
        if status.starting:
            row = Row("Starting…", "", "Waiting for everyone's machine.", lambda: None, "wait")
        elif status.game.drop_in:
            row = _drop_in_start_row(status, start)
        elif waiting:
            help = "Medium bots take the seats that are still open."
            row = Row("Start now, with bots", f"{waiting} open", help, start, "start")
        else:
            row = Row("Start the game", "", "Every seat is taken.", start, "start")
        if waiting and not status.games_played:
            yield self._copy_row("Send it to your friends. They appear here as they join.")
            yield row
        else:
            yield row
            yield self._copy_row("One invite lasts all evening.")
        tile = tile_of(status)
        parts = "rules and words" if status.game.drop_in else "rules, words and seats"
        help = f"Left and right change the game. Enter changes its {parts}."
        value = [(tile.title, Ink(tile.colour, bold=True))]
        game = Row("Game", value, help, self._open_terms, "set it up", self._next_game)
        yield dialogs.unless(status.fixed, game, self._context)

    def _guest_rows(self, status: RoomStatus) -> Iterator[Row]:
        help, me = where_i_stand(status), status.me
        rows = [self._copy_row(help), self._seating_row(status)]
        if me and not (me.seats or me.wants_seat):
            rows = [replace(rows[1], help=help), rows[0]]
        yield from rows
        tile = tile_of(status)
        value = [(tile.title, Ink(tile.colour, bold=True))]
        yield Row("Game", value, "Enter shows how it is played.", self.open_rules, "rules")

    def _seating_row(self, status: RoomStatus) -> Row:
        me, act = status.me, self._context.action
        if me and me.seats:
            help = "You watch, and the first in line takes your seat."
            help = "You watch, and can sit down again." if status.game.drop_in else help
            return Row("Stand up", "", help, act(self._room.stand), "stand up")
        if me and me.wants_seat:
            help = "You watch, and are given no seat."
            return Row("Leave the line", "", help, act(self._room.stand), "leave the line")
        grows = status.game.drop_in and len(status.seats) + 1 in status.game.seat_counts
        if grows or any(seat.presence is Presence.OPEN for seat in status.seats):
            return Row("Sit down", "", "A seat is open.", act(self._room.sit), "sit down")
        help = "Those who sit a game out play the next."
        return Row("Get in line", "", help, act(self._room.sit), "get in line")

    def _last_rows(self, status: RoomStatus) -> Iterator[Row]:
        can_rename, question = self._app.user.can_rename, status.game.question
        parts = [*["name"] * can_rename, "piece", "answer" if question else "language"]
        help = "How the others see you, and the language of your words."
        help = f"{question.text} It decides who starts." if question else help
        yield Row("You", ", ".join(parts), help, self.open_you, "change", section="")
        here = sum(not person.gone for person in status.people)
        help = "Mute or remove someone, or hand over." if status.hosting else "Who is here."
        yield Row("People", str(here), help, self.open_people, "people")
        if status.hosting:
            help = "Late arrivals, the code for people nearby, and ssh guests."
            help = help if self._app.user.can_choose_broker else "Late arrivals."
            yield Row("Room options", "", help, self.open_options, "options")

    def _seat_row(self, status: RoomStatus, seat: SeatInfo) -> Row:
        sitter = next((person for person in status.people if seat.seat in person.seats), None)
        label: Line = [("○ open seat", QUIET)] if seat.kind == OPEN else [portrait(seat)]
        value: Line = "waiting" if seat.kind == OPEN else f"{cut(seat.kind, 16)} bot"
        record = record_text(self._app.progress, opponent_at(seat))
        value = "bot" if record else value
        if sitter:
            about = ("you", ACCENT) if sitter.me else ("here", GOOD)
            value = [("host, " * sitter.is_host, QUIET), about if sitter.here else "not here"]
        if not status.hosting:
            if seat.kind != OPEN:
                return Row(label, value, record)
            sit = self._context.action(self._room.sit, seat.seat)
            return Row(label, value, "Enter takes this seat.", sit, "sit here")
        choose = partial(self._choose_sitter, seat.seat)
        if sitter is None:
            help = f"{record} Left and right seat a bot. Enter chooses a person.".strip()
            return Row(label, value, help, choose, "choose", partial(self._next_level, seat))
        help = "Enter lets you stand up." if sitter.me else "Enter changes who sits here."
        older = dialogs.OLDER_RELEASE if sitter.role is Role.TABLE_ONLY else None
        reason = status.fixed if sitter.me else older
        row = dialogs.unless(reason, Row(label, value, help, choose), self._context)
        return replace(row, label=label, value=value)

    def _choose_sitter(self, seat: int) -> None:
        self._app.push_screen(dialogs.seat_dialog(self._context, self._room.status.seats[seat]))

    def _next_level(self, seat: SeatInfo, by: int) -> None:
        kinds = (OPEN, *LEVELS)
        kind = cycle(kinds, seat.kind if seat.kind in kinds else OPEN, by)
        self._context.attempt(self._room.fill, seat.seat, kind)

    def _open_terms(self) -> None:
        self._app.push_screen(NextGamePage(self._room))

    def _next_game(self, by: int) -> None:
        tiles, now = all_tiles(), tile_of(self._room.status)
        tile = cycle(tiles, now, by) if now in tiles else tiles[0]
        self._context.attempt(change_game, self._room, find_game(tile.game_id), tile.rules)
