"""Drives the real app by keys and reads its screen, as a person would.

async with playing("amulet", "you,easy", seed=3) as person:
    await person.see("Your move")
    await person.press("enter")
"""

import asyncio
import time
from contextlib import asynccontextmanager
from functools import partial
from unittest.mock import patch

from textual import events
from textual._context import visible_screen_stack
from textual.keys import _character_to_key, key_to_character

from honor_core.registry import GAMES, find_game
from honor_core.seats import read_seats
from honor_net.plan import Plan
from honor_net.status import Player
from honor_tui.app import HonorApp
from honor_tui.settings import store_settings
from honor_tui.start import OpenTable

PATIENCE = 60
NAMES = ("Fox", "Hen", "Ox", "Io")


class Person:
    """Time passes for their hands only when they stop to look, as `see` and `reach` do."""

    def __init__(self, app, pilot):
        self.app = app
        self.pilot = pilot

    def pause(self, seconds=10):
        self.app.seconds_paused = getattr(self.app, "seconds_paused", 0) + seconds

    @property
    def page(self):
        return self.app.screen

    @property
    def table(self):
        return self.app.context.table

    @property
    def board(self):
        return self.page.board

    @property
    def strips(self):
        """The screen as its next frame will have it."""
        screen = self.page
        if screen._layout_required:
            screen._refresh_layout()
        token = visible_screen_stack.set(self.app._background_screens)
        try:
            return screen._compositor.render_strips()
        finally:
            visible_screen_stack.reset(token)

    @property
    def rows(self):
        return [strip.text for strip in self.strips]

    def reversed_text(self):
        """What is shown in reverse video: the caret and the selection."""
        parts = [part for strip in self.strips for part in strip]
        return "".join(part.text for part in parts if part.style and part.style.reverse)

    @property
    def text(self):
        return "\n".join(self.rows)

    def on(self, page_name):
        return type(self.page).__name__ == page_name

    async def settle(self):
        """Let the app handle what it was sent. The pilot's own wait is far slower."""
        for _ in range(2):
            heard = asyncio.Event()
            if self.app.call_later(heard.set) and self.app.is_running:
                await self.until(lambda: heard.is_set() or not self.app.is_running)  # noqa: B023
            if self.app.is_running and self.app.screen_stack:
                await self.pilot._wait_for_screen()

    async def press(self, *keys):
        for key in keys:
            name = _character_to_key(key) if len(key) == 1 else key
            self.app.post_message(events.Key(name, key if len(key) == 1 else key_to_character(key)))
            await self.settle()

    async def type(self, text):
        await self.press(*text)

    async def paste(self, text):
        self.app.post_message(events.Paste(text))
        await self.settle()

    async def find(self, text):
        """The first place that shows this text."""
        await self.see(text)
        return next((row.index(text), y) for y, row in enumerate(self.rows) if text in row)

    async def click(self, text):
        await self.pilot.click(offset=await self.find(text))

    async def until(self, condition):
        deadline, pause = time.monotonic() + PATIENCE, 0
        while not condition():
            assert self.app._exception is None, self.app._exception
            assert time.monotonic() < deadline, f"Waited in vain at:\n{self.text}"
            await asyncio.sleep(pause)
            pause = min(0.05, pause * 1.5 + 0.0005)

    async def see(self, text):
        await self.until(lambda: text in self.text)
        self.pause()

    async def reach(self, page_name):
        await self.until(lambda: self.on(page_name) and self.page.is_mounted)
        await self.settle()
        self.pause()

    async def pick(self, label):
        """Move down a form or a menu to the row with this label."""
        await self.see("▸" if not self.app.look.ascii else ">")
        for _ in range(40):
            if label in str(self.page.form.row.label):
                return
            await self.press("down")
        raise AssertionError(f"No row {label!r} in:\n{self.text}")

    async def choose(self, label):
        await self.pick(label)
        await self.press("enter")

    def wanted(self):
        """What the game wants now: "offer", "cover", "lesson", "round", "result", "end" or None."""
        if self.on("ResultsPage"):
            return "end"
        if not self.on("TablePage") or not self.page.is_mounted:
            return None
        step_player, view = self.page.step_player, self.table.status.round
        if step_player.lesson_runner and step_player.lesson_runner.lesson:
            return "lesson"
        if self.page.panel and step_player.busy:
            return "result"
        if self.page.panel and view and (view.drawing or (view.guessing and view.started)):
            return "round" if step_player.settled and not (view.drawing and view.done) else None
        if self.board.scene.covered is not None:
            return "cover"
        return "offer" if self.board.offer else None

    async def next_go(self):
        await self.until(self.wanted)
        self.pause()
        return self.wanted()

    async def take_suggestion(self):
        """Enter, or the quickest way out of a round of Pictionary."""
        if self.wanted() == "round" and self.page.can_give_up:
            await self.press("escape")
            await self.choose("Give up")
        else:
            await self.press("enter")

    async def play_to_the_end(self, limit=3000):
        for _ in range(limit):
            if await self.next_go() == "end":
                await self.settle()
                return
            await self.take_suggestion()
        raise AssertionError(f"The game did not end:\n{self.text}")


@asynccontextmanager
async def running(
    start=None, *, size=(80, 24), first_run=False, settings=None, reading=0, **options
):
    """The app, with no animation and no pause before a bot's move. `options` go to HonorApp.

    `reading` is how long a forced pass waits to be read.
    """
    if not first_run:
        store_settings(**{"name": "Fox", "offered": list(GAMES), **(settings or {})})
    app = HonorApp(start, **{"motion": False, **options})
    app._pace = 0.0 if app._pace is None else app._pace
    if hasattr(app, "stray_keys"):
        app.stray_keys.clock = lambda: getattr(app, "seconds_paused", 0)
    with patch("honor_tui.table.own_steps.READING_SECONDS", reading):
        async with app.run_test(size=size) as pilot:
            person = Person(app, pilot)
            await person.settle()
            yield person


def plan_for(game_id, seats, *, seed=1, rules=None, names=NAMES, **more):
    game = find_game(game_id)
    kinds = read_seats(game, seats)
    players = tuple(Player(name) for name in names[: max(1, kinds.count("you"))])
    return Plan(game, kinds, players, rules or {}, seed, **more)


@asynccontextmanager
async def playing(game_id, seats, *, seed=1, rules=None, names=NAMES, **options):
    """The app at the table of a game on this machine."""
    from honor_net import opening

    plan = plan_for(game_id, seats, seed=seed, rules=rules, names=names)
    async with running(OpenTable(partial(opening.play, plan)), **options) as person:
        await person.until(lambda: person.on("TablePage") or person.on("ResultsPage"))
        await person.settle()
        yield person
