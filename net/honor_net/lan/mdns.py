"""Multicast DNS. This is the only module that uses zeroconf, and it is imported when needed."""

import asyncio
import logging
import re
import secrets
from collections.abc import Callable, Sequence
from ipaddress import IPv4Interface
from typing import Self

from zeroconf import (
    DNSOutgoing,
    DNSQuestion,
    DNSQuestionType,
    DNSText,
    IPVersion,
    ServiceStateChange,
)
from zeroconf.asyncio import AsyncServiceBrowser, AsyncServiceInfo, AsyncZeroconf

SERVICE = "_honor._tcp.local."
ECHO_SECONDS = 1.0
RESOLVE_SECONDS = 3.0

_NAME = re.compile(rf"([0-9a-f]{{16}})\.{re.escape(SERVICE)}")
# RFC 1035's numbers.
_QUERY, _RESPONSE = 0x0000, 0x8400
_PTR, _TXT, _INTERNET = 12, 16, 1
# Of the programs that share a machine's port 5353, only one would get an answer sent by unicast.
_BY_MULTICAST = DNSQuestionType.QM

# Its warnings would be printed over the screen.
logging.getLogger("zeroconf").setLevel(logging.CRITICAL + 1)


class Mdns:
    """Sockets on these interfaces, inside `async with`. Leaving withdraws what was announced."""

    def __init__(self, interfaces: Sequence[IPv4Interface]) -> None:
        self._addresses = [str(interface.ip) for interface in interfaces]
        self._browser: AsyncServiceBrowser | None = None

    async def __aenter__(self) -> Self:
        self._async = AsyncZeroconf(self._addresses, ip_version=IPVersion.V4Only)
        self._zeroconf = self._async.zeroconf
        return self

    async def __aexit__(self, *failure: object) -> None:
        if self._browser:
            await self._browser.async_cancel()
        await self._async.async_close()

    async def announce(self, room_id: str, port: int) -> None:
        info = AsyncServiceInfo(
            SERVICE,
            f"{room_id}.{SERVICE}",
            port,
            server=f"honor-{room_id}.local.",
            parsed_addresses=self._addresses,
        )
        # The name is random, so the second that a check for clashes takes is saved.
        await (await self._async.async_register_service(info, cooperating_responders=True))

    def browse(self, found: Callable[[str], None], lost: Callable[[str], None]) -> None:
        """Report rooms by their ids. One that crashes is not `lost` for over 1,000 s."""

        def changed(name: str, state_change: ServiceStateChange, **_: object) -> None:
            if named := _NAME.fullmatch(name):
                (lost if state_change is ServiceStateChange.Removed else found)(named[1])

        self._browser = AsyncServiceBrowser(
            self._zeroconf, SERVICE, handlers=[changed], question_type=_BY_MULTICAST
        )

    def ask_again(self) -> None:
        """zeroconf soon stops asking, and Wi-Fi may lose all of a new room's announcements."""
        query = DNSOutgoing(_QUERY)
        query.add_question(DNSQuestion(SERVICE, _PTR, _INTERNET))
        self._zeroconf.async_send(query)

    async def resolve(self, room_id: str) -> list[tuple[str, int]]:
        info = AsyncServiceInfo(SERVICE, f"{room_id}.{SERVICE}")
        await info.async_request(self._zeroconf, RESOLVE_SECONDS * 1000, _BY_MULTICAST)
        port = info.port
        return [(host, port) for host in info.parsed_addresses(IPVersion.V4Only)] if port else []

    async def hears_itself(self) -> bool:
        """False if this machine blocks multicast. What the network blocks can't be told."""
        await self._zeroconf.async_wait_for_start()
        name = f"honor-echo-{secrets.token_hex(8)}.local."
        record = DNSOutgoing(_RESPONSE)
        record.add_answer_at_time(DNSText(name, _TXT, _INTERNET, 2, b"\0"), 0)
        for _ in range(5):
            self._zeroconf.async_send(record)
            await asyncio.sleep(ECHO_SECONDS / 5)
            if self._zeroconf.cache.entries_with_name(name):
                return True
        return False
