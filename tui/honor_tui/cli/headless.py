"""A table with no screen: a line for each event, then the result as JSON."""

import asyncio
import json
import sys
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress

from honor_core.errors import HonorError, Problem
from honor_core.game import Over
from honor_net.errors import NotNowError
from honor_net.status import SECOND_ENDING, Phase, Presence, Status
from honor_net.table import Table
from honor_net.updates import Changed, Stepped, Update
from honor_tui.cli.signals import run_until_stopped
from honor_tui.cli.text_output import TextOutput

MAX_UNREAD = 100_000
"""Lines kept for a reader that has stopped reading. The oldest go first."""


def run_headless(opener: Callable[[], Awaitable[Table]]) -> int:
    async def run() -> int:
        table = await opener()
        try:
            await _Headless(table).follow()
        finally:
            unfinished = table.status.phase in (Phase.PLAYING, Phase.WAITING)
            if parting := await table.close():
                _warn(parting)
            if unfinished and table.save and table.status.my_seats and not table.unsaved:
                _warn(f'The game is saved. Go on with: honor resume "{table.save}"')
        return int(bool(table.unsaved and table.status.my_seats))

    return run_until_stopped(run)


class _Headless:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._output = TextOutput()
        self._unread: deque[str] = deque(maxlen=MAX_UNREAD)
        self._changed = asyncio.Event()
        self._problem: str | None = None
        self._waiting = False

    async def follow(self) -> None:
        table = self._table
        if table.invite and (table.status.hosting or table.broker):
            print(f"invite: {table.invite}", flush=True)
            _warn(table.invite.reach)
        for index, step in enumerate(table.steps):
            self._on_update(Stepped(index, step))
        self._on_update(Changed(table.status))
        unsubscribe = table.subscribe(self._on_update)
        ended = asyncio.create_task(table.until_ended())
        ended.add_done_callback(lambda _: self._changed.set())
        try:
            while not ended.done():
                await self._changed.wait()
                self._changed.clear()
                self._check_status(table.status)
                await self._print()
            ended.result()
        finally:
            unsubscribe()
            ended.cancel()
        if table.status.phase is Phase.OVER:
            self._unread.append(_result(table))
        await self._print()
        if table.status.phase is not Phase.OVER:
            raise HonorError.of(table.status.trouble or Problem("The table has closed."))

    def _on_update(self, update: Update) -> None:
        self._unread.extend(self._output.lines(update))
        self._changed.set()

    def _check_status(self, status: Status) -> None:
        if status.problem != self._problem and status.phase is not Phase.CLOSED:
            self._problem = status.problem
            _warn(status.problem)
        was_waiting, self._waiting = self._waiting, status.phase is Phase.WAITING
        if self._waiting and not was_waiting and status.my_seats:
            _warn(str(SECOND_ENDING))
        full = all(seat.presence is not Presence.OPEN for seat in status.seats)
        if status.phase is Phase.LOBBY and status.hosting and full:
            # If the connection is down, this is tried again when it comes back.
            with suppress(NotNowError):
                self._table.start()

    async def _print(self) -> None:
        if self._unread:
            text = "\n".join(self._unread)
            self._unread.clear()
            # In a thread, so that a reader who falls behind holds up nobody else's game.
            await asyncio.to_thread(print, text, flush=True)


def _result(table: Table) -> str:
    last = table.steps[-1]
    return json.dumps(
        {
            "winner": last.need.winner if isinstance(last.need, Over) else None,
            "turns": last.turn,
            "state_hash": table.state_hash,
            "save": None if table.unsaved else table.save and str(table.save),
        }
    )


def _warn(text: str | None) -> None:
    if text:
        # After a hang-up there is no terminal to tell.
        with suppress(OSError):
            print(text, file=sys.stderr)
