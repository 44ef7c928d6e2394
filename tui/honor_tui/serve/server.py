"""Listens for guests, keeps a broker for them, and shuts everything down in order."""

import asyncio
import logging
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import asyncssh

from honor_core._moved import OldAttribute, keep_old_names
from honor_core.errors import HonorError
from honor_net.address import BOTH_FAMILIES, LOOPBACK, Address, spell_place
from honor_net.broker import (
    USUAL_PORT,
    EmbeddedBroker,
    listening_socket,
    outside_address,
    start_broker,
)
from honor_net.mqtt.link import Link
from honor_tui.serve.access import Access
from honor_tui.serve.limits import PORT, Limits
from honor_tui.serve.listening import cannot_listen
from honor_tui.serve.ssh_login import SshLogin
from honor_tui.serve.state import ServerState

_logger = logging.getLogger(__name__)

_SSH_PORT = 22


def for_others(broker: Address) -> Address | None:
    """The address for an invite that a guest is shown, unless it would be of no use to anyone."""
    return None if broker.is_loopback else replace(broker, password=None, cafile=None)


class Server(ServerState):
    doors = OldAttribute("logins")
    _listen_flag = "--listen"

    def __init__(
        self,
        access: Access,
        limits: Limits,
        note: Callable[[str], None],
        folder: Path | None = None,
    ) -> None:
        super().__init__(access, limits, note, folder)
        self.port = 0
        self.fingerprint = ""
        self.embedded: EmbeddedBroker | None = None
        self._listener: asyncssh.SSHAcceptor | None = None
        self._broker_monitor: asyncio.Task[None] | None = None

    async def open(
        self,
        listen: tuple[str, int],
        broker: Address | None = None,
        advertise: tuple[str, int | None] | None = None,
        broker_listen: tuple[str, int] | None = None,
    ) -> None:
        """Call `close` afterwards, even if this fails."""
        self.broker = outside = await self._find_broker(broker, broker_listen or (LOOPBACK, 0))
        if self.embedded:
            outside = outside_address(self.embedded.host, self.embedded.port)
            if advertise and not outside.is_loopback:
                outside = replace(outside, host=advertise[0])
        self.outside = for_others(outside)
        await self._accept_guests(listen, advertise)

    async def _accept_guests(
        self,
        listen: tuple[str, int],
        advertise: tuple[str, int | None] | None,
        prefer_port: int = PORT,
    ) -> None:
        host_key = self.data_folder.host_key()
        self.fingerprint = host_key.get_fingerprint()
        if listen[1] == USUAL_PORT:
            try:
                self._listener = await self._listen(listen[0], prefer_port, host_key)
            except HonorError:
                self._listener = await self._listen(listen[0], 0, host_key)
        else:
            self._listener = await self._listen(*listen, host_key)
        self.port = self._listener.get_port()
        _logger.info("Listening on %s", spell_place(listen[0], self.port))
        host, port = advertise or (outside_address(*listen).host, None)
        port = port or self.port
        self.invitation = f"ssh {'' if port == _SSH_PORT else f'-p {port} '}NAME@{host}"

    async def close(
        self, farewell: str = "The server is shutting down. Your games are saved."
    ) -> None:
        self.closing = True
        if self._listener:
            self._listener.close()
        for session in self.present.values():
            session.end(farewell)
        await asyncio.gather(*(session.ended.wait() for session in self.present.values()))
        # Give the clients a second to show the last lines and disconnect.
        leaving = [asyncio.create_task(login.connection.wait_closed()) for login in self.logins]
        if leaving:
            await asyncio.wait(leaving, timeout=1)
        for login in list(self.logins):
            login.connection.abort()
        await asyncio.gather(*leaving, *self._sessions)
        if self._broker_monitor:
            self._broker_monitor.cancel()
            await asyncio.wait([self._broker_monitor])
        if self.embedded:
            self.embedded.stop()
        self.data_folder.close()

    async def _find_broker(self, given: Address | None, listen: tuple[str, int]) -> Address:
        if given:
            link = Link(given, [], lambda topic, payload: None, lambda online: None)
            try:
                await link.open()
            finally:
                await link.close()
            return given
        self.embedded = await start_broker(listen)
        self._broker_monitor = asyncio.create_task(self._monitor_broker(self.embedded))
        return self.embedded.address

    async def _monitor_broker(self, broker: EmbeddedBroker) -> None:
        """Restart a broker that dies, on the same port. Tables reconnect by themselves."""
        while True:
            await asyncio.sleep(self.limits.check_seconds)
            if not broker.running:
                _logger.info("The embedded broker has stopped. Starting it again")
                try:
                    broker = self.embedded = await start_broker((broker.host, broker.port))
                    self.note("The broker had stopped, and has been started again.")
                except HonorError as error:
                    self.note(str(error))

    async def _listen(self, host: str, port: int, key: asyncssh.SSHKey) -> asyncssh.SSHAcceptor:
        try:
            return await asyncssh.listen(
                host,
                port,
                # On that address, asyncio's own socket would accept only IPv6.
                sock=listening_socket(host, port) if host == BOTH_FAMILIES else None,
                server_factory=lambda: SshLogin(self),
                server_host_keys=[key],
                server_version="HonorSystem",
                config=None,
                encoding=None,
                line_editor=False,
                agent_forwarding=False,
                x11_forwarding=False,
                gss_host=None,
                x509_trusted_certs=None,
                login_timeout=self.limits.login_seconds,
                keepalive_interval=self.limits.keepalive_seconds,
                keepalive_count_max=3,
                window=65_536,
            )
        except OSError as error:
            raise cannot_listen(host, port, error, self._listen_flag) from None


keep_old_names(__name__)
