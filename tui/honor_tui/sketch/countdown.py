"""The `Countdown` widget: a timer shown as a bar and a number of seconds."""

from collections.abc import Callable
from dataclasses import dataclass
from math import ceil
from time import monotonic

from textual.message import Message
from textual.reactive import var
from textual.timer import Timer

from honor_core._moved import keep_old_names
from honor_core.sketch.hints import REVEALS
from honor_tui.kit.painted import Painted
from honor_tui.kit.surface import Surface
from honor_tui.sketch.countdown_painter import WARNING, CountdownView, paint_timer

__all__ = ["Countdown", "seconds_to_letter"]


class Countdown(Painted):
    """A timer, one row high. It turns red for the last ten seconds.

    To run it by itself, call `start`, `pause` and `reset`, or set `running`. To follow a time
    that is kept elsewhere, set `deadline`. It posts `Countdown.Ticked` and `Countdown.Finished`.
    """

    DEFAULT_CSS = "Countdown { height: 1; }"

    seconds = var(60, init=False)
    """The full time. A change resets a timer that is not running."""
    running = var(False, init=False)
    """It becomes False when the time is up. Setting it again then starts from the full time."""
    deadline: var[float | None] = var(None, init=False)
    """When the time is up, on `clock`. Setting it starts the timer, and None resets it."""
    remaining = var(60, init=False)
    """The whole seconds that are shown. Read it or watch it; the timer sets it."""
    hints = var(False, init=False)
    """The bar has a notch at each time when Pictionary reveals a letter."""
    thin = var(False, init=False)
    """The bar is a line, which can be part of a frame."""
    cut = var(0, init=False)
    """Seconds that a first right guess took off the clock, which the bar shows struck out."""
    warning = var(WARNING, init=False)
    """With this many seconds left or fewer, it turns red."""

    @dataclass
    class Ticked(Message):
        """The number of seconds that is shown has changed."""

        countdown: "Countdown"
        remaining: int

        @property
        def control(self) -> "Countdown":
            return self.countdown

    @dataclass
    class Finished(Message):
        """The time is up."""

        countdown: "Countdown"

        @property
        def control(self) -> "Countdown":
            return self.countdown

    def __init__(
        self,
        seconds: int = 60,
        *,
        running: bool = False,
        deadline: float | None = None,
        clock: Callable[[], float] = monotonic,
        name: str | None = None,
        id: str | None = None,
        classes: str | None = None,
        disabled: bool = False,
    ) -> None:
        """With `running`, it starts when it is mounted. `clock` gives the time in seconds."""
        super().__init__(name=name, id=id, classes=classes, disabled=disabled)
        self.clock = clock
        self._left: float | None = None
        """The exact time left at the last tick, or None before the start."""
        self._timer: Timer | None = None
        self._live = self._expired = False
        self._painted_view: CountdownView | None = None
        self.seconds, self.deadline = seconds, deadline
        self.running = running or self.running

    def start(self) -> None:
        """Start, or resume after a pause."""
        self.running = True

    def pause(self) -> None:
        self.running = False

    def reset(self) -> None:
        """Stop, and go back to the full time."""
        self.running, self.deadline, self._left = False, None, None
        self.tick()

    def tick(self) -> None:
        """Read the clock now. The timer does this by itself, unless `clock` is a simulated one."""
        if self.running and self.deadline is not None:
            self._left = max(0.0, self.deadline - self.clock())
        left = self.seconds if self._left is None else self._left
        self.remaining = min(self.seconds, ceil(left))
        self.repaint()
        if not (self._live and self.running):
            self._cancel_timer()
        elif not left:
            self.running = False
            self.post_message(self.Finished(self))
        elif self._timer is None:
            self._timer = self.set_timer(left % 1 + 0.01, self._restart_timer)

    def _cancel_timer(self) -> None:
        if self._timer:
            self._timer.stop()
            self._timer = None

    def _restart_timer(self) -> None:
        self._cancel_timer()
        self.tick()

    @property
    def view(self) -> CountdownView:
        """What `paint_timer` needs to paint this timer."""
        remaining = None if self._left is None else self.remaining
        return CountdownView(self.seconds, remaining, self.hints, self.thin, self.cut, self.warning)

    def paint(self, surface: Surface) -> None:
        self._painted_view = self.view
        paint_timer(surface, self._painted_view, self.look)

    def repaint(self) -> None:
        if self.view != self._painted_view:
            super().repaint()

    def on_mount(self) -> None:
        self._live = True
        self.watch_running(self.running)

    def on_unmount(self) -> None:
        self._live = False
        self._cancel_timer()

    def validate_seconds(self, seconds: int) -> int:
        if seconds < 0:
            raise ValueError(f"A countdown can't last {seconds} seconds. Give 0 or more.")
        return ceil(seconds)

    def watch_seconds(self) -> None:
        if self.running:
            self.tick()
        else:
            self.reset()

    def watch_running(self, running: bool) -> None:
        deadline = self.deadline
        if running and self._live and (deadline is None or self._expired):
            self.deadline = self.clock() + (self._left or self.seconds)
        elif not running and deadline is not None and self._left:
            self.set_reactive(Countdown.deadline, None)
            self._left = max(0.0, deadline - self.clock())
        self._expired = not running and self._left == 0
        self._restart_timer()

    def watch_deadline(self, deadline: float | None) -> None:
        if deadline is None:
            self.reset()
        else:
            self._expired = False
            self.running = True
            self._restart_timer()

    def watch_remaining(self, remaining: int) -> None:
        if self._live:
            self.post_message(self.Ticked(self, remaining))

    def watch_hints(self) -> None:
        self.repaint()

    watch_thin = watch_cut = watch_warning = watch_hints


def seconds_to_letter(left: int, total: int) -> int | None:
    """How long until the hint reveals its next letter."""
    waits = (ceil(left - total * (1 - moment)) for moment in REVEALS)
    return next((wait for wait in waits if wait > 0), None)


keep_old_names(
    __name__,
    paint_bar="honor_tui.sketch.countdown_painter.paint_bar",
    paint_countdown="honor_tui.sketch.countdown_painter.paint_countdown",
    paint_waiting="honor_tui.sketch.countdown_painter.paint_waiting",
)
