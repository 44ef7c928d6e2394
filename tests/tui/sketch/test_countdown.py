"""The Countdown widget in a plain Textual app, and its painter with no app."""

import asyncio

import pytest
from textual.app import App

from honor_tui.kit.look import Look
from honor_tui.kit.surface import Surface
from honor_tui.sketch.countdown import Countdown
from honor_tui.sketch.countdown_painter import CountdownView, paint_timer
from tests.support.sketching import Clock


class Plain(App):
    def __init__(self, countdown):
        super().__init__()
        self.countdown, self.heard, self.finished = countdown, [], asyncio.Event()

    def compose(self):
        yield self.countdown

    def on_countdown_ticked(self, event):
        self.heard.append(event.remaining)

    def on_countdown_finished(self):
        self.heard.append("finished")
        self.finished.set()


def advance(countdown, seconds):
    countdown.clock.now += seconds
    countdown.tick()


@pytest.mark.parametrize(
    ("view", "size", "text"),
    [
        (CountdownView(60), (11, 1), "░░░░  60 s "),
        (CountdownView(60, 30), (11, 1), "██░░  30 s "),
        (CountdownView(60, 60, hints=True, thin=True), (15, 1), "━━╋━╋━━━  60 s "),
        (CountdownView(0, 0), (14, 1), "░ Hurry!  0 s "),
        (CountdownView(600, 123), (3, 3), "   \n123\n   "),
        (CountdownView(600, 123), (2, 1), " …"),
        (CountdownView(60, 5, hints=True), (0, 0), ""),
    ],
)
def test_the_painter_needs_no_app(view, size, text):
    surface = Surface(*size)
    paint_timer(surface, view, Look())
    assert surface.text() == text


async def test_it_mounts_with_no_arguments_and_is_sized_by_css():
    async with Plain(countdown := Countdown()).run_test() as pilot:
        assert countdown.surface.text() == "░" * 73 + "  60 s "
        for countdown.styles.width, countdown.styles.height in (0, 0), (1, 1), (500, 200):
            await pilot.pause()
        assert (countdown.surface.width, countdown.surface.height) == (500, 200)


async def test_it_starts_pauses_finishes_once_and_starts_again():
    app = Plain(countdown := Countdown(30, running=True, clock=Clock()))
    async with app.run_test() as pilot:
        advance(countdown, 10.5)
        countdown.pause()
        advance(countdown, 100)
        countdown.start()
        advance(countdown, 0.5)
        advance(countdown, 19)
        advance(countdown, 5)
        assert not countdown.running
        countdown.start()
        advance(countdown, 1)
        countdown.reset()
        await pilot.pause()
        assert app.heard == [20, 19, 0, "finished", 30, 29, 30]
        assert (countdown.running, countdown.view.remaining) == (False, None)


async def test_it_follows_a_deadline_that_moves():
    app = Plain(countdown := Countdown(clock=Clock()))
    async with app.run_test() as pilot:
        for ahead in 45, 50, -1, -1, 20:
            countdown.deadline = Clock.now + ahead
        countdown.deadline = None
        await pilot.pause()
        assert app.heard == [45, 50, 0, "finished", 20, 60]


async def test_it_wakes_by_itself():
    app = Plain(countdown := Countdown(clock=Clock()))
    async with app.run_test():
        countdown.deadline = Clock.now + 0.01
        countdown.clock.now += 1
        await asyncio.wait_for(app.finished.wait(), 30)
        assert app.heard == [1, 0, "finished"]


def test_a_negative_time_is_refused():
    with pytest.raises(ValueError, match="-1 seconds"):
        Countdown(-1)
