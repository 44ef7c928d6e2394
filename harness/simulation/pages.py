"""Plays what a simulated machine was told through the real pages, on a simulated clock.

recorder = Recorder(machine)
...  # run the world
recorder.play(seed)
"""

import asyncio
import os
import selectors
import tempfile
from contextlib import ExitStack
from copy import copy
from dataclasses import dataclass, field
from unittest.mock import patch

from honor_core.chance import Stream
from honor_core.game import Over
from honor_net.peer.status import build_status
from honor_net.plan import Pilot
from honor_net.status import Phase
from honor_net.table import Table
from honor_net.updates import Changed, Rewound, Stepped
from honor_tui.table.own_steps import needs_press

SAMPLES = 5
"""How many moments of a recording are looked at closely, besides the rewinds and the phases."""
MOST_REWINDS = 4
FRAME_SECONDS = 0.4
PATIENCE = 300
"""Simulated seconds in which the pages must catch up."""
_GAPS = (0, 0, 0.02, 0.1, 0.3, 0.6)
_CLOCKS = (
    "textual._time.get_time",
    "honor_tui.kit.motion.monotonic",
    "honor_tui.table.results.monotonic",
)


@dataclass
class Recording:
    """One run of the program: the table as it opened, and then each batch of updates."""

    game: object
    steps: list
    status: object
    now: float
    turns: list = field(default_factory=list)
    """The machine's time, and the updates."""


class Recorder:
    def __init__(self, machine):
        self.machine = machine
        self.recordings = []
        self._peer = self._status = None
        self._told = 0
        machine.world.watchers.append(self._watch)

    def _watch(self, machine, sent):
        if machine is not self.machine or not machine.peer._context.log.chain:
            return
        status = _status_of(machine.peer)
        updates, self._told = machine.updates[self._told :], len(machine.updates)
        if machine.peer is not self._peer:
            self._peer = machine.peer
            game = machine.peer.state.game
            self.recordings.append(Recording(game, list(machine.steps), status, machine.now))
        else:
            updates += [Changed(status)] * (status != self._status)
            if updates:
                self.recordings[-1].turns.append((machine.now, updates))
        self._status = status

    def play(self, seed):
        """Raises AssertionError if a page dies or, once settled, disagrees with the table."""
        with ExitStack() as stack:
            home = stack.enter_context(tempfile.TemporaryDirectory())
            stack.enter_context(patch.dict(os.environ, HONOR_HOME=home, HONOR_NEARBY="off"))
            # With a factory, the runner leaves the thread's own event loop alone.
            runner = stack.enter_context(asyncio.Runner(loop_factory=_SimulatedLoop))
            # Found first, so that no module is imported with a clock already replaced.
            for clock in [patch(name, runner.get_loop().time) for name in _CLOCKS]:
                stack.enter_context(clock)
            stack.enter_context(patch("honor_tui.kit.motion.FRAME_SECONDS", FRAME_SECONDS))
            stack.enter_context(patch("honor_tui.table.results.FRAME_SECONDS", FRAME_SECONDS))
            try:
                runner.run(_play(self.recordings, Stream(seed, "pages", self.machine.name)))
            except Exception as error:
                cause = getattr(error, "error", error)
                raise AssertionError(f"{self.machine.name}'s screen: {cause!r}") from cause


def _status_of(peer):
    """A report sets alarms and uses up words, so it is made from a copy."""
    wake_at, parts = peer._context.wake_at, copy(peer._parts)
    rounds = parts._pair_rounds = parts._group_rounds = copy(peer._parts.rounds)
    rounds._words = words = copy(rounds._words)
    words._spent = set(words._spent)
    status = build_status(parts, None)
    peer._context.wake_at = wake_at
    return status


class _SimulatedLoop(asyncio.SelectorEventLoop):
    """Whenever it would wait, its clock jumps instead."""

    def __init__(self):
        self._now = 0.0
        selector = selectors.DefaultSelector()
        selector.select = self._jump
        super().__init__(selector)

    def _jump(self, seconds):
        assert seconds is not None, "the pages wait for something that never comes"
        # A wait too short to change a float would be asked for again and again.
        self._now += max(seconds, 1e-6)
        return []

    def time(self):
        return self._now

    def run_in_executor(self, executor, function, *arguments):
        """At once, since a thread would finish at no set simulated time."""
        done = self.create_future()
        done.set_result(function(*arguments))
        return done


class StandInTable(Table):
    """Tells a recording as the driver would. Nobody is at its keyboard."""

    game = status = steps = invite = save = unsaved = None
    pilot = Pilot()

    def __init__(self, recording):
        self.game, self.status = recording.game, recording.status
        self.steps = list(recording.steps)
        self._now = recording.now
        self._listeners = []

    def tell(self, now, updates):
        self._now = now
        for update in updates:
            match update:
                case Stepped():
                    self.steps.append(update.step)
                case Rewound():
                    del self.steps[update.kept :]
                case Changed():
                    self.status = update.status
            for listener in tuple(self._listeners):
                listener(update)

    def subscribe(self, listener):
        self._listeners.append(listener)
        return lambda: listener in self._listeners and self._listeners.remove(listener)

    def clock(self):
        return self._now

    def name_opponents(self):
        """The recording keeps the log's names."""

    def hold(self, busy):
        """The recording has been made, so it can't wait for the screen."""

    def _act(self, *_):
        raise AssertionError("a page acted for the person")

    chat = fill = go = remove = start = _act

    def choose(self, action):
        assert self.status.need.options == (action,), "a page made a real choice for the person"
        self.roll()

    def roll(self):
        """What comes of it is in the recording."""
        assert self.status.my_move, "a page acted out of turn"
        assert not needs_press(self.steps, False), "a page began the person's turn"

    async def close(self, *, cut_off=False):
        self._listeners.clear()


async def _play(recordings, chance):
    from honor_tui.app import HonorApp

    app = HonorApp(motion=chance.below(4) > 0)
    # Textual's own report of a fault takes minutes to lay out a game's steps.
    app._fatal_error = app._close_messages_no_wait
    total = sum(len(recording.turns) for recording in recordings)
    async with app.run_test(size=(80, 24)):
        for recording in recordings:
            table = StandInTable(recording)
            with app._context():
                app.sit(table)
            pauses = _pauses(
                recording, round(SAMPLES * len(recording.turns) / (total or 1)), chance
            )
            if chance.below(2):
                await _settle(app, table)
            for index, turn in enumerate(recording.turns):
                table.tell(*turn)
                if index in pauses and pauses[index] is None:
                    await _settle(app, table)
                elif index in pauses:
                    await asyncio.sleep(pauses[index])
            await _settle(app, table)


def _pauses(recording, samples, chance):
    """The turns that end a burst: each with a wait in seconds, or None to settle and compare."""
    turns, pauses = recording.turns, {}
    rewinds, phases, rounds, phase = [], [], [], recording.status.phase
    for index, (_, updates) in enumerate(turns):
        for update in updates:
            if isinstance(update, Rewound):
                rewinds.append(index)
            elif isinstance(update, Changed) and update.status.phase is not phase:
                phase = update.status.phase
                phases.append(index)
            elif isinstance(update, Changed) and update.status.round:
                rounds.append(index)

    def some(indices, count):
        return chance.sample(indices, min(count, len(indices)))

    def look_around(index):
        for near in range(index - 2, index + 3):
            pauses.setdefault(near, chance.choice(_GAPS))

    for index in some(range(len(turns)), samples) + some(rounds, samples // 2) + some(phases, 3):
        look_around(index)
        pauses[index + chance.below(2)] = None
    for index in some(rewinds, MOST_REWINDS):
        look_around(index)
        # The last step before the rewind has been shown, or is being acted out.
        stepped = (i for i in reversed(range(index)) if isinstance(turns[i][1][0], Stepped))
        last = next(stepped, 0)
        if chance.below(3):
            pauses[index - 1] = None
        else:
            pauses.update({last - 1: None, last: 0.1} | dict.fromkeys(range(last + 1, index), 0))
        pauses[index + chance.choice((0, 0, 1))] = None
    return pauses


async def _settle(app, table):
    for _ in range(PATIENCE):
        await asyncio.sleep(1)
        if app._exception:
            raise app._exception
        step_player = getattr(app.screen_stack[1], "step_player", None)
        if step_player is None or step_player.settled:
            await asyncio.sleep(0.1)
            _compare(app, table)
            return
    raise AssertionError("the board never caught up with the table")


def _compare(app, table):
    if app._exception:
        raise app._exception
    status, page = table.status, app.screen_stack[1]
    pages = [type(screen).__name__ for screen in app.screen_stack[1:]]
    wanted = {
        Phase.LOBBY: [["LobbyPage"]],
        Phase.WAITING: [["LobbyPage"], ["TablePage"]],
        Phase.PLAYING: [["TablePage"]],
        Phase.OVER: [["TablePage", "ResultsPage"]],
        Phase.CLOSED: [["HomePage", "Dialog"]],
    }
    assert pages in wanted[status.phase], f"{pages} while the table is {status.phase}"
    if pages[0] != "TablePage":
        return
    step, board, panel = table.steps[-1], page.board, page.panel
    view = step.view(status.my_seats[0] if status.my_seats else None)
    assert board.scene.view == view, "the board has the wrong position"
    assert board.scene.seats == status.seats, "the board has the wrong players"
    if table.game.id == "sticky-pit":
        assert board.shown.view == view, "the pawns stand in the wrong places"
    else:
        assert board.painter.animation.positions == list(view.positions), (
            "the pieces are in the wrong places"
        )
    told = page.step_player.history.stops()
    worth_a_line = (n for n, each in enumerate(table.steps) if each.lines(board.scene.viewer))
    lines = sorted({0, *worth_a_line})
    assert told == lines, "the log does not tell the table's steps"
    asked = status.my_move and not status.autopilot and needs_press(table.steps, False)
    offered = board.offer and board.offer.need
    assert offered == (status.need if asked else None), f"{offered} is offered for {status.need}"
    shown = panel and getattr(panel.role, "view", "a finished round")
    assert shown == status.round, "the round on the screen is not the table's"
    title = app.screen._compositor.render_strips()[0].text
    assert ("Game over" in title) == isinstance(step.need, Over), f"the title is {title!r}"
    if isinstance(step.need, Over):
        cheered = [each.seat for each in app.screen._winners]
        assert cheered == [step.need.winner], "the wrong player is cheered"
