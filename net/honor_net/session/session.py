"""A running table: its driver, its files and its route to the broker. Closes them in order."""

import asyncio
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from honor_core.errors import Problem
from honor_net.errors import SaveError
from honor_net.peer.peer import Peer
from honor_net.plan import Pilot
from honor_net.session.driver import Driver
from honor_net.session.handover import Handover
from honor_net.session.leaving import finish_requests, take_leave
from honor_net.status import Phase
from honor_net.storage.table_files import TableFiles

if TYPE_CHECKING:
    from honor_net.session.route import BrokerRoute

HANDOVER_SECONDS = 600.0
"""How long a finished game stays open for a player who is known to have missed its end."""
OFFER_SECONDS = 30.0
"""The same, when nobody is known to have."""
_RETRY_SAVE_SECONDS = 3.0


class Session:
    def __init__(
        self, driver: Driver, files: TableFiles, pilot: Pilot, route: "BrokerRoute | None" = None
    ) -> None:
        self.driver = driver
        self.peer = driver.peer
        self.files = files
        self.pilot = pilot
        self.route = route
        self._files_closed = False
        self.handover = Handover(self.peer, files.key.keys.missed_end if files.key else None)
        self._tasks = [asyncio.create_task(route.keep(driver))] if route else []
        if route and self.handover.reopened:
            self._tasks.append(asyncio.create_task(self.handover.announce(driver)))

    @property
    def save(self) -> Path | None:
        return self.files.save.path if self.files.save else None

    @property
    def unsaved(self) -> str | None:
        """If the save lacks part of the game because it can't be written, a warning."""
        peer, save = self.peer, self.files.save
        if not (save and peer.save_problem) or save.holds(peer.tip.raw):
            return None
        cause = peer.save_problem.cause
        if not peer.seated:
            return f"{cause} It lacks the last moves."
        return (
            f"{cause} It lacks the last moves.\n"
            "Once that is put right, honor resume gets them from any player who resumes too."
        )

    async def hand_over(self) -> None:
        """If the game was over when we opened it, stay a while for those who missed its end."""
        handover = self.handover
        if handover.reopened and self.route:
            longest_wait = HANDOVER_SECONDS if handover.missed else OFFER_SECONDS
            await self.driver.until(lambda: handover.done or not handover.over, longest_wait)

    async def retry_save(self) -> None:
        """Give a save that can't be written one more chance."""
        await self.driver.until(lambda: not self.unsaved, _RETRY_SAVE_SECONDS)

    async def close(self, cut_off: bool = False) -> str | None:
        """Returns a sentence for the player, if they need to know something.

        Someone who is `cut_off` says no goodbye, so their seat or their lobby waits for them.
        """
        peer, status = self.peer, self.driver.status
        if not peer.has_log:
            self.close_at_once(Problem("You have left this table."))
            return None
        ended = peer.state.over or (status and status.phase is Phase.CLOSED)
        expected_back = cut_off and peer.seated and not ended
        try:
            for task in self._tasks:
                task.cancel()
            await finish_requests(self.driver)
            if self.route and not expected_back:
                await take_leave(self.driver)
        finally:
            await self.driver.stop()
            self._close_files(expected_back)
            parting = self.route.release(peer) if self.route else None
        # A lobby's save has just been deleted, so it does not matter what it lacked.
        unsaved = self.unsaved if peer.state.started or expected_back else None
        news = (unsaved or self.handover.parting(self.save), parting)
        return "\n".join(filter(None, news)) or None

    def retire(self) -> None:
        """Its room has gone on to another game, so it is listed no more."""
        self.driver.retired = True
        for task in self._tasks:
            task.cancel()

    def close_at_once(self, problem: Problem) -> None:
        """For a table that shares its room's link. It says goodbye once, and waits for nobody."""
        self.retire()
        if not self._files_closed:
            self.driver.act(Peer.leave)
            self.driver.act(Peer.tick)
            self._close_files(expected_back=False)
            self.driver.abort(problem)

    def _close_files(self, expected_back: bool) -> None:
        if self._files_closed:
            return
        self._files_closed, peer = True, self.peer
        if peer.has_log:
            self._note_who_missed_the_end()
        if not peer.has_log or peer.state.started or expected_back:
            self.files.close()
        else:
            self.files.discard(keep_key=peer.barred)

    def _note_who_missed_the_end(self) -> None:
        key, handover = self.files.key, self.handover
        if key and self.route and handover.over and (handover.missed or handover.done):
            # Without the note, the log still shows who was away.
            with suppress(SaveError):
                key.update(replace(key.keys, missed_end=handover.missed))
