"""One guest's view of one game: the terminal's `StepPlayer` and painter, with no widget."""

import asyncio
import logging
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, cast

from honor_core.errors import HonorError
from honor_core.game import AnyGame, GroupSketch, Skip
from honor_core.sketch.marks import Mark
from honor_net.reviewing import review_in_background
from honor_net.status import Status
from honor_net.steps import Drawing, Step
from honor_net.updates import Changed, Rewound, Stepped, Update
from honor_tui.kit.board import AnyBoard
from honor_tui.kit.board_painter import BoardPainter
from honor_tui.kit.journal import as_named
from honor_tui.kit.lines import Line
from honor_tui.kit.look import Look
from honor_tui.kit.motion import Motion
from honor_tui.kit.palette import BAD
from honor_tui.kit.scene import Scene
from honor_tui.kit.story import Story
from honor_tui.registry import find_painter
from honor_tui.sketch.feed import Feed
from honor_tui.sketch.group_wording import NOBODY_SCORES, skip_notice
from honor_tui.sketch.local_canvas import LocalCanvas
from honor_tui.sketch.panel import GLANCE_SECONDS, PLAYBACK_SECONDS, RESULT_SECONDS
from honor_tui.table.context import TableContext
from honor_tui.table.step_player import StepPlayer
from honor_tui.web.items import Json
from honor_tui.web.wording import explain

_logger = logging.getLogger(__name__)


class GameView:
    def __init__(
        self,
        context: TableContext,
        look: Look,
        changed: Callable[[], None],
        wake: Callable[[], None],
        toast: Callable[[Line], None],
    ) -> None:
        """`wake` is for a change of only cells or pixels, and `changed` for any other."""
        self.context, self.table = context, context.table
        self._changed, self._wake, self.toast = changed, wake, toast
        painter = find_painter(self.table.game.id)
        self.has_board = painter is not None

        def make_board(game: AnyGame, scene: Scene[Any]) -> AnyBoard:
            self.painter: BoardPainter[Any, Any] = (painter or BoardPainter)(game, scene, look)
            # A painter has all of a board that a `StepPlayer` uses.
            return cast(AnyBoard, self.painter)

        self.player = StepPlayer(context, make_board, False, self)
        self.painter.on_choose = lambda action: self._answer(partial(self.table.choose, action))
        self.painter.on_roll = partial(self._answer, self.table.roll)
        self.painter.on_remark = self.say
        self.painter.on_prompt = changed
        self.painter.on_change = self.repaint
        self.paints = 0
        """It rises when the board may look different."""
        self.remark: Line = ""
        self.motion = Motion(self)
        self.result: Drawing | None = None
        """The finished round that is on show."""
        self.played_back = 1.0
        """How much of its picture is."""
        self.picture = LocalCanvas()
        self._picture_of: object = None
        self.feed = Feed(context.chat_log)
        self.live_scores: tuple[object, list[Json]] = None, []
        """The rows that were made last, and their `Ranking.basis`."""
        self.sees_board = False
        """The guest has gone back to the board from the results."""
        self.loss_read: bytes | None = None
        """The `Status.lost_round` whose notice the guest has put away."""
        self.story: Story | None = None
        """None until the game is over and it has been worked out."""
        self._telling: asyncio.Task[None] | None = None
        self._told = self.player.shown
        self._status: Status | None = None
        self._unsubscribe = self.table.subscribe(self._hear)
        self._task = asyncio.create_task(self._play())

    @property
    def look(self) -> Look:
        return self.painter.look

    def stop(self) -> None:
        self._task.cancel()
        self._forget_story()
        self._unsubscribe()
        self.context.detach()

    def ask_for_story(self) -> None:
        self._telling = self._telling or asyncio.create_task(self._tell_story())

    async def _tell_story(self) -> None:
        steps = tuple(self.table.steps)
        if review := await review_in_background(steps):
            seats = as_named(self.table.status.seats, steps[-1].names)
            self.story = Story.of(review, steps, seats)
            self._changed()

    def _forget_story(self) -> None:
        if self._telling:
            self._telling.cancel()
        self.story = self._telling = None

    def repaint(self) -> None:
        self.paints += 1
        self._wake()

    def say(self, remark: Line) -> None:
        self.remark = remark
        self._changed()

    def skip(self) -> None:
        if self.player.busy:
            self.motion.skip()
        self.player.skip()

    @property
    def in_round(self) -> bool:
        """A round in progress has the screen."""
        caught_up = self.player.settled or self.player.only_news_ahead
        return self.table.status.round is not None and caught_up and self.result is None

    @property
    def call(self) -> str:
        """It names the round whose clock is running for this guest, if there is one."""
        view = self.table.status.round
        due = view and self.in_round and (view.drawing or (view.guessing and view.started))
        return view.key.hex() if view and due else ""

    @property
    def round_is_ending(self) -> bool:
        """The board must not flash up between a round and its result."""
        upcoming = self.table.steps[self.player.shown : self.player.shown + 1]
        return any(step.drawing for step in upcoming) and not self.player.busy

    @property
    def last_drawing(self) -> Drawing | None:
        """The picture to show while no round is running."""
        return self.result or self.painter.scene.drawing

    def pixels(self) -> bytes:
        view, drawing = self.table.status.round, self.last_drawing
        if view and view.started and self.in_round:
            self._show_marks(view.key, view.marks, ahead=view.drawing)
        elif self.round_is_ending:
            pass
        elif drawing:
            marks = drawing.record.marks
            self._show_marks(id(drawing), marks[: round(self.played_back * len(marks))])
        else:
            self._show_marks(None, ())
        return bytes(self.picture.canvas.pixels)

    def draw(self, mark: Mark) -> None:
        """The table's status shows the mark only at its next tick."""
        self.pixels()
        self.table.draw(mark)
        self.picture.add(mark)

    def _show_marks(self, of: object, marks: tuple[Mark, ...], ahead: bool = False) -> None:
        self.picture.follow(marks, ahead=ahead and of == self._picture_of)
        self._picture_of = of

    # What the `StepPlayer` calls

    async def show_drawing(self, drawing: Drawing, behind: bool) -> None:
        def seek(progress: float) -> None:
            self.played_back = progress

        if not (drawing.live or self.look.motion) and self.has_board:
            return
        self.result = drawing
        self.motion.reset()
        try:
            if not drawing.live:
                seek(0.0)
                self._changed()
                await self.motion.play(PLAYBACK_SECONDS, seek)
            self.feed.finish(drawing, self.table.status.seats)
            self._changed()
            if not self._next_round_has_begun():
                await self.motion.wait(
                    RESULT_SECONDS if drawing.live and not behind else GLANCE_SECONDS
                )
        finally:
            self.result, self.played_back = None, 1.0
            self._changed()

    async def show_skip(self, step: Step) -> None:
        seats, need = self.table.status.seats, step.transition and step.transition.need
        assert step.skipped and isinstance(need, GroupSketch)
        notice = skip_notice(seats[need.drawer], seats, step.skipped)
        self.feed.end_round(f"{notice} Skipped.")
        told = seats[need.drawer].mine and self.table.status.lost_round not in (
            None,
            self.loss_read,
        )
        # An empty seat is skipped each lap.
        if step.skipped is not Skip.AWAY and not told:
            self.toast(f"{notice} {NOBODY_SCORES}")

    def update(self) -> None:
        status = self.table.status
        if self._told != self.player.shown:
            self._told, self.remark = self.player.shown, ""
            self.painter.journal = self.player.history.recent()
        if status.round and status.round.guessers and self.in_round:
            self.feed.follow(status.round, status.seats)
        self.repaint()
        self._changed()

    async def _play(self) -> None:
        try:
            self.painter.journal = self.player.history.recent()
            await self.player.run()
        except Exception:
            _logger.exception("A fault stopped a guest's board")
            self.table.hold(False)
            self.toast("A fault stopped this board. Leave the room, and join it again.")

    def _hear(self, update: Update) -> None:
        match update:
            case Changed(status):
                # Most changes in a round are only more ink.
                view = status.round and replace(status.round, marks=(), deadline=None)
                before, self._status = self._status, replace(status, round=view)
                if before == self._status:
                    self._wake()
                    return
                if self._next_round_has_begun():
                    self.motion.skip()
            case Rewound(kept):
                self._forget_story()
                self.player.rewind(kept)
                self.motion.skip()
            case Stepped(_, step) if step.changes and self.context.notice:
                self.toast(self.context.notice)
        self.context.notice = ""
        self.player.wake()
        self._changed()

    def _next_round_has_begun(self) -> bool:
        view = self.table.status.round
        return view is not None and view.started

    def _answer(self, action: Callable[[], object]) -> None:
        # A second tap may be on its way before the first has been heard.
        if not self.painter.offer:
            return
        try:
            action()
        except HonorError as error:
            self.say([(explain(error.problem), BAD)])
        else:
            self.say("")
            self.player.answered()
