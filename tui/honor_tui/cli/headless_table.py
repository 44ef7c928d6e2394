"""One table with no screen: a line for each event, then the result as JSON."""

import asyncio
import json
from contextlib import suppress

from honor_core.errors import HonorError, Problem
from honor_core.game import Over
from honor_net.errors import NotNowError
from honor_net.status import SECOND_ENDING, Phase, Presence, Status
from honor_net.table import Table
from honor_net.updates import Changed, Stepped, Update
from honor_tui.cli.printer import Printer, warn
from honor_tui.cli.text_output import TextOutput

_ANSWER_SECONDS = 0.9
"""For the others to answer a table that has been resumed. It is less than any `--away-after`."""


class HeadlessTable:
    def __init__(self, table: Table, printer: Printer) -> None:
        self.table = table
        self._printer = printer
        self._output = TextOutput()
        self._problem: str | None = None
        self._warning: asyncio.Handle | None = None
        self._check: asyncio.Handle | None = None

    @property
    def failed(self) -> bool:
        """A player's save lacks part of the game."""
        return bool(self.table.unsaved and self.table.status.my_seats)

    async def run(self) -> int:
        """For a table that is in no room. Returns the exit status."""
        table = self.table
        if table.invite and (table.status.hosting or table.broker):
            print(f"invite: {table.invite}", flush=True)
            warn(table.invite.reach)
        await self._printer.during(self.follow())
        return int(self.failed)

    async def follow(self) -> None:
        """Raises `HonorError` if the table closes before its game is over."""
        table = self.table
        for index, step in enumerate(table.steps):
            self._on_update(Stepped(index, step))
        self._on_update(Changed(table.status))
        unsubscribe = table.subscribe(self._on_update)
        try:
            await table.until_ended()
        finally:
            unsubscribe()
            for pending in filter(None, (self._check, self._warning)):
                pending.cancel()
        self._check_status()
        if table.status.phase is not Phase.OVER:
            raise HonorError.of(table.status.trouble or Problem("The table has closed."))
        self._printer.add([_result(table)])

    def _on_update(self, update: Update) -> None:
        self._printer.add(self._output.lines(update))
        self._check = self._check or asyncio.get_running_loop().call_soon(self._check_status)

    def _check_status(self) -> None:
        self._check, status = None, self.table.status
        if status.problem != self._problem and status.phase is not Phase.CLOSED:
            self._problem = status.problem
            warn(status.problem)
        self._warn_if_kept_waiting(status.phase is Phase.WAITING and bool(status.my_seats))
        if status.phase is Phase.LOBBY and status.hosting and _is_full(status):
            # If the connection is down, this is tried again when it comes back.
            with suppress(NotNowError):
                self.table.start()

    def _warn_if_kept_waiting(self, waiting: bool) -> None:
        if waiting and not self._warning:
            loop = asyncio.get_running_loop()
            self._warning = loop.call_later(_ANSWER_SECONDS, warn, SECOND_ENDING)
        elif self._warning and not waiting:
            self._warning.cancel()
            self._warning = None


def _is_full(status: Status) -> bool:
    return all(seat.presence is not Presence.OPEN for seat in status.seats)


def _result(table: Table) -> str:
    last = table.steps[-1]
    return json.dumps(
        {
            "winner": last.need.winner if isinstance(last.need, Over) else None,
            "turns": last.turn,
            "state_hash": table.state_hash,
            "save": None if table.unsaved else table.save and str(table.save),
            **({"scores": last.scores} if last.scores else {}),
        }
    )
