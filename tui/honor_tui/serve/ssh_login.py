"""One connection's way in: its limits, its login, and the one session that it may have.

Forwarding of every kind is refused, since nothing here overrides asyncssh's refusals.
"""

import asyncio

import asyncssh

from honor_core.text import plain
from honor_tui.serve.guest_session import GuestSession
from honor_tui.serve.lockouts import source_of, unmapped
from honor_tui.serve.ssh_terminal import SshTerminal
from honor_tui.serve.state import ServerState
from honor_tui.settings import LONGEST_NAME


class SshLogin(asyncssh.SSHServer):
    def __init__(self, server: ServerState) -> None:
        self._server = server
        self._access = server.access
        self._limits = server.limits
        self.admitted = False
        self._offered: asyncssh.SSHKey | None = None
        self._proven: list[asyncssh.SSHKey] = []
        self._wrong = 0
        self._has_session = False
        self._deadline: asyncio.TimerHandle | None = None

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self.connection = conn
        self._host = unmapped(conn.get_extra_info("peername")[0])
        self._source = source_of(self._host)
        self._server.logins.add(self)
        self._rank = self._server.lockouts.connect(self._source)
        # asyncssh has no hook for "this key is proven, but a password is needed too".
        self._let_in = conn.send_userauth_success
        conn.send_userauth_success = self._method_succeeded  # type: ignore[method-assign]
        waiting = sum(not login.admitted for login in self._server.logins)
        # A little over the limit, a client is told why. Far over it, even a handshake is too dear.
        if (
            self._rank > 2 * self._limits.connections_per_address
            or waiting > self._limits.logins_at_once
        ):
            asyncio.get_running_loop().call_soon(conn.abort)

    def connection_lost(self, exc: Exception | None) -> None:
        if self in self._server.logins:
            self._server.logins.remove(self)
            self._server.lockouts.disconnect(self._source)
        if self._deadline:
            self._deadline.cancel()

    def begin_auth(self, username: str) -> bool:
        """Even an open server asks, since a guest's key is how it knows them again."""
        self._offered, self._proven = None, []
        self._check_room()
        return True

    def public_key_auth_supported(self) -> bool:
        return not self._proven or self._access.authorized_keys is not None

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        # Any one key will do as a guest's identity, if the password or a listed key follows.
        self._offered = key
        identifies = self._access.password is not None and not self._proven
        return identifies or self._access.knows_key(key, self._host)

    def kbdint_auth_supported(self) -> bool:
        return self._access.open

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        """With no question asked, a guest with no key walks into an open server."""
        self._offered = None
        return self._access.open

    def password_auth_supported(self) -> bool:
        return self._access.open or self._access.password is not None

    def validate_password(self, username: str, password: str) -> bool:
        self._offered = None
        lockouts = self._server.lockouts
        if not self._access.open and (why := lockouts.locked(self._source)):
            raise _refusal(why)
        if self._access.knows_password(password):
            return True
        lockouts.guessed_wrong(self._source)
        self._server.note(f"A wrong password came from {self._host}.")
        self._wrong += 1
        if self._wrong >= self._limits.wrong_per_connection:
            raise _refusal("Wrong password. Ask whoever runs this server for it.")
        return False

    def session_requested(self) -> "asyncssh.SSHServerSessionFactory | bool":
        if not self.admitted or self._has_session:
            return False
        self._has_session = True
        return self._receive

    async def _method_succeeded(self) -> None:
        self._check_room()
        if key := self._offered:
            self._offered = None
            self._proven.append(key)
            if not self._access.knows_key(key, self._host):
                self.connection.send_userauth_failure(partial_success=True)
                return
        self.admitted = True
        self._close_soon()
        await self._let_in()

    async def _receive(
        self,
        keys: asyncssh.SSHReader[bytes],
        screen: asyncssh.SSHWriter[bytes],
        errors: asyncssh.SSHWriter[bytes],
    ) -> None:
        if self._deadline:
            self._deadline.cancel()
        user = self.connection.get_extra_info("username")
        line = SshTerminal(keys, screen, errors)
        session = GuestSession(self._server, line, user, self._identity(user), self._source)
        # The server owns the task, so that it ends the guest's process even if the link is gone.
        await asyncio.shield(self._server.receive(session))
        self._close_soon()

    def _identity(self, user: str) -> bytes | None:
        """The key that let the guest in, unless only the one before it has a folder here."""
        name, guest_folders = (
            plain(user, LONGEST_NAME) or "Guest",
            self._server.data_folder.guest_folders,
        )
        keys = [key.public_data for key in reversed(self._proven)]
        known = (key for key in keys if guest_folders.with_key(name, key).exists())
        return next(known, keys[0] if keys else None)

    def _close_soon(self) -> None:
        """A connection with no session would hold one of its address's places for nothing."""
        loop = asyncio.get_running_loop()
        self._deadline = loop.call_later(self._limits.login_seconds, self.connection.close)

    def _check_room(self) -> None:
        most = self._limits.connections_per_address
        if self._rank > most:
            raise _refusal(
                f"Your address has too many connections here ({most} at most). Close one."
            )


def _refusal(why: str) -> asyncssh.DisconnectError:
    return asyncssh.DisconnectError(asyncssh.DISC_BY_APPLICATION, why)
