"""Looks for the rooms on the local network, once or for as long as a page is open."""

import asyncio
import logging
from collections.abc import Callable
from ipaddress import IPv4Interface
from typing import Self

from honor_core.errors import Problem
from honor_net.errors import NearbyError
from honor_net.lan import problems
from honor_net.lan.client import NearbyRoom
from honor_net.lan.interfaces import RESCAN_SECONDS, enabled, is_on_link, local_interfaces
from honor_net.lan.room_list import Places, RoomList

_logger = logging.getLogger(__name__)

BROWSE_SECONDS = 2.5
"""A room that has just answered someone else holds its next answer back for over a second."""


class Browser:
    """A live list. `changed` is called when `rooms` or `problem` changes, but not after `stop`."""

    def __init__(self, changed: Callable[[], None] = lambda: None) -> None:
        self.rooms: list[NearbyRoom] = []
        """By their hosts' names."""
        self.problem: Problem | None = None
        """Why the list is empty, if that is known. If not, `NONE_FOUND` is what to show."""
        self._changed = changed
        self._task: asyncio.Task[None] | None = None

    async def start(self) -> None:
        """Returns at once. No failure is raised."""
        if not enabled():
            self.problem = problems.TURNED_OFF
        elif self._task is None:
            self._task = asyncio.create_task(self._keep_looking())

    async def stop(self) -> None:
        task, self._task = self._task, None
        if task:
            task.cancel()
            await asyncio.wait([task])

    async def __aenter__(self) -> Self:
        await self.start()
        return self

    async def __aexit__(self, *failure: object) -> None:
        await self.stop()

    async def _keep_looking(self) -> None:
        while True:
            try:
                while interfaces := local_interfaces():
                    await self._look_until_the_network_changes(interfaces)
                self._show([], problems.NO_NETWORK)
            except Exception as error:
                _logger.info("Could not look for rooms: %r", error)
                self._show([], problems.cannot_browse(error))
            await asyncio.sleep(RESCAN_SECONDS)

    async def _look_until_the_network_changes(self, interfaces: list[IPv4Interface]) -> None:
        from honor_net.lan.mdns import Mdns

        heard: bool | None = None

        async def resolve(room_id: str) -> Places:
            # Anyone can announce any address, and must not send us to loopback or the internet.
            places = await mdns.resolve(room_id)
            return [place for place in places if is_on_link(place[0], interfaces)]

        def update() -> None:
            problem = problems.NO_ANSWER if found.unreachable else None
            self._show(found.rooms, problems.BLOCKED if heard is False else problem)

        found = RoomList(resolve, update)
        try:
            async with Mdns(interfaces) as mdns:
                mdns.browse(found.add, found.remove)
                while local_interfaces() == interfaces:
                    heard = heard or await mdns.hears_itself()
                    update()
                    await asyncio.sleep(RESCAN_SECONDS)
                    mdns.ask_again()
        finally:
            await found.close()

    def _show(self, rooms: list[NearbyRoom], problem: Problem | None) -> None:
        problem = None if rooms else problem
        if self._task and (rooms, problem) != (self.rooms, self.problem):
            self.rooms, self.problem = rooms, problem
            self._changed()


async def browse(seconds: float = BROWSE_SECONDS) -> list[NearbyRoom]:
    """The rooms that answer within `seconds`. With none and a known cause, a `NearbyError`."""
    async with Browser() as browser:
        if enabled():
            await asyncio.sleep(seconds)
    if browser.problem:
        raise NearbyError.of(browser.problem)
    return browser.rooms
