"""A table as screens and scripts use it. `honor_net.opening` makes one.

An action returns at once. It either takes effect, or raises and changes nothing.
"""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from honor_core._moved import keep_old_names
from honor_core.game import AnyGame, Seat
from honor_core.sketch.marks import Mark
from honor_net.errors import NotNowError, SaveError
from honor_net.peer.peer import Peer
from honor_net.plan import Pilot
from honor_net.session.driver import Driver, clock
from honor_net.session.handover import Handover
from honor_net.session.leaving import take_leave
from honor_net.status import Phase, Player, Status
from honor_net.steps import Step
from honor_net.storage.table_files import TableFiles
from honor_net.updates import Update

if TYPE_CHECKING:
    from honor_net.broker import EmbeddedBroker
    from honor_net.invite import Invite
    from honor_net.session.route import BrokerRoute

_ENDED = (Phase.OVER, Phase.CLOSED)


class Table:
    def __init__(
        self, driver: Driver, files: TableFiles, pilot: Pilot, route: "BrokerRoute | None" = None
    ) -> None:
        self.driver = driver
        self.files = files
        self.pilot = pilot
        self.route = route
        self.predecessor: Table | None = None
        """The game before a rematch, which stays connected so that the others can follow."""
        keys = files.key.keys if files.key else None
        self.handover = Handover(driver.peer, keys.missed_end if keys else None)
        self._succeeded = False
        self._closing: asyncio.Future[str | None] | None = None
        self._keeper = asyncio.create_task(route.keep(driver)) if route else None
        handing_over = route and self.handover.reopened
        self._announcer = (
            asyncio.create_task(self.handover.announce(driver)) if handing_over else None
        )

    @property
    def game(self) -> AnyGame:
        return self.driver.peer.context.state.game

    @property
    def status(self) -> Status:
        status = self.driver.status
        assert status
        if status.phase is Phase.OVER and not status.problem:
            return replace(status, problem=advice) if (advice := self._advice()) else status
        return status

    def _advice(self) -> str | None:
        # Someone who only wants to look at an old game need not hear that its broker is gone.
        wanted = self.route or self.handover.missed
        return self.handover.advice(self.invite) if wanted else None

    @property
    def steps(self) -> Sequence[Step]:
        return self.driver.steps

    @property
    def invite(self) -> "Invite | None":
        return self.route.invite if self.route else None

    @property
    def broker(self) -> "EmbeddedBroker | None":
        """The embedded broker, if this process started one."""
        return self.route.broker if self.route else None

    @property
    def save(self) -> Path | None:
        return self.files.save.path if self.files.save else None

    @property
    def unsaved(self) -> str | None:
        """If the save lacks part of the game because it can't be written, what to tell."""
        peer, save = self.driver.peer, self.files.save
        if not (save and peer.writer.problem) or save.holds(peer.context.log.tip.entry.raw):
            return None
        cause = peer.writer.problem.splitlines()[0]
        if not peer.seated:
            return f"{cause} It lacks the last moves."
        return (
            f"{cause} It lacks the last moves.\n"
            "Once that is put right, honor resume gets them from any player who resumes too."
        )

    @property
    def state_hash(self) -> str:
        return self.driver.peer.context.state.state_hash

    def clock(self) -> float:
        return clock()

    def subscribe(self, listener: Callable[[Update], None]) -> Callable[[], None]:
        """Hear every update, on the event loop. The function returned ends that."""
        listeners = self.driver.listeners
        listeners.append(listener)

        def unsubscribe() -> None:
            with suppress(ValueError):
                listeners.remove(listener)

        return unsubscribe

    async def until(self, condition: Callable[[Status], object]) -> Status:
        """Wait until the status meets the condition, or the table is closed."""
        await self.driver.caught_up()
        await self.driver.until(lambda: condition(self.status))
        return self.status

    def _act(self, action: Callable[[Peer], object]) -> None:
        if self._closing:
            raise NotNowError("You have left this table.")
        self.driver.act(action)

    def introduce(self, players: Sequence[Player]) -> None:
        """Change the names, pieces or answers of this machine's seats, in the lobby."""
        if self.status.phase != Phase.LOBBY or len(players) != len(self.status.my_seats):
            raise NotNowError("That can only be changed for your own seats, in the lobby.")
        if players:
            self._act(lambda peer: peer.lobby.wish(players))

    def remove(self, seat: Seat) -> None:
        self._act(lambda peer: peer.remove(seat))

    def fill(self, seat: Seat, kind: str) -> None:
        self._act(lambda peer: peer.fill(seat, kind))

    def start(self) -> None:
        self._act(Peer.start)

    def go(self) -> None:
        """Go on with a resumed game. Bots play for whoever is not here."""
        self._act(Peer.go)

    def choose(self, action: object) -> None:
        self._act(lambda peer: peer.choose(action))

    def roll(self) -> None:
        self._act(Peer.roll)

    def pick_word(self, word: str) -> None:
        self._act(lambda peer: peer.pick_word(word))

    def draw(self, mark: Mark) -> None:
        self._act(lambda peer: peer.rounds.draw(mark))

    def done_drawing(self) -> None:
        self._act(lambda peer: peer.rounds.drawer().finish_drawing())

    def guess(self, text: str) -> None:
        self._act(lambda peer: peer.rounds.guess(text))

    def give_up(self) -> None:
        self._act(lambda peer: peer.rounds.guessing().give_up())

    def they_got_it(self) -> None:
        self._act(lambda peer: peer.rounds.they_got_it())

    def chat(self, text: str) -> None:
        self._act(lambda peer: peer.chat(text))

    def nudge(self) -> None:
        self._act(lambda peer: peer.control.nudge())

    def touch(self) -> None:
        """A person is at the keyboard."""
        if self.driver.peer.control.doubted:
            self.driver.act(lambda peer: peer.control.touch())

    def hold(self, busy: bool) -> None:
        """Keep this machine's bots waiting while the screen shows what has happened."""
        self.driver.peer.control.held = busy
        self.driver.poke()

    def set_pace(self, seconds: float) -> None:
        self.driver.peer.control.pace = seconds
        self.pilot = Pilot(self.pilot.autopilot, seconds)
        self.driver.poke()

    async def rematch(self) -> "Table":
        """Another game with the same people. The first to ask opens it, and the rest join."""
        from honor_net.session.rematch import play_again

        if self.status.phase != Phase.OVER or not self.driver.peer.seated:
            raise NotNowError("Only the players of a finished game can ask for a rematch.")
        await self._release_predecessor()
        table = await play_again(self)
        if self.route and table.route:
            table.predecessor, self._succeeded = self, True
            table.route.take_broker(self.route)
        return table

    async def close(self, *, cut_off: bool = False) -> str | None:
        """Leave the table. Returns a sentence for the player, if they need to know something.

        Someone who is `cut_off` says no goodbye, so their seat or their lobby waits for them.
        """
        self.driver.listeners.clear()
        if self._succeeded:
            return None
        self._closing = self._closing or asyncio.ensure_future(self._close(cut_off))
        return await asyncio.shield(self._closing)

    async def _release_predecessor(self) -> None:
        if earlier := self.predecessor:
            self.predecessor, earlier._succeeded = None, False
            await earlier.close()

    async def _close(self, cut_off: bool) -> str | None:
        peer = self.driver.peer
        expected_back = cut_off and peer.seated and self.status.phase not in _ENDED
        try:
            if self._announcer:
                self._announcer.cancel()
            if self._keeper:
                self._keeper.cancel()
                goodbye = [] if expected_back else [take_leave(self.driver)]
                await asyncio.gather(*goodbye, self._release_predecessor())
        finally:
            await self.driver.stop()
            self._note_who_missed_the_end()
            if peer.context.state.started or expected_back:
                self.files.close()
            else:
                self.files.discard(keep_key=peer.lobby.barred)
            parting = self.route.release(peer) if self.route else None
        news = (self.unsaved or self.handover.parting(self.save), parting)
        return "\n".join(filter(None, news)) or None

    def _note_who_missed_the_end(self) -> None:
        key, handover = self.files.key, self.handover
        if key and self.route and handover.over and (handover.missed or handover.done):
            # Without the note, the log still shows who was away.
            with suppress(SaveError):
                key.update(replace(key.keys, missed_end=handover.missed))


keep_old_names(__name__)
