"""The announced rooms that answer. Multicast DNS alone would list a crashed one for minutes."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence

from honor_net.lan.client import NearbyRoom, describe

MAX_ROOMS = 32
MAX_ADDRESSES = 4
POLL_SECONDS = 1.5
ANSWER_SECONDS = 2.0
MISSES = 2
"""A room that misses so many polls in a row is not listed. That takes at most 7 s."""
SLOW_POLL_SECONDS = 5.0

Places = Sequence[tuple[str, int]]


class RoomList:
    """`resolve` gives the addresses and ports at which a room might be."""

    def __init__(
        self, resolve: Callable[[str], Awaitable[Places]], changed: Callable[[], None]
    ) -> None:
        self._resolve = resolve
        self._changed = changed
        self._polls: dict[str, asyncio.Task[None]] = {}
        self._answers: dict[str, NearbyRoom | None] = {}
        """None for a room that has answered, but no longer does."""
        self._unreachable: set[str] = set()

    @property
    def rooms(self) -> list[NearbyRoom]:
        found = filter(None, self._answers.values())
        return sorted(found, key=lambda room: (room.host.casefold(), room.id))

    @property
    def unreachable(self) -> bool:
        """Some room is announced, but has never answered."""
        return bool(self._unreachable)

    def add(self, room_id: str) -> None:
        if room_id in self._polls:
            return
        if len(self._polls) >= MAX_ROOMS:
            silent = [other for other in self._polls if not self._answers.get(other)]
            if not silent:
                return
            self.remove(silent[0])
        self._polls[room_id] = asyncio.create_task(self._poll(room_id))

    def remove(self, room_id: str) -> None:
        if poll := self._polls.pop(room_id, None):
            poll.cancel()
            self._answers.pop(room_id, None)
            self._unreachable.discard(room_id)
            self._changed()

    async def close(self) -> None:
        polls = list(self._polls.values())
        for room_id in list(self._polls):
            self.remove(room_id)
        await asyncio.gather(*polls, return_exceptions=True)

    async def _poll(self, room_id: str) -> None:
        misses = 0
        while True:
            if listed := self._answers.get(room_id):
                places: Places = [(listed.address, listed.port)]
            else:
                places = (await self._resolve(room_id))[:MAX_ADDRESSES]
            room = await _first_answer(room_id, places)
            misses = 0 if room else misses + 1
            if room or (listed and misses >= MISSES):
                self._answers[room_id] = room
                self._unreachable.discard(room_id)
            elif room_id not in self._answers:
                self._unreachable.add(room_id)
            self._changed()
            await asyncio.sleep(POLL_SECONDS if misses < 2 * MISSES else SLOW_POLL_SECONDS)


async def _first_answer(room_id: str, places: Places) -> NearbyRoom | None:
    asking = [asyncio.create_task(describe(room_id, *place, ANSWER_SECONDS)) for place in places]
    try:
        for answer in asyncio.as_completed(asking):
            if room := await answer:
                return room
        return None
    finally:
        for task in asking:
            task.cancel()
