"""A table as screens and scripts use it. `honor_net.opening` makes one.

An action returns at once. It either takes effect, or raises and changes nothing.
"""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from honor_core._moved import OldAttribute, keep_old_names
from honor_core.errors import Problem
from honor_core.game import AnyGame, Seat
from honor_core.sketch.marks import Mark
from honor_core.sketch.record import Guess
from honor_net.errors import NotNowError
from honor_net.peer.peer import Peer
from honor_net.plan import Pilot
from honor_net.session.driver import Driver, clock
from honor_net.session.session import Session
from honor_net.status import Phase, Player, Status
from honor_net.steps import Step
from honor_net.storage.table_files import TableFiles
from honor_net.updates import Update

if TYPE_CHECKING:
    from honor_net.broker import EmbeddedBroker
    from honor_net.invite import Invite
    from honor_net.session.route import BrokerRoute

__all__ = ["Table"]

_ENDED = (Phase.OVER, Phase.CLOSED)


class Table:
    def __init__(
        self, driver: Driver, files: TableFiles, pilot: Pilot, route: "BrokerRoute | None" = None
    ) -> None:
        self._attach(Session(driver, files, pilot, route))

    @classmethod
    def of(cls, session: Session) -> "Table":
        table = cls.__new__(cls)
        table._attach(session)
        return table

    def _attach(self, session: Session) -> None:
        self._session = session
        self._driver = session.driver
        self.predecessor: Table | None = None
        """The game before a rematch. It stays connected until the others have moved over."""
        self._has_rematch = False
        self._closing: asyncio.Future[str | None] | None = None

    @property
    def pilot(self) -> Pilot:
        return self._session.pilot

    @pilot.setter
    def pilot(self, pilot: Pilot) -> None:
        self._session.pilot = pilot

    @property
    def game(self) -> AnyGame:
        return self._driver.peer.state.game

    @property
    def status(self) -> Status:
        status = self._driver.status
        assert status
        if status.phase is Phase.OVER and not status.problem:
            return status.with_trouble(advice) if (advice := self._advice()) else status
        return status

    def _advice(self) -> Problem | None:
        handover = self._session.handover
        # Someone who only wants to look at an old game need not hear that its broker is gone.
        return handover.advice(self.invite) if self.invite or handover.missed else None

    @property
    def steps(self) -> Sequence[Step]:
        return self._driver.steps

    @property
    def invite(self) -> "Invite | None":
        return self._session.route.invite if self._session.route else None

    @property
    def broker(self) -> "EmbeddedBroker | None":
        """The embedded broker, if this process started one."""
        return self._session.route.broker if self._session.route else None

    @property
    def reserved(self) -> bool:
        """Its open seats are meant for the players of the game before."""
        return self._session.route is not None and self._session.route.reserved

    @property
    def save(self) -> Path | None:
        return self._session.save

    @property
    def unsaved(self) -> str | None:
        """If the save lacks part of the game because it can't be written, a warning."""
        return self._session.unsaved

    @property
    def state_hash(self) -> str:
        return self._driver.peer.state.state_hash

    @property
    def id(self) -> str:
        """The same on every machine, and whenever the game is resumed. It is no secret."""
        return self._driver.peer.state.table_id.hex()[:32]

    def name_opponents(self) -> None:
        """From now on, `status` and `steps` call the built-in bots what the screens do."""
        self._driver.name_opponents()

    def clock(self) -> float:
        """The time that the deadlines in `status` are measured against, in seconds."""
        return clock()

    def subscribe(self, listener: Callable[[Update], None]) -> Callable[[], None]:
        """Call the listener with each update, on the event loop. Returns an unsubscriber."""
        listeners = self._driver.listeners
        listeners.append(listener)

        def unsubscribe() -> None:
            with suppress(ValueError):
                listeners.remove(listener)

        return unsubscribe

    async def until(self, condition: Callable[[Status], object]) -> Status:
        """Wait until the status meets the condition, or the table is closed."""
        await self._driver.caught_up()
        await self._driver.until(lambda: condition(self.status))
        return self.status

    async def until_ended(self) -> Status:
        """Wait until the table is closed, or its game is over and saved.

        A game that was already over waits a while for the players who missed its end.
        """
        await self._session.hand_over()
        await self.until(lambda status: status.phase in _ENDED)
        await self._session.retry_save()
        return self.status

    def _act(self, action: Callable[[Peer], object]) -> None:
        if self._closing:
            raise NotNowError("You have left this table.")
        self._driver.act(action)

    def introduce(self, players: Sequence[Player]) -> None:
        """Change the names, pieces or answers of this machine's seats, in the lobby."""
        if self.status.phase != Phase.LOBBY or len(players) != len(self.status.my_seats):
            raise NotNowError("That can only be changed for your own seats, in the lobby.")
        if players:
            self._act(lambda peer: peer.introduce(players))

    def remove(self, seat: Seat) -> None:
        """In the lobby, turn a guest away for good, or open a bot's seat. Only the host can."""
        self._act(lambda peer: peer.remove(seat))

    def fill(self, seat: Seat, kind: str) -> None:
        """In the lobby, give a seat to a bot of that kind, or "open" it. Only the host can."""
        self._act(lambda peer: peer.fill(seat, kind))

    def start(self) -> None:
        self._act(Peer.start)

    def go(self) -> None:
        """Go on with a resumed game. Bots play for whoever is not here."""
        self._act(Peer.go)

    def enable(self, feature: str) -> None:
        """Have the table use a feature that is newer than protocol 1.

        It is in `Status.features` once that has been logged. The error names whoever must upgrade.
        """
        self._act(lambda peer: peer.enable(feature))

    def pause(self) -> None:
        """Stop every clock. This and the next six show in `status` once they have been logged."""
        self._act(Peer.pause)

    def unpause(self) -> None:
        """End our own pause or one whose player has gone. The host can end anyone's."""
        self._act(Peer.unpause)

    def give_up_seat(self) -> None:
        """Leave this machine's seats to bots for good, and go on watching."""
        self._act(Peer.give_up_seat)

    def ask_for_late_seat(self, seat: Seat | None, player: Player | None = None) -> None:
        """Ask for one of `Status.free_seats`, which the host must `admit` us to. None withdraws."""
        self._act(lambda peer: peer.ask_for_late_seat(seat, player))

    def admit(self, key: bytes, seat: Seat) -> None:
        """Let that machine have a free seat that it asks for. Only the host can."""
        self._act(lambda peer: peer.admit(key, seat))

    def end_game(self) -> None:
        """End the game with no winner. The host can, and so can a player left alone."""
        self._act(Peer.end_game)

    def expel(self, key: bytes) -> None:
        """Remove that machine from the game for good. Only the host can."""
        self._act(lambda peer: peer.expel(key))

    def choose(self, action: object) -> None:
        self._act(lambda peer: peer.choose(action))

    def roll(self) -> None:
        self._act(Peer.roll)

    def pick_word(self, word: str) -> None:
        self._act(lambda peer: peer.pick_word(word))

    def draw(self, mark: Mark) -> None:
        self._act(lambda peer: peer.draw(mark))

    def done_drawing(self) -> None:
        self._act(Peer.done_drawing)

    def resume_drawing(self) -> None:
        """Take back `done_drawing`."""
        self._act(Peer.resume_drawing)

    def accept(self, guess: Guess) -> None:
        """As the drawer, take one of `RoundView.acceptable` as right."""
        self._act(lambda peer: peer.accept(guess))

    def guess(self, text: str) -> None:
        self._act(lambda peer: peer.guess(text))

    def give_up(self) -> None:
        self._act(Peer.give_up)

    def they_got_it(self) -> None:
        """End a round whose guesser, at the same keyboard, said the word aloud."""
        self._act(Peer.they_got_it)

    def chat(self, text: str) -> None:
        self._act(lambda peer: peer.chat(text))

    def nudge(self) -> None:
        """Prompt the player whom the table waits for. A bot steps in if they don't answer."""
        self._act(Peer.nudge)

    def touch(self) -> None:
        """Report a key press, which answers a nudge and ends an idle player's autopilot."""
        if self._driver.peer.awaits_key_press:
            self._driver.act(Peer.touch)

    def hold(self, busy: bool) -> None:
        """Keep this machine's bots waiting while the screen shows what has happened."""
        # A screen says so again at each change, and to act would cost a tick.
        if busy != self._driver.peer.held:
            self._driver.act(lambda peer: peer.hold(busy))

    def set_pace(self, seconds: float) -> None:
        """Set the pause before each action of this machine's bots."""
        self.pilot = replace(self.pilot, pace=seconds)
        self._driver.act(lambda peer: peer.set_pace(seconds))

    def set_language(self, language: str) -> None:
        """Ask for words in another language. `Status.language` says which this table gives."""
        self._driver.act(lambda peer: peer.set_language(language))
        self.pilot = replace(self.pilot, language=language)

    async def rematch(self) -> "Table":
        """Another game with the same people. The first to ask opens it, and the rest join."""
        from honor_net.session.rematch import play_again

        if self.status.phase != Phase.OVER or not self._driver.peer.seated:
            raise NotNowError("Only the players of a finished game can ask for a rematch.")
        await self._release_predecessor()
        table = Table.of(await play_again(self._session))
        if (old := self._session.route) and (new := table._session.route):
            table.predecessor, self._has_rematch = self, True
            new.take_broker(old)
        return table

    async def close(self, *, cut_off: bool = False) -> str | None:
        """Leave the table. Returns a sentence for the player, if they need to know something.

        Someone who is `cut_off` says no goodbye, so their seat or their lobby waits for them.
        """
        self._driver.listeners.clear()
        if self._has_rematch:
            return None
        self._closing = self._closing or asyncio.ensure_future(self._close(cut_off))
        return await asyncio.shield(self._closing)

    async def _release_predecessor(self) -> None:
        if earlier := self.predecessor:
            self.predecessor, earlier._has_rematch = None, False
            await earlier.close()

    async def _close(self, cut_off: bool) -> str | None:
        parting, _ = await asyncio.gather(self._session.close(cut_off), self._release_predecessor())
        return parting

    driver = OldAttribute("_session.driver")
    holdings = OldAttribute("_session.files")
    venue = OldAttribute("_session.route")


keep_old_names(__name__)
