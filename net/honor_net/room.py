"""A room as screens and scripts use it. `honor_net.opening` makes one.

A room lasts an evening. It has the invite, the people, the chat and the score, and a `Table` for
each game in turn. An action returns at once. It either takes effect, or raises and changes nothing.
"""

import asyncio
from collections import deque
from collections.abc import AsyncGenerator, Callable, Sequence
from contextlib import suppress
from pathlib import Path

from honor_core.errors import Problem
from honor_core.game import AnyGame, Seat
from honor_core.house_rules import Rules
from honor_core.own_bots import load_bot
from honor_core.seats import is_own_bot
from honor_net.address import Address
from honor_net.broker import EmbeddedBroker
from honor_net.errors import JoinError, NotNowError
from honor_net.invite import Invite
from honor_net.peer.lobby import FULL, OVER, STARTED
from honor_net.plan import Pilot
from honor_net.room_peer.peer import CLOSED, HostCommands, RoomPeer
from honor_net.room_status import Late, LateRequest, RoomChanged, RoomStatus, RoomUpdate, Stage
from honor_net.session.joining import NO_ANSWER, SEATING_SECONDS
from honor_net.session.room_session import RoomSession
from honor_net.session.session import Session
from honor_net.status import Phase, Player
from honor_net.table import Table
from honor_net.updates import Said, Update

__all__ = ["Room"]


class Room:
    def __init__(self, session: RoomSession, joined: bool = False) -> None:
        self._session = session
        self._joined = joined
        self._table: tuple[Session, Table] | None = None
        self._closing: asyncio.Future[str | None] | None = None

    @property
    def status(self) -> RoomStatus:
        assert self._session.status
        return self._session.status

    @property
    def table(self) -> Table | None:
        """The table of the game in play or in the lobby. None for a moment while it changes."""
        session = self._session.session_of(self._session.peer.table)
        if session and not (self._table and self._table[0] is session):
            self._table = session, _RoomTable.within(self, session)
        return self._table[1] if session and self._table else None

    @property
    def invite(self) -> Invite:
        """It changes only when someone is removed."""
        return self._session.route.invite

    @property
    def id(self) -> str:
        """The same on every machine, all evening. It is no secret."""
        return self._session.peer.room_id.hex()[:32]

    @property
    def address(self) -> Address:
        """How this machine reaches the broker, with the password if there is one."""
        return self._session.route.address

    @property
    def listen(self) -> tuple[str, int] | None:
        """Where the broker listens, if it is this machine's job to run it."""
        return self._session.route.listen

    @property
    def broker(self) -> EmbeddedBroker | None:
        """The embedded broker, if this process started one."""
        return self._session.route.broker

    @property
    def pilot(self) -> Pilot:
        return self._session.tables.pilot

    @property
    def file(self) -> Path | None:
        """Where this machine stores the room. A watcher stores nothing."""
        return self._session.file.path if self._session.file else None

    @property
    def history(self) -> list[Said]:
        """The latest chat, the oldest line first."""
        return [Said(line.name, None, line.text) for line in self._session.peer.chat_history]

    @property
    def nearby_problem(self) -> Problem | None:
        """At the host, why people nearby can't find the room or use its short code."""
        announcer = self._session.nearby.announcer
        return announcer.problem if announcer else None

    @property
    def announced_code(self) -> str | None:
        """The short code, while it is this machine that announces the room."""
        return self._session.nearby.code

    @property
    def stays(self) -> bool:
        """This machine follows the room beyond one game."""
        return self._session.arrival.stays

    @property
    def came_for_a_seat(self) -> bool:
        """We came by `join_room`, and not to host, to watch or to resume."""
        return self._joined

    @property
    def is_open(self) -> bool:
        """False once we have begun to leave it, or it has closed."""
        return not self._closing and self.status.stage is not Stage.CLOSED

    @property
    def ended_well(self) -> bool:
        """If the room has closed, that was the host's choice, and not a removal or a fault."""
        return self.status.stage is not Stage.CLOSED or self.status.trouble == CLOSED

    def subscribe(self, listener: Callable[[RoomUpdate], None]) -> Callable[[], None]:
        """Call the listener with each update, on the event loop. Returns an unsubscriber."""
        listeners = self._session.listeners
        listeners.append(listener)

        def unsubscribe() -> None:
            with suppress(ValueError):
                listeners.remove(listener)

        return unsubscribe

    async def until(self, condition: Callable[[RoomStatus], object]) -> RoomStatus:
        """Wait until the status meets the condition, or the room is closed."""
        await self._session.caught_up()
        await self._session.until(
            lambda: condition(self.status) or self.status.stage is Stage.CLOSED
        )
        return self.status

    async def until_seated(self) -> Table:
        """Wait for the seat that we came for, or raise `JoinError` if there is none."""
        session = self._session
        await session.caught_up()
        while not ((table := self.table) and table.status.my_seats):
            if refusal := self._why_not_seated():
                raise JoinError.of(refusal)
            before = self.status.me
            answered = await session.until(
                lambda: self._why_not_seated() or (self.table and self.table.status.my_seats),
                SEATING_SECONDS,
            )
            # A host with a screen may take their time, and so may a game's next entry.
            if not answered and (before is None or self.status.stage is not Stage.PLAYING):
                raise JoinError.of(NO_ANSWER)
        return table

    def _why_not_seated(self) -> Problem | None:
        status, me = self.status, self.status.me
        if status.stage is Stage.CLOSED:
            return status.trouble
        if me is None or me.seats or not self._session.peer.settled:
            return None
        if status.stage is Stage.PLAYING:
            return None if me.late in (LateRequest.ASKING, LateRequest.ADMITTED) else STARTED
        return OVER if status.stage is Stage.OVER else FULL

    async def games(self) -> AsyncGenerator[Table, None]:
        """Each game's table, once it has begun. Ends when the room has nothing more for us."""
        waiting: deque[Table] = deque()
        last: Table | None = None

        def note(update: RoomUpdate) -> None:
            nonlocal last
            table = self.table
            if (
                table
                and table is not last
                and table.status.phase not in (Phase.LOBBY, Phase.CLOSED)
            ):
                waiting.append(last := table)

        def finished() -> bool:
            return self.status.stage is Stage.CLOSED or self._session.peer.has_nothing_to_host

        note(RoomChanged(self.status))
        unsubscribe = self.subscribe(note)
        try:
            while await self._session.until(lambda: waiting or finished()) and waiting:
                yield waiting.popleft()
        finally:
            unsubscribe()

    # What anyone can do

    def chat(self, text: str) -> None:
        self._act(lambda peer: peer.say(text))

    def introduce(self, players: Sequence[Player]) -> None:
        """Change the names, pieces or answers of the people at this keyboard."""
        self._act(lambda peer: peer.introduce(players))

    def sit(self, seat: Seat | None = None) -> None:
        """Take an open seat or, in a game, ask for a free one. Otherwise get in line for one."""
        self._act(lambda peer: peer.sit(seat))

    def stand(self) -> None:
        """Leave our seat, or the line. A seat in a game that has begun is given up for good."""
        self._act(RoomPeer.stand)

    def name_opponents(self) -> None:
        """From now on, `status` calls the built-in bots what the screens do."""
        self._session.name_opponents()

    def set_pace(self, seconds: float) -> None:
        """Set the pause before each action of this machine's bots, in this game and later ones."""
        self._session.set_pace(seconds)

    def set_language(self, language: str) -> None:
        """Ask for words in another language. A seat has it from the next game at the latest."""
        self._session.set_language(language)

    def offer_entrance(self, line: str) -> None:
        """For a gateway: what a guest types to come in through it."""
        self._act(lambda peer: peer.offer_entrance(line))

    # What the host can do

    def change_game(self, game: AnyGame, rules: Rules | None = None) -> None:
        """Choose the next game. Rules that are left out take their defaults."""
        self._command(lambda host: host.change_game(game, rules or {}))

    def change_words(self, words: Sequence[str]) -> None:
        """Set the room's own Pictionary words. With none, it uses the built-in ones."""
        self._command(lambda host: host.change_words(words))

    def change_turn_clock(self, seconds: float | None) -> None:
        self._command(lambda host: host.change_turn_clock(seconds))

    def change_seat_count(self, count: int) -> None:
        self._command(lambda host: host.change_seat_count(count))

    def fill(self, seat: Seat, kind: str) -> None:
        """Give a seat to a bot of that kind, or "open" it. Whoever had it stands up."""
        if is_own_bot(kind):
            load_bot(self.status.game, kind)
        self._command(lambda host: host.fill(seat, kind))

    def seat(self, key: bytes, seat: Seat) -> None:
        """Put that person in that seat. Whoever had it takes theirs, or gets in line."""
        self._command(lambda host: host.seat(key, seat))

    def start(self) -> None:
        """Begin as soon as everyone seated is ready. Medium bots take the open seats."""
        self._command(HostCommands.start)

    def change_late(self, late: Late) -> None:
        self._command(lambda host: host.change_late(late))

    def answer(self, key: bytes, welcome: bool) -> None:
        """Answer someone who asks for a seat in the game that has begun."""
        self._command(lambda host: host.answer(key, welcome))

    def change_nearby(self, nearby: bool) -> None:
        self._command(lambda host: host.change_nearby(nearby))

    def renew_short_code(self) -> None:
        self._command(lambda host: host.change_nearby(True))
        self._session.nearby.renew()

    def add_gateway(self, secret: bytes = b"") -> bytes:
        """Allow one gateway. Returns the secret that it gives to `opening.serve_room`.

        Given the secret of an earlier one, it allows that one again.
        """
        self._require_open()
        return self._session.act(lambda peer: peer.commands.add_gateway(secret))

    def mute(self, key: bytes, muted: bool = True) -> None:
        self._command(lambda host: host.mute(key, muted))

    def remove(self, key: bytes) -> None:
        """Put someone out for good. A private room moves to a new invite, which they don't get."""
        self._command(lambda host: host.remove(key))

    def hand_over(self, key: bytes) -> None:
        self._command(lambda host: host.hand_over(key))

    def end_game(self) -> None:
        """End the game with no winner."""
        self._command(HostCommands.end_game)

    async def close(self, *, cut_off: bool = False) -> str | None:
        """Leave the room. Returns a sentence for the player, if they need to know something.

        A host hands over to the longest-present player. Someone who is `cut_off` says no goodbye,
        so their seat waits for them.
        """
        self._session.listeners.clear()
        self._closing = self._closing or asyncio.ensure_future(self._session.close(cut_off))
        return await asyncio.shield(self._closing)

    def _act(self, action: Callable[[RoomPeer], object]) -> None:
        self._require_open()
        self._session.act(action)

    def _require_open(self) -> None:
        if not self.is_open:
            raise NotNowError("You have left this room.")

    def _command(self, command: Callable[[HostCommands], object]) -> None:
        self._act(lambda peer: command(peer.commands))


class _RoomTable(Table):
    """A table whose seats, chat and invite are its room's."""

    _room: Room

    @classmethod
    def within(cls, room: Room, session: Session) -> "_RoomTable":
        table = cls.__new__(cls)
        table._attach(session)
        table._room = room
        return table

    @property
    def invite(self) -> Invite:
        return self._room.invite

    @property
    def broker(self) -> EmbeddedBroker | None:
        return self._room.broker

    def subscribe(self, listener: Callable[[Update], None]) -> Callable[[], None]:
        """The listener hears the room's chat and notices too."""

        def hear(update: RoomUpdate) -> None:
            if not isinstance(update, RoomChanged):
                listener(update)

        from_table, from_room = super().subscribe(listener), self._room.subscribe(hear)

        def unsubscribe() -> None:
            from_table()
            from_room()

        return unsubscribe

    def introduce(self, players: Sequence[Player]) -> None:
        self._room.introduce(players)

    def remove(self, seat: Seat) -> None:
        if sitter := next((p for p in self._room.status.people if seat in p.seats), None):
            self._room.remove(sitter.key)
        else:
            self._room.fill(seat, "open")

    def fill(self, seat: Seat, kind: str) -> None:
        self._room.fill(seat, kind)

    def start(self) -> None:
        self._room.start()

    def chat(self, text: str) -> None:
        self._room.chat(text)

    def give_up_seat(self) -> None:
        self._room.stand()

    def end_game(self) -> None:
        if self.status.short_of_players and not self._room.status.hosting:
            super().end_game()
        else:
            self._room.end_game()

    def set_pace(self, seconds: float) -> None:
        self._room.set_pace(seconds)

    def set_language(self, language: str) -> None:
        self._room.set_language(language)

    async def rematch(self) -> Table:
        """The room's next table."""
        if self.status.phase is not Phase.OVER:
            raise NotNowError("Only the players of a finished game can ask for a rematch.")
        status = await self._room.until(lambda _: self._room.table not in (None, self))
        if status.stage is Stage.CLOSED or self._room.table is None:
            raise NotNowError.of(status.trouble or Problem("You have left this room."))
        return self._room.table

    async def close(self, *, cut_off: bool = False) -> str | None:
        """Leave the room too, unless it has gone on to another table."""
        current = self._room.table in (None, self)
        return await self._room.close(cut_off=cut_off) if current else None
