"""Plays a table's steps on its board, in order, and then offers the person their move.

The table never waits for the screen, except that this machine's own bots are held while a step is
shown. Steps from elsewhere may pile up: then animations hurry, and past a limit they are left out.
A step is always animated from the position before it, whatever was left out or taken back.
A step of the person's that decides nothing is not offered, but taken for them: see `own_steps`.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Protocol

from honor_core.errors import HonorError
from honor_core.game import Choice, Roll, Seat
from honor_net.steps import Drawing, Step
from honor_tui.kit.board import AnyBoard, Offer, Scene
from honor_tui.kit.guide import Moment
from honor_tui.kit.journal import as_named
from honor_tui.table.context import TableContext
from honor_tui.table.history import History
from honor_tui.table.lessons import LessonRunner
from honor_tui.table.own_steps import Countdown, is_real_choice, needs_press

LONGEST_QUEUE = 12


class StepView(Protocol):
    async def show_drawing(self, drawing: Drawing, behind: bool) -> None: ...

    async def show_skip(self, step: Step) -> None:
        """A drawer was skipped, and left no picture."""

    def update(self) -> None:
        """Something that the screen shows has changed."""


class StepPlayer:
    def __init__(
        self,
        context: TableContext,
        make_board: Callable[..., AnyBoard],
        secrets: bool,
        display: StepView,
    ) -> None:
        self._table = table = context.table
        self._display = display
        self._secrets = secrets
        self.history = History(context, None)
        self._take_seats()
        self.lesson_runner = LessonRunner(context.guide) if context.guide else None
        self._shown = list(table.steps if table.steps[-1].turn > 1 else table.steps[:1])
        self.looking: int | None = None
        """The index of the earlier step that is being looked at."""
        self.busy = False
        self.paused = False
        self.auto_roll = False
        """The person's turn begins with no key. Call `wake` after changing it."""
        self.countdown: Countdown | None = None
        """To a step of the person's that goes by itself."""
        self.went_by_itself = False
        """Such a step has been taken since the person last answered an offer."""
        self._go_ahead: tuple[Seat | None, int] | None = None
        """The seat and the turn for which the key that uncovered a hand was also the roll's."""
        self._refused: Step | None = None
        """The table would not take this step by itself, so the person is asked and told why."""
        self._offered: Step | None = None
        self._wake = asyncio.Event()
        self.history.tell(self.shown)
        # Bots and automatic rolls wait until there is a board to show them on.
        table.hold(True)
        self.board = make_board(table.game, self._scene(self.step))

    def _take_seats(self) -> None:
        """See the game from the seats that this keyboard has now."""
        self._mine = mine = self._table.status.my_seats
        self._covering = self._secrets and len(mine) > 1
        self._viewer = mine[0] if mine and not self._covering else None
        self.history.reader = mine[0] if len(mine) == 1 else None

    @property
    def shown(self) -> int:
        """How many steps the board has been through."""
        return len(self._shown)

    @property
    def step(self) -> Step:
        """The step that the board shows."""
        return self._shown[-1 if self.looking is None else self.looking]

    @property
    def settled(self) -> bool:
        """The board shows the game as it stands."""
        return not self.busy and self.looking is None and self.step is self._table.steps[-1]

    @property
    def only_news_ahead(self) -> bool:
        """No step that has yet to be shown changes the position."""
        ahead = self._table.steps[self.shown :]
        return self.looking is None and not any(step.transition for step in ahead)

    @property
    def finished(self) -> bool:
        taught = self.lesson_runner is not None and self.lesson_runner.finished
        return taught or (self.settled and self.step.over)

    @property
    def asked(self) -> Seat | None:
        """The seat at this keyboard whose person the game is waiting for."""
        seat = self._due
        return seat if seat is not None and self._waits_for_person(seat) else None

    def _waits_for_person(self, seat: Seat) -> bool:
        step = self.step
        # A card that went before the hand-over would show the others that there was no choice.
        hands_over = self._covering and self._viewer != seat and not self.auto_roll
        go_ahead = self.auto_roll or self._go_ahead == (seat, step.turn)
        return hands_over or self._refused is step or needs_press(self._shown, go_ahead)

    @property
    def uncovering_goes_on(self) -> bool:
        """The covered seat has nothing to choose yet, so the key that uncovers it can also roll."""
        return not is_real_choice(self.step.need)

    @property
    def _due(self) -> Seat | None:
        """The seat at this keyboard that must choose or roll."""
        status, need = self._table.status, self.step.need
        waits = status.my_move and not status.rolling and not status.autopilot
        ready = waits and self.settled and not self.finished and status.need == need
        return need.seat if ready and isinstance(need, Choice | Roll) else None

    async def run(self) -> None:
        if self.lesson_runner:
            self.busy = True
            await self.lesson_runner.teach(self._moment(self.step), self._display.update)
        while True:
            self._wake.clear()
            while self._is_behind() and not self.finished:
                self.busy, self.countdown = True, None
                self._hold()
                await self._show_next()
            self.busy = False
            self.board.motion.reset()
            self._hold()
            self._settle()
            await self._wait()

    async def _wait(self) -> None:
        if not (countdown := self.countdown):
            await self._wake.wait()
            return
        with suppress(TimeoutError):
            async with asyncio.timeout_at(countdown.ends):
                await self._wake.wait()
        if not self._wake.is_set():
            self._review_countdown()
            if self.countdown is countdown and self._take(countdown.step):
                # The table's status is out of date until it next speaks.
                await self._wake.wait()

    def _take(self, step: Step) -> bool:
        need, self.countdown = step.need, None
        try:
            if isinstance(need, Choice):
                self._table.choose(need.options[0])
            else:
                self._table.roll()
        except HonorError:
            self._refused = step
            return False
        self.went_by_itself = True
        return True

    def _review_countdown(self) -> None:
        step, need = self.step, self.step.need
        if self._due is None or self.paused or self.asked is not None:
            self.countdown = None
        elif not (self.countdown and self.countdown.step is step):
            forced = self.board.forced(need.options[0]) if isinstance(need, Choice) else None
            self.countdown = Countdown(step, forced, self._table.pilot.pace)

    def answered(self) -> None:
        """The table has taken the person's answer to the offer."""
        self.went_by_itself = False
        self.withdraw()
        self.wake()

    def skip(self) -> None:
        """End the animation, or the wait before a step that goes by itself."""
        if self.busy:
            self.board.motion.skip()
        elif self.countdown:
            self.countdown.skip()
            self.wake()

    def _is_behind(self) -> bool:
        if self._mine != self._table.status.my_seats:
            self._take_seats()
        # The table's steps change at once, and word of a rewind reaches the page only later.
        kept = self.shown
        while kept > 1 and not self._still_logged(kept - 1, self._shown[kept - 1]):
            kept -= 1
        if kept < self.shown:
            self.rewind(kept)
        return self.shown < len(self._table.steps)

    def _still_logged(self, index: int, step: Step) -> bool:
        steps = self._table.steps
        return index < len(steps) and steps[index] is step

    def wake(self) -> None:
        self._wake.set()

    def pause(self, paused: bool) -> None:
        self.paused = paused
        self._hold()
        self._review_countdown()

    def _hold(self) -> None:
        self._table.hold(self.busy or self.paused or self.finished)

    def rewind(self, kept: int) -> None:
        del self._shown[max(1, kept) :]
        self.history.tell(self.shown)
        self.look_at(None)

    def withdraw(self) -> None:
        self._offered = None
        if self.board.offer:
            self.board.set_offer(None)

    def uncover(self, go_on: bool = False) -> None:
        """Show the hand. With `go_on`, the turn's roll needs no further key."""
        self._viewer = self.asked
        if go_on:
            self._go_ahead = self._viewer, self.step.turn
        self._settle()
        self.wake()

    def look(self, by: int) -> None:
        """Go one event back or forward. Past the last one is the live game."""
        stops = self.history.stops()
        at = stops[-1] if self.looking is None else self.looking
        if by < 0:
            self.look_at(max((stop for stop in stops if stop < at), default=0))
        else:
            self.look_at(min((stop for stop in stops[:-1] if stop > at), default=None))

    def look_at(self, index: int | None) -> None:
        self.looking, self.countdown = index, None
        self.board.motion.skip()
        self.withdraw()
        if self._covering:
            self._viewer = None
        self.board.show(self._scene(self.step))
        self.wake()

    async def _show_next(self) -> None:
        index, board = self.shown, self.board
        step = self._table.steps[index]
        behind = len(self._table.steps) - index - 1
        if step.transition is None and self._offered is self.step:
            # News, such as a late arrival, leaves the person's cursor where it is.
            self._offered = step
        else:
            self.withdraw()
        watched = self.looking is None and (behind <= LONGEST_QUEUE or self.lesson_runner)
        if watched:
            self._show(self._scene(self.step))
            self._display.update()
            if step.drawing:
                await self._display.show_drawing(step.drawing, behind > LONGEST_QUEUE // 2)
                board.motion.reset()
            elif step.skipped:
                await self._display.show_skip(step)
        if watched and self.looking is None and not self._was_rewound(index, step):
            board.motion.hurry = 1 + behind / 3
            await board.animate_step(step.events(self._viewer), self._scene(step))
        if self._was_rewound(index, step):
            board.show(self._scene(self.step))
            return
        self._shown.append(step)
        self.history.tell(self.shown)
        self._pass_keyboard(step)
        if watched:
            board.show(self._scene(self.step))
            self._display.update()
        if self.lesson_runner:
            await self.lesson_runner.teach(self._moment(step), self._display.update)

    def _was_rewound(self, index: int, step: Step) -> bool:
        return self.shown != index or not self._still_logged(index, step)

    def _show(self, scene: Scene[Any]) -> None:
        if scene != self.board.scene:
            self.board.show(scene)

    def _pass_keyboard(self, step: Step) -> None:
        need = step.need
        if isinstance(need, Choice | Roll) and need.seat != self._viewer:
            if self._covering:
                self._viewer = None
            elif need.seat in self._mine:
                self._viewer = need.seat

    def _settle(self) -> None:
        step = self.step
        if self._due is not None:
            self._pass_keyboard(step)
        asked = self.asked
        covered = asked if asked != self._viewer else None
        if asked is None or covered is not None:
            self.withdraw()
        self._show(self._scene(step, covered))
        if asked is not None and covered is None and self._offered is not step:
            self._offered = step
            self.board.set_offer(self._moment(step).offer)
        self._review_countdown()
        self._display.update()

    def _scene(self, step: Step, covered: Seat | None = None) -> Scene[Any]:
        status = self._table.status
        seats = as_named(status.seats, step.names)
        return Scene.of(step, self._viewer, seats, status.rules, covered, self._table.steps)

    def _moment(self, step: Step) -> Moment:
        need = step.need
        mine = isinstance(need, Choice | Roll) and need.seat in self._mine
        scene, events = self._scene(step), step.events(self._viewer)
        moment = Moment(scene, events, Offer.of(step) if mine else None)
        return (
            Moment(scene, events, self.lesson_runner.advise(moment))
            if self.lesson_runner
            else moment
        )
