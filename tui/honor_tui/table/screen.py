"""The table: a game's board, with the prompt, the chat and the keys around it."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from textual import events
from textual.geometry import Region
from textual.widget import Widget

from honor_core._moved import keep_old_names
from honor_core.errors import HonorError
from honor_core.game import Choice
from honor_net.status import Phase
from honor_net.steps import Drawing, Step, drawings_in
from honor_net.updates import Noticed, Rewound, Said, Update
from honor_tui.kit.board import Board
from honor_tui.kit.journal import text_area
from honor_tui.kit.keys import Key, dispatch
from honor_tui.kit.lines import Line, shorten, width_of, wrap
from honor_tui.kit.page import Section
from honor_tui.kit.palette import ACCENT, PLAIN, QUIET, SELECTED, STRONG
from honor_tui.kit.surface import Surface
from honor_tui.registry import find_board
from honor_tui.table import wording
from honor_tui.table.base_page import FAIRNESS, BaseTablePage
from honor_tui.table.context import TableContext
from honor_tui.table.nudging import Nudging
from honor_tui.table.round_display import RoundDisplay
from honor_tui.table.step_player import StepPlayer
from honor_tui.table.turn_alerts import TurnAlerts

if TYPE_CHECKING:
    from honor_tui.kit.field import Field
    from honor_tui.sketch.panel import RoundPanel

_PROMPT_ROWS = 3
_TALL = 34
_TALL_CHAT_ROWS = 2
"""The rows that the board gives up to the chat, in a window that is tall."""


class TablePage(BaseTablePage):
    def __init__(self, context: TableContext) -> None:
        super().__init__(context)
        board = find_board(self.table.game.id)
        self.step_player = StepPlayer(context, board, board.secrets, self)
        self.board = self.step_player.board
        self._rounds = RoundDisplay(self, self.step_player, self._arrange_widgets, self.update)
        self._alerts = TurnAlerts(self, self.step_player, self._come_forward)
        self._nudging = Nudging(self)
        self._counted = False
        self._paused = False
        self._toggled_pause = False
        """The person here has asked for the pause, or for its end."""
        self._peeking = False
        """The board is shown though the game is paused."""
        self._deadline: float | None = None
        self._turn_left: float | None = None
        """In a pause, the seconds that our turn clock has left."""
        self._chat_in_log: list[Line] = []
        """Unread chat, while the prompt and a banner leave no row for it."""
        self._celebrated: Step | None = None
        """The last step, once its results have been shown."""

    @property
    def panel(self) -> "RoundPanel | None":
        """The round of Pictionary, while it has the screen."""
        return self._rounds.panel if self._rounds.is_up and not self._paused else None

    @property
    def _covered(self) -> bool:
        """The pause has the screen. It always hides a round, so that nobody gains time by it."""
        shows_board = self._peeking or self.step_player.looking is not None
        return self._paused and (self._rounds.is_up or not shows_board)

    def _arrange_widgets(self) -> None:
        self.board.display = not (self._rounds.is_up or self._covered)
        if self._rounds.panel:
            self._rounds.panel.display = self.panel is not None

    def _follow_pause(self) -> None:
        status = self.table.status
        paused = status.paused_by is not None and status.phase is not Phase.OVER
        if paused != self._paused:
            using_keys = self._rounds.is_up or (paused and self.board.offer)
            if using_keys and self.is_active and not (self.chatting or self._toggled_pause):
                self.honor.interrupt()
            if self._rounds.panel:
                self._rounds.panel.canvas.end_drag()
            self._paused, self._peeking, self._toggled_pause = paused, False, False
            self._turn_left = self._deadline and max(0, self._deadline - self.table.clock())
            # Whoever is in turn is called again when the pause ends.
            self._alerts.forget_call()
        self._deadline = status.deadline
        self._arrange_widgets()

    def toggle_pause(self) -> None:
        toggle = self.table.unpause if self._paused else self.table.pause
        self._toggled_pause = self.context.attempt(toggle)

    def _peek(self) -> None:
        self._peeking = not self._peeking
        self._arrange_widgets()

    @property
    def can_give_up(self) -> bool:
        return self.panel is not None and self.panel.can_give_up

    def widgets(self) -> Iterable[Widget]:
        yield self.board

    @property
    def _bottom_rows(self) -> int:
        return _PROMPT_ROWS + _TALL_CHAT_ROWS * (self.networked and self.app.size.height >= _TALL)

    def on_resize(self) -> None:
        if self.networked:
            self.board.styles.margin = (1, 0, self._bottom_rows + 1, 0)

    def on_mount(self) -> None:
        self._follow_pause()
        self.step_player.auto_roll = self.honor.settings.auto_roll
        self._count_game()
        self.run_worker(self.step_player.run())

    def _count_game(self) -> None:
        """As soon as it is over, since the person may leave before the board has shown that."""
        if self.table.status.phase is Phase.OVER and not (self._counted or self.context.guide):
            from honor_tui.progress.record import count_game

            self._counted = True
            count_game(self.honor.progress, self.table)

    def on_screen_suspend(self) -> None:
        # Alone, nobody else is kept waiting while the help or the menu is open.
        if self.honor.context is self.context and not self.networked:
            self.step_player.pause(True)

    def on_screen_resume(self) -> None:
        if self.honor.context is self.context:
            self.step_player.auto_roll = self.honor.settings.auto_roll
            self.step_player.pause(False)
            self.step_player.wake()

    def hear(self, update: Update) -> None:
        status = self.table.status
        if status.phase is Phase.CLOSED:
            self.honor.go_home(status.trouble)
            return
        self._follow_pause()
        self._count_game()
        if isinstance(update, Rewound):
            self._rewind(update.kept)
        elif isinstance(update, Said | Noticed) and self._rounds.panel:
            self._rounds.panel.repaint()
        self._rounds.end_overtaken_result()
        self._nudging.follow()
        if self._in_round() and self.step_player.looking is not None:
            self.step_player.look_at(None)
        self.step_player.wake()

    def _rewind(self, kept: int) -> None:
        if self.board.offer and self.is_active and not self.chatting:
            self.honor.interrupt()
        self.step_player.rewind(kept)
        self._alerts.forget_call()
        if self._rounds.panel:
            self._rounds.panel.motion.skip()
        if self._celebrated and not any(step is self._celebrated for step in self.table.steps):
            self._celebrated = None
            self._come_forward()

    def _come_forward(self) -> None:
        """Close every page that covers this one."""
        in_chat = self.chatting and isinstance(self.app.screen, BaseTablePage)
        if not (self.is_active or in_chat):
            self.honor.interrupt()
        while self in self.app.screen_stack[:-1]:
            self.app.pop_screen()

    def _in_round(self) -> bool:
        """A person at this keyboard is drawing or guessing, against the clock."""
        view = self.table.status.round
        if view is None or self._paused:
            return False
        return view.drawing or (view.guessing and (view.started or not view.guessers))

    async def show_drawing(self, drawing: Drawing, behind: bool) -> None:
        await self._rounds.show_drawing(drawing, behind)

    async def show_skip(self, step: Step) -> None:
        if self.panel:
            await self._rounds.show_skip(self.panel, step)

    def update(self) -> None:
        step_player = self.step_player
        self._follow_pause()
        self._rounds.update()
        self._show_log()
        self.repaint()
        self._alerts.update(self._in_round(), self._paused)
        if step_player.finished and not self._celebrated and self.is_active:
            self._celebrated = step_player.step
            self._show_results()

    def _show_log(self) -> None:
        looking = self.step_player.looking
        count = None if looking is None else looking + 1
        self.board.journal = [*self.step_player.history.recent(count), *self._chat_in_log]
        self.board.repaint()

    def _show_results(self) -> None:
        from honor_tui.table.results import ResultsPage

        self.app.push_screen(ResultsPage(self.context, self.step_player.step))

    def on_board_chosen(self, message: Board.Chosen) -> None:
        self._answer(partial(self.table.choose, message.action))

    def on_board_rolled(self) -> None:
        self._answer(self.table.roll)

    def on_board_remarked(self) -> None:
        self.repaint()

    def on_round_panel_changed(self) -> None:
        self.repaint()

    def _answer(self, action: Callable[[], object]) -> None:
        # A second Enter may be on its way before the first has been heard.
        if self.board.offer:
            try:
                action()
            except HonorError as error:
                self.board.say(self.honor.user.explain(error.problem).line)
            else:
                self.board.remark = ""
                self.step_player.answered()
            self.repaint()

    def press(self, event: events.Key) -> None:
        self.board.remark = self.context.notice = ""
        was_idle = self.table.status.autopilot
        self.table.touch()
        if was_idle and not self.chatting and event.key not in ("escape", "f1", "ctrl+p"):
            return
        if self.panel:
            if not self.panel.press(event):
                dispatch([*self._nudging.keys(), *self._table_keys(), *self.all_keys()[-2:]], event)
        elif self.chatting:
            if not dispatch(self._table_keys(), event):
                super().press(event)
        elif not dispatch(self.all_keys(), event):
            self.step_player.skip()

    def field(self) -> "Field | None":
        return self.panel.field() if self.panel else super().field()

    def keys(self) -> Sequence[Key]:
        menu = Key("escape", "menu", self._open_menu, "Menu: speed, rules, settings, leave")
        if self.panel:
            # The chat's box names its key, so that is the first to leave a full footer.
            keys = [*self.panel.keys(), *self._table_keys()]
            return [*sorted(keys, key=lambda key: key.label == "chat"), *self._nudging.keys(), menu]
        log = Key("l", "log", self.open_log, "The whole log, with the chat")
        pausing = self._paused and self.step_player.looking is None
        peek = Key("b", "hide board" if self._peeking else "see board", self._peek)
        if self._covered:
            peeking = [] if self._rounds.is_up else [peek]
            return [*self._table_keys(), *self.chat_keys(), *peeking, log, menu]
        step_player, look = self.step_player, self.step_player.look
        watching = not self.table.status.my_seats or step_player.looking is not None
        offered = [
            *([peek] if pausing else self._enter_keys()),
            *self.board.keys(),
            self.board.offer and Key("h", "hint", self._hint, "A good move, and why"),
            *self._nudging.keys(),
            *self.chat_keys(),
            *self._table_keys(),
            Key("[", "earlier", partial(look, -1), "Look back one event", footer=watching),
            Key("]", "later", partial(look, 1), "Look forward one event", footer=watching),
            Key("+ = -", "speed", self._speed, "Faster or slower", "+/-", named=True),
            bool(drawings_in(self.table.steps[: step_player.shown]))
            and Key("g", "pictures", self._open_gallery, "The pictures so far"),
            log,
            self.networked
            and Key("i", "invite", self.copy_invite, "Copy the invite", footer=False),
            menu,
        ]
        return [key for key in offered if key]

    def _table_keys(self) -> list[Key]:
        """They take Ctrl, so that they work where letters are typed."""
        status, keys = self.table.status, []
        if status.phase is Phase.PLAYING and not self.context.guide:
            label, able = (
                ("go on", status.can_unpause) if self._paused else ("pause", status.can_pause)
            )
            about = "Pause the game, which stops every clock, or end the pause"
            keys.append(Key("ctrl+p", label, self.toggle_pause, about, footer=able))
        if self.context.room:
            about = "Everyone in the room. The host answers a request for a seat"
            listed = self._paused or not status.my_seats
            keys.append(Key("ctrl+o", "people", self._answer_or_open_people, about, footer=listed))
        return keys

    def open_people(self) -> None:
        from honor_tui.table.people import PeoplePage

        assert self.context.room
        self.app.push_screen(PeoplePage(self.context.room))

    def _answer_or_open_people(self) -> None:
        from honor_tui.table.late_seats import answer_dialog, requests

        room = self.context.room
        if room and (asking := requests(room.status)):
            self.app.push_screen(answer_dialog(room, asking[0], self.context.attempt))
        else:
            self.open_people()

    def _request_notice(self) -> Line:
        if not self.context.room:
            return ""
        from honor_tui.table.late_seats import request_notice

        return request_notice(self.context.room.status)

    def _standing(self) -> str:
        """Where we stand, if we came late."""
        if not self.context.room or self.table.status.my_seats:
            return ""
        from honor_tui.table.late_seats import standing

        return standing(self.context.room.status)

    def corner(self) -> Line:
        return self._request_notice() or super().corner()

    def _enter_keys(self) -> list[Key]:
        """What Enter does when the board has no offer for it."""
        step_player, lesson_runner = self.step_player, self.step_player.lesson_runner
        if lesson_runner and lesson_runner.lesson:
            return [Key("enter space", "go on", lesson_runner.go_on, cap="Enter")]
        if step_player.looking is not None:
            return [Key("enter end", "live", partial(step_player.look_at, None), cap="Enter")]
        if step_player.finished:
            return [Key("enter", "results", self._show_results)]
        if self.board.scene.covered is not None:
            if not step_player.uncovering_goes_on:
                return [Key("enter", "show hand", self._show_hand)]
            return [
                Key("enter", "begin", partial(self._show_hand, True), "Show the hand, and roll"),
                Key("v", "show hand", self._show_hand, "Only show the hand"),
            ]
        if self.board.offer:
            return []
        if step_player.countdown and step_player.countdown.must_be_read:
            return []
        return [Key("enter", "skip", step_player.skip, "Skip an animation, as any spare key does")]

    def _show_hand(self, go_on: bool = False) -> None:
        self.step_player.uncover(go_on)
        if self.board.offer and isinstance(self.board.offer.need, Choice):
            # The same key would have begun a turn that had no choice at its start.
            self.honor.stray_keys.expect_habit()

    def _hint(self) -> None:
        self.board.say(self.board.hint())

    def _speed(self, key: str) -> None:
        self.context.notice = self.honor.change_speed(key)

    def open_log(self) -> None:
        from honor_tui.pages.log import LogPage

        self.app.push_screen(LogPage(self.step_player.history.whole()))

    def _open_gallery(self) -> None:
        self.open_gallery(drawings_in(self.table.steps[: self.step_player.shown]), last=True)

    def _open_menu(self) -> None:
        from honor_tui.table.menu import table_menu

        self.app.push_screen(table_menu(self))

    def help(self) -> Sequence[Section]:
        return self.panel.help() if self.panel else [*self.board.legend(), FAIRNESS]

    def heading(self) -> Line:
        if self._paused and self.step_player.looking is None:
            in_pair = self._rounds.is_up and not self._rounds.is_all_rounds
            title = "PICTIONARY" if in_pair else self.table.game.title.upper()
            turn = self.step_player.step.turn
            return [f"{title}   ", (f"Turn {turn}   " if turn else "", QUIET), ("Paused", STRONG)]
        if self.panel and self._rounds.is_all_rounds:
            lap = (wording.lap(self.step_player.step), QUIET)
            return [f"{self.table.game.title.upper()}   ", lap, (self.panel.headline, PLAIN)]
        if self.panel:
            return ["PICTIONARY   ", (self.panel.headline, PLAIN)]
        return [f"{self.table.game.title.upper()}   ", *wording.headline(self.step_player)]

    def paint_page(self, surface: Surface) -> None:
        super().paint_page(surface)
        if not self.panel:
            return
        standing = self._standing()
        if banner := self.banner() or (standing and (standing, SELECTED)):
            request = self._request_notice()
            surface.fill(Region(0, 0, surface.width, 1), " ", banner[1])
            surface.put(1, 0, *banner, surface.width - 2 - width_of(request))
            surface.right(surface.width - 1, 0, request)

    def paint(self, surface: Surface) -> None:
        step_player, rows, width = self.step_player, self._bottom_rows, surface.width - 2
        if self.panel:
            self._rounds.paint_chat(surface, self.panel)
            return
        if self._covered:
            self._paint_pause(surface)
            return
        if (lesson_runner := step_player.lesson_runner) and lesson_runner.lesson:
            lesson_runner.paint(surface.window(Region(0, surface.height - rows, width + 2, rows)))
            return
        first, second = self._prompt()
        prompt = [shorten(first, width), *wrap(second, width)][:_PROMPT_ROWS]
        choosing = self.board.offer and isinstance(self.board.offer.need, Choice)
        may_grow = not choosing and step_player.looking is None
        left = self.paint_talk(surface, rows=rows, prompt=prompt, may_grow=may_grow)
        crowded = self.networked and choosing and not (left or self.chatting)
        unread = self.context.chat_log.unread() if crowded else []
        in_log: list[Line] = [line.spans() for line in unread]
        if in_log != self._chat_in_log:
            self._chat_in_log = in_log
            self._show_log()

    def _prompt(self) -> tuple[Line, Line]:
        live = self.step_player.looking is None
        if self._paused and live:
            from honor_tui.table.pause_view import pause_lines

            return pause_lines(self.context)
        first, second = wording.prompt(self.step_player, self.table.status)
        standing = self._standing() if live and not self.step_player.finished else ""
        return first, [
            (standing, ACCENT)
        ] if standing and standing != self.context.notice else second

    def _paint_pause(self, surface: Surface) -> None:
        from honor_tui.table.pause_view import paint_pause

        # The last row is for a banner, or for the line being typed.
        above = surface.window(Region(0, 0, surface.width, surface.height - 1))
        if chat := paint_pause(above, self.context, self.look, self._turn_left):
            self.chat_view.paint_panel(text_area(chat))
        if not (self.banner() or self.chatting):
            surface.centre(surface.height - 1, self._standing(), ACCENT)
        self.paint_talk(surface, echo=False)


keep_old_names(__name__)
