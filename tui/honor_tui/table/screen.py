"""The table: a game's board, with the prompt, the chat and the keys around it."""

from collections.abc import Awaitable, Callable, Iterable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from textual import events
from textual.geometry import Region
from textual.timer import Timer
from textual.widget import Widget

from honor_core._moved import keep_old_names
from honor_core.errors import HonorError
from honor_core.game import Choice, GroupSketch
from honor_net.status import NUDGE_GRACE, Phase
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
from honor_tui.table.step_player import StepPlayer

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
        self._counted = False
        self._guarded: object = None
        """What was last guarded against a key pressed from habit."""
        self._panel: RoundPanel | None = None
        self._round_is_up = False
        self._playing_back = False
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
        self._called: object = None
        self._nudged: object = None
        """What the table was waiting for at the last nudge."""
        self._nudge_timer: Timer | None = None
        self._celebrated: Step | None = None
        """The last step, once its results have been shown."""

    @property
    def panel(self) -> "RoundPanel | None":
        """The round of Pictionary, while it has the screen."""
        return self._panel if self._round_is_up and not self._paused else None

    @property
    def _covered(self) -> bool:
        """The pause has the screen. It always hides a round, so that nobody gains time by it."""
        shows_board = self._peeking or self.step_player.looking is not None
        return self._paused and (self._round_is_up or not shows_board)

    def _arrange_widgets(self) -> None:
        self.board.display = not (self._round_is_up or self._covered)
        if self._panel:
            self._panel.display = self.panel is not None

    def _follow_pause(self) -> None:
        status = self.table.status
        paused = status.paused_by is not None and status.phase is not Phase.OVER
        if paused != self._paused:
            using_keys = self._round_is_up or (paused and self.board.offer)
            if using_keys and self.is_active and not (self.chatting or self._toggled_pause):
                self.honor.interrupt()
            if self._panel:
                self._panel.canvas.end_drag()
            self._paused, self._peeking, self._toggled_pause = paused, False, False
            self._turn_left = self._deadline and max(0, self._deadline - self.table.clock())
            # Whoever is in turn is called again when the pause ends.
            self._called = None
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
        elif isinstance(update, Said | Noticed) and self._panel:
            self._panel.repaint()
        self._end_overtaken_result()
        if self._nudged != self._awaited():
            self._end_nudge()
        if self._in_round() and self.step_player.looking is not None:
            self.step_player.look_at(None)
        self.step_player.wake()

    def _rewind(self, kept: int) -> None:
        if self.board.offer and self.is_active and not self.chatting:
            self.honor.interrupt()
        self.step_player.rewind(kept)
        self._called = None
        if self._panel:
            self._panel.motion.skip()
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
        if not (drawing.live or self.look.motion):
            # Showing it takes two full screens, which is more bytes than four turns.
            return
        panel, seats = self._bring_panel(), self.table.status.seats
        scores = self.table.steps[self.step_player.shown].scores
        await self._show_ending(panel.show_drawing(drawing, seats, wait=not behind, scores=scores))

    async def show_skip(self, step: Step) -> None:
        if self.panel:
            from honor_tui.table.group_game import show_skip

            await self._show_ending(show_skip(self.panel, step, self.table))

    async def _show_ending(self, showing: Awaitable[None]) -> None:
        self._playing_back = True
        try:
            # It may have been overtaken already.
            self.call_later(self._end_overtaken_result)
            await showing
        finally:
            self._playing_back = False
        self.update()

    def _end_overtaken_result(self) -> None:
        """Where all guess, the last round's result takes none of the next one's time."""
        view = self.table.status.round
        if self._playing_back and self._panel and view and view.guessers and view.started:
            self._panel.motion.skip()

    def _bring_panel(self) -> "RoundPanel":
        if self._panel is None:
            from honor_tui.sketch.panel import RoundPanel

            chat = self.table.chat if self.networked else None
            self._panel = RoundPanel(self.table, chat, self.context.draft, self.context.chat_log)
            self._panel.side_points = self.context.room is not None
            self.mount(self._panel)
        self._round_is_up = True
        self._arrange_widgets()
        self.repaint()
        return self._panel

    def update(self) -> None:
        step_player, status = self.step_player, self.table.status
        self._follow_pause()
        # News, such as a pause, must not cost the drawer their pen or the guesser their typing.
        goes_on = self._panel and self._panel.is_live and step_player.only_news_ahead
        if self._is_all_rounds:
            self._update_group_game(bool(step_player.settled or goes_on))
        elif status.round and (step_player.settled or goes_on):
            panel = self._bring_panel()
            panel.show_round(status.round, status.seats, own_words=status.own_words)
        elif self._panel and not self._playing_back and not self._drawing_is_next():
            self._panel.put_away()
            self._round_is_up = False
            self._arrange_widgets()
        self._show_log()
        self.repaint()
        self._call_player()
        self._guard_against_habit()
        if step_player.finished and not self._celebrated and self.is_active:
            self._celebrated = step_player.step
            self._show_results()

    @property
    def _is_all_rounds(self) -> bool:
        """Everyone guesses, and the game goes from round to round with no board between."""
        step_player, status = self.step_player, self.table.status
        taught = step_player.lesson_runner and step_player.lesson_runner.lesson
        if taught or step_player.finished or step_player.looking is not None:
            return False
        begun = self._round_is_up or status.round or status.short_of_players
        return bool(begun) and isinstance(step_player.step.need, GroupSketch)

    def _update_group_game(self, caught_up: bool) -> None:
        from honor_tui.table.group_game import show_status

        if caught_up:
            show_status(self._bring_panel(), self.table.status, self._ask_to_end)

    def _ask_to_end(self) -> None:
        from honor_tui.table.seat_menu import SeatMenu

        SeatMenu(self.honor, self.context).ask_to_end()

    def _show_log(self) -> None:
        looking = self.step_player.looking
        count = None if looking is None else looking + 1
        self.board.journal = [*self.step_player.history.recent(count), *self._chat_in_log]
        self.board.repaint()

    def _drawing_is_next(self) -> bool:
        """The board must not flash up between a round and its result."""
        upcoming = self.table.steps[self.step_player.shown : self.step_player.shown + 1]
        return any(step.drawing for step in upcoming) and self.step_player.looking is None

    def _call_player(self) -> None:
        """The bell rings once as a turn or a round comes to this keyboard."""
        step_player, view = self.step_player, self.table.status.round
        drawing = step_player.settled and self._in_round()
        due = step_player.asked is not None or drawing
        if due:
            call = (
                step_player.step.turn,
                (view.drawer, view.started) if view and drawing else None,
            )
            if call != self._called:
                self._called = call
                self.ring()
                if drawing:
                    # The clock of a round runs, whatever page is being read.
                    self._come_forward()
        if self.honor.settings.window_title:
            stopped = step_player.finished or self._paused
            mine = due or (wording.in_turn(step_player).mine and not stopped)
            game = self.table.game.title
            self.honor.set_window_title(f"Your move - {game}" if mine else f"{game} - Honor System")

    def _guard_against_habit(self) -> None:
        """The Enter for a step that went by itself must not answer whatever comes after it."""
        step_player, offer = self.step_player, self.board.offer
        choosing = offer and isinstance(offer.need, Choice)
        view = self.table.status.round
        picking_word = step_player.settled and view and view.drawing and not view.started
        if (
            choosing or picking_word or step_player.finished
        ) and self._guarded is not step_player.step:
            self._guarded = step_player.step
            if step_player.went_by_itself and self.is_active and not self.chatting:
                self.honor.stray_keys.expect_habit()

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
                dispatch([*self._nudge_keys(), *self._table_keys(), *self.all_keys()[-2:]], event)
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
            return [*sorted(keys, key=lambda key: key.label == "chat"), *self._nudge_keys(), menu]
        log = Key("l", "log", self.open_log, "The whole log, with the chat")
        pausing = self._paused and self.step_player.looking is None
        peek = Key("b", "hide board" if self._peeking else "see board", self._peek)
        if self._covered:
            peeking = [] if self._round_is_up else [peek]
            return [*self._table_keys(), *self.chat_keys(), *peeking, log, menu]
        step_player, look = self.step_player, self.step_player.look
        watching = not self.table.status.my_seats or step_player.looking is not None
        offered = [
            *([peek] if pausing else self._enter_keys()),
            *self.board.keys(),
            self.board.offer and Key("h", "hint", self._hint, "A good move, and why"),
            *self._nudge_keys(),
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

    def _nudge_keys(self) -> list[Key]:
        nudge = Key("n", "nudge", self._nudge, "Nudge a slow player")
        return [nudge] if self.table.status.can_nudge else []

    def _nudge(self) -> None:
        if self.context.attempt(self.table.nudge):
            self._nudged = self._awaited()
            self.context.mention(wording.NUDGED)
            if self._nudge_timer:
                self._nudge_timer.stop()
            self._nudge_timer = self.set_timer(NUDGE_GRACE, self._end_nudge)

    def _awaited(self) -> object:
        """What the table is waiting for. It includes the choice of a word, which is not a step."""
        status = self.table.status
        return status.need, status.round and status.round.key

    def _end_nudge(self) -> None:
        if self.context.notice == wording.NUDGED:
            self.context.notice = ""
            self.repaint()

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
            in_pair = self._round_is_up and not self._is_all_rounds
            title = "PICTIONARY" if in_pair else self.table.game.title.upper()
            turn = self.step_player.step.turn
            return [f"{title}   ", (f"Turn {turn}   " if turn else "", QUIET), ("Paused", STRONG)]
        if self.panel and self._is_all_rounds:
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
            self._paint_round_chat(surface, self.panel)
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

    def _paint_round_chat(self, surface: Surface, panel: "RoundPanel") -> None:
        """The panel has its own box of chat. Only what that can't show covers the picture."""
        if not self.networked:
            return
        self.context.chat_log.set_shown(True)
        places, draft = panel.places, self.context.draft
        field_width = places.prompt.width - width_of("Say ▸  ")
        overflows = self.chatting and width_of(draft.field.text) >= field_width - 1
        if self.chatting and (overflows or panel.chat_is_cut or draft.scrolled is not None):
            left, top = places.frame.x, places.frame.y
            space = Region.from_corners(left, top, places.side.right, places.paper.bottom)
            self.chat_view.paint_open(surface, space, field_width)


keep_old_names(__name__)
