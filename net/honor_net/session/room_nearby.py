"""Announces a room on the local network for as long as this machine is its host."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from honor_net.errors import NotNowError
from honor_net.lan import Announcer, Listing
from honor_net.room_peer.peer import RoomPeer
from honor_net.room_status import Role, Stage
from honor_net.session.route import BrokerRoute
from honor_net.status import Presence


class RoomNearby:
    def __init__(self, peer: RoomPeer, route: BrokerRoute, changed: Callable[[], None]) -> None:
        self._peer = peer
        self._route = route
        self._changed = changed
        self.announcer: Announcer | None = None
        self._on = False
        self._switching: asyncio.Task[None] | None = None

    @property
    def settled(self) -> bool:
        return self._switching is None or self._switching.done()

    @property
    def code(self) -> str | None:
        return self.announcer.code if self.announcer else None

    def review(self) -> None:
        """Call it before each of the peer's ticks."""
        peer = self._peer
        if not (peer.has_state and self.settled):
            return
        hosting = peer.host == peer.key
        wanted = hosting and peer.state.nearby and not (peer.closed or peer.leaving)
        if wanted != self._on:
            self._on = wanted
            self._switching = asyncio.create_task(self._switch(wanted))
            self._switching.add_done_callback(lambda _: self._changed())
        elif hosting and self.code != peer.state.short_code:
            with suppress(NotNowError):
                peer.commands.note_short_code(self.code)

    def renew(self) -> None:
        if self.announcer:
            self.announcer.renew()

    async def close(self) -> None:
        if self._switching:
            await self._switching
        await self._switch(False)

    async def _switch(self, on: bool) -> None:
        if on:
            # A new host keeps the code that people have been told.
            code, route = self._peer.state.short_code, self._route
            self.announcer = self.announcer or Announcer(
                self._describe, lambda: route.invite, self._changed, code, route.listen
            )
            await self.announcer.start()
        elif self.announcer:
            await self.announcer.stop()
            if self._peer.host != self._peer.key:
                self.announcer = None

    def _describe(self) -> Listing:
        status = self._peer.status()
        here = [person for person in status.people if not person.gone]
        players = tuple(person.name for person in here if person.role is not Role.WATCHER)
        in_lobby = status.stage is Stage.LOBBY
        open_seats = sum(seat.presence is Presence.OPEN for seat in status.seats) * in_lobby
        watchers = len(here) - len(players)
        return Listing(
            status.host.name, status.game.id, status.stage, players[:16], open_seats, watchers
        )
