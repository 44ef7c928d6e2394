"""Plays a table's steps on its board, in order, and then offers the person their move.

The table never waits for the screen, except that this machine's own bots are held while a step is
shown. Steps from elsewhere may pile up: then animations hurry, and past a limit they are left out.
A step is always animated from the position before it, whatever was left out or taken back.
"""

import asyncio
from collections.abc import Callable
from typing import Any, Protocol

from honor_core.game import Choice, Roll, Seat
from honor_net.steps import Drawing, Step
from honor_tui.kit.board import AnyBoard, Offer, Scene
from honor_tui.kit.guide import Moment
from honor_tui.kit.journal import as_named
from honor_tui.table.context import TableContext
from honor_tui.table.history import History
from honor_tui.table.lessons import LessonRunner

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
        """The seat at this keyboard that the game is waiting for."""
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
                self.busy = True
                self._hold()
                await self._show_next()
            self.busy = False
            self.board.motion.reset()
            self._hold()
            self._settle()
            await self._wake.wait()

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

    def uncover(self) -> None:
        self._viewer = self.asked
        self._settle()

    def look(self, by: int) -> None:
        """Go one event back or forward. Past the last one is the live game."""
        stops = self.history.stops()
        at = stops[-1] if self.looking is None else self.looking
        if by < 0:
            self.look_at(max((stop for stop in stops if stop < at), default=0))
        else:
            self.look_at(min((stop for stop in stops[:-1] if stop > at), default=None))

    def look_at(self, index: int | None) -> None:
        self.looking = index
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
        step, asked = self.step, self.asked
        if self.looking is None and asked is not None:
            self._pass_keyboard(step)
        covered = asked if asked != self._viewer else None
        if asked is None or covered is not None:
            self.withdraw()
        self._show(self._scene(step, covered))
        if asked is not None and covered is None and self._offered is not step:
            self._offered = step
            self.board.set_offer(self._moment(step).offer)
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
