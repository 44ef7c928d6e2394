"""One SSH connection: its limits, its login, and the one session that it may have.

Forwarding of every kind is refused, since nothing here overrides asyncssh's refusals.
"""

import asyncio
import logging

import asyncssh

from honor_core.text import plain
from honor_tui.serve.access import Access
from honor_tui.serve.guest_session import GuestSession
from honor_tui.serve.lockouts import source_of, unmapped
from honor_tui.serve.ssh_terminal import SshTerminal
from honor_tui.serve.state import PASSWORD_CHANGED, ServerState
from honor_tui.settings import LONGEST_NAME

_logger = logging.getLogger(__name__)


class SshLogin(asyncssh.SSHServer):
    def __init__(self, server: ServerState) -> None:
        self._server = server
        self._admitted_by: Access | None = None
        """The rules whose current password they gave."""
        self._limits = server.limits
        self.admitted = False
        self._offered: asyncssh.SSHKey | None = None
        self._proven: list[asyncssh.SSHKey] = []
        self._wrong = 0
        self._has_session = False
        self._deadline: asyncio.TimerHandle | None = None

    @property
    def _access(self) -> Access:
        return self._server.access

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self.connection = conn
        self._host = unmapped(conn.get_extra_info("peername")[0])
        self._source = source_of(self._host)
        _logger.info("Connection from %s", self._host)
        self._server.logins.add(self)
        self._connection_count = self._server.lockouts.connect(self._source)
        # asyncssh has no hook for "this key is proven, but a password is needed too".
        self._send_success = conn.send_userauth_success
        conn.send_userauth_success = self._method_succeeded  # type: ignore[method-assign]
        waiting = sum(not login.admitted for login in self._server.logins)
        # A little over the limit, a client is told why. Far over it, we skip the costly handshake.
        if (
            self._connection_count > 2 * self._limits.connections_per_address
            or waiting > self._limits.logins_at_once
        ):
            _logger.info("Dropped the connection from %s: too many at once", self._host)
            asyncio.get_running_loop().call_soon(conn.abort)

    def connection_lost(self, exc: Exception | None) -> None:
        if self in self._server.logins:
            when = "" if self.admitted else " before it logged in"
            _logger.info("The connection from %s closed%s", self._host, when)
            self._server.logins.remove(self)
            self._server.lockouts.disconnect(self._source)
        if self._deadline:
            self._deadline.cancel()

    def begin_auth(self, username: str) -> bool:
        """Even an open server asks, since a guest's key is how it knows them again."""
        self._offered, self._proven = None, []
        self._check_connection_limit()
        return True

    def public_key_auth_supported(self) -> bool:
        return not self._proven or self._access.authorized_keys is not None

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        # Any one key will do as a guest's identity, if the password or a listed key follows.
        self._offered = key
        identifies = self._access.password is not None and not self._proven
        accepted = identifies or self._access.knows_key(key, self._host)
        if not accepted:
            _logger.info("Refused a key from %s: it is not authorized", self._host)
        return accepted

    def kbdint_auth_supported(self) -> bool:
        return self._access.open

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        """An open server asks no question here, so a guest with no key gets straight in."""
        self._offered = None
        return self._access.open

    def password_auth_supported(self) -> bool:
        return self._access.open or self._access.password is not None

    def validate_password(self, username: str, password: str) -> bool:
        self._offered = None
        lockouts = self._server.lockouts
        if not self._access.open and (why := lockouts.locked(self._source)):
            raise self._refusal(why)
        if self._access.knows_password(password):
            self._admitted_by = self._access
            return True
        if self._access.knew_password(password):
            if why := self._why_not_back(username):
                raise self._refusal(why)
            return True
        _logger.info("A wrong password came from %s", self._host)
        lockouts.guessed_wrong(self._source)
        self._server.note(f"A wrong password came from {self._host}.")
        self._wrong += 1
        if self._wrong >= self._limits.wrong_per_connection:
            raise self._refusal("Wrong password. Ask whoever runs this server for it.")
        return False

    def session_requested(self) -> "asyncssh.SSHServerSessionFactory | bool":
        if not self.admitted or self._has_session:
            _logger.info("Refused a further session from %s", self._host)
            return False
        self._has_session = True
        return self._receive

    async def _method_succeeded(self) -> None:
        self._check_connection_limit()
        if key := self._offered:
            self._offered = None
            self._proven.append(key)
            if not self._access.knows_key(key, self._host):
                self.connection.send_userauth_failure(partial_success=True)
                return
        self.admitted = True
        self._close_unless_used()
        await self._send_success()

    def auth_completed(self) -> None:
        name = plain(self.connection.get_extra_info("username"), LONGEST_NAME) or "Guest"
        _logger.info("%s logged in from %s", name, self._host)

    async def _receive(
        self,
        keys: asyncssh.SSHReader[bytes],
        screen: asyncssh.SSHWriter[bytes],
        errors: asyncssh.SSHWriter[bytes],
    ) -> None:
        if self._deadline:
            self._deadline.cancel()
        user = self.connection.get_extra_info("username")
        terminal = SshTerminal(keys, screen, errors)
        session = GuestSession(
            self._server, terminal, user, self._identity(user), self._source, self._admitted_by
        )
        # The server owns the task, so that it ends the guest's process even if the link is gone.
        await asyncio.shield(self._server.receive(session))
        self._close_unless_used()

    def _identity(self, user: str) -> bytes | None:
        """The last key that the guest proved, unless only an earlier one has a folder here."""
        name = plain(user, LONGEST_NAME) or "Guest"
        guest_folders = self._server.data_folder.guest_folders
        keys = [key.public_data for key in reversed(self._proven)]
        known = (key for key in keys if guest_folders.with_key(name, key).exists())
        return next(known, keys[0] if keys else None)

    def _why_not_back(self, user: str) -> str | None:
        """For an old password. A guest with no key has still to give their return code."""
        name = plain(user, LONGEST_NAME) or "Guest"
        folders = self._server.data_folder.guest_folders
        if key := self._identity(user):
            return self._server.why_not(folders.with_key(name, key), password_is_old=True)
        return None if folders.has_code(name) else PASSWORD_CHANGED

    def _close_unless_used(self) -> None:
        """A connection with no session would still count against its address's limit."""
        loop = asyncio.get_running_loop()
        self._deadline = loop.call_later(self._limits.login_seconds, self.connection.close)

    def _check_connection_limit(self) -> None:
        most = self._limits.connections_per_address
        if self._connection_count > most:
            raise self._refusal(
                f"Your address has too many connections here ({most} at most). Close one."
            )

    def _refusal(self, why: str) -> asyncssh.DisconnectError:
        _logger.info("Refused the login from %s: %s", self._host, why)
        return asyncssh.DisconnectError(asyncssh.DISC_BY_APPLICATION, why)
