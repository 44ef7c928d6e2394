"""Keeps a room announced on the local network, through changes of network, and holds its code."""

import asyncio
import logging
import socket
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from ipaddress import IPv4Interface

from honor_core.errors import Problem
from honor_net.address import EVERY_INTERFACE, Address
from honor_net.invite import Invite
from honor_net.lan import problems
from honor_net.lan.interfaces import (
    RESCAN_SECONDS,
    WILDCARDS,
    Listen,
    can_announce,
    enabled,
    is_on_link,
    local_interfaces,
)
from honor_net.lan.server import RoomServer
from honor_net.lan.short_code import ShortCode
from honor_net.mqtt.listings import Listing

_logger = logging.getLogger(__name__)

LOOK_UP_SECONDS = 1.0
RETRY_SECONDS = 30.0


class Announcer:
    """`describe` and `invite` are asked for each caller. A listing's `name` is the host's.

    `changed` is called when `code` or `problem` changes, also from inside `start` and `renew`.
    `listen` is where the broker listens, if this machine runs it. A room that may not be announced
    has neither a code nor a problem.
    """

    def __init__(
        self,
        describe: Callable[[], Listing],
        invite: Callable[[], Invite],
        changed: Callable[[], None],
        code: str | None = None,
        listen: Listen | None = None,
    ) -> None:
        self.code: str | None = None
        self.problem: Problem | None = None
        self._invite = invite
        self._changed = changed
        self._listen = listen
        self._server = RoomServer(
            ShortCode(code), describe, self._invite_at, self._admits, self._update
        )
        self._only: set[str] | None = None
        """The broker's addresses, unless it listens on all."""
        self._interfaces: list[IPv4Interface] = []
        """Where the room is open now."""
        self._trouble: Problem | None = None
        self._task: asyncio.Task[None] | None = None

    async def start(self) -> None:
        """Set `code` or `problem`, and go on in the background. No failure is raised."""
        if self._task is None and enabled():
            opened: asyncio.Future[None] = asyncio.Future()
            self._task = asyncio.create_task(self._keep_announced(opened))
            await asyncio.wait([self._task, opened], return_when=asyncio.FIRST_COMPLETED)
            self._update()

    async def stop(self) -> None:
        """Withdraw the room. After another `start` it has the same code and counts."""
        task, self._task = self._task, None
        self._interfaces, self._trouble = [], None
        if task:
            task.cancel()
            await asyncio.wait([task])
        await self._server.close()
        self._update()

    def renew(self) -> None:
        """Change the code, and forget all wrong tries."""
        self._server.code = self._server.code.renewed()
        self._update()

    def _allowed(self) -> bool:
        return can_announce(self._invite(), self._listen)

    def _wanted(self) -> list[IPv4Interface]:
        return local_interfaces(self._only) if self._allowed() else []

    async def _keep_announced(self, opened: "asyncio.Future[None]") -> None:
        while True:
            pause = RESCAN_SECONDS
            try:
                try:
                    await self._open()
                finally:
                    if not opened.done():
                        opened.set_result(None)
                if self._interfaces:
                    await self._announce_until_the_network_changes()
                    continue
            except Exception as error:
                _logger.info("Could not announce the room: %r", error)
                self._interfaces, self._trouble = [], problems.cannot_announce(error)
                pause = RETRY_SECONDS
            self._update()
            await asyncio.sleep(pause)

    async def _open(self) -> None:
        await self._server.close()
        if self._listen and self._listen[0] not in WILDCARDS and self._allowed():
            self._only = await _addresses_of(self._listen[0])
        if wanted := self._wanted():
            await self._server.listen(str(wanted[0].ip) if self._only else EVERY_INTERFACE)
        self._interfaces = wanted
        self._trouble = problems.HOST_HAS_NO_NETWORK if self._allowed() and not wanted else None

    async def _announce_until_the_network_changes(self) -> None:
        from honor_net.lan.mdns import Mdns

        async with Mdns(self._interfaces) as mdns:
            await mdns.announce(self._server.id, self._server.port)
            heard = False
            while self._wanted() == self._interfaces:
                heard = heard or await mdns.hears_itself()
                self._trouble = None if heard else problems.HOST_BLOCKED
                self._update()
                await asyncio.sleep(RESCAN_SECONDS)

    def _update(self) -> None:
        code, problem = None, self._trouble
        if self._interfaces and self._server.code.off:
            problem = problems.CODE_IS_OFF
        elif self._interfaces:
            code = self._server.code.digits
        if (code, problem) != (self.code, self.problem):
            self.code, self.problem = code, problem
            self._changed()

    def _admits(self, address: str) -> bool:
        # A machine with a public address must not take guesses from the whole internet.
        return is_on_link(address, self._interfaces)

    def _invite_at(self, reached: str) -> Invite:
        """A machine on several networks names its broker by the address that the guest reached."""
        invite = self._invite()
        if self._listen is None or (self._only is not None and reached not in self._only):
            return invite
        # The invite's port is the more recent, unless --advertise has it lead somewhere else.
        direct = any(invite.address.host == str(interface.ip) for interface in local_interfaces())
        port = invite.address.port if direct or self._listen[1] <= 0 else self._listen[1]
        return replace(invite, address=Address("mqtt", reached, port))


async def _addresses_of(host: str) -> set[str]:
    with suppress(OSError):
        async with asyncio.timeout(LOOK_UP_SECONDS):
            records = await asyncio.get_running_loop().getaddrinfo(host, 0, type=socket.SOCK_STREAM)
            return {str(record[4][0]) for record in records}
    return {host}
