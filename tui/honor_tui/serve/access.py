"""Who may log in: by password, by authorized key, or anyone."""

import hmac
import secrets
from dataclasses import field
from pathlib import Path

import asyncssh
from asyncssh.saslprep import SASLPrepError, saslprep

from honor_core.errors import HonorError, UsageError
from honor_core.frozen import frozen
from honor_tui.serve.ssh_line import ALPHABET

PASSWORD_VARIABLE = "HONOR_SERVE_PASSWORD"


def new_secret(groups: int) -> str:
    return "-".join("".join(secrets.choice(ALPHABET) for _ in range(4)) for _ in range(groups))


@frozen
class Access:
    password: str | None = field(default=None, repr=False)
    generated: bool = False
    authorized_keys: Path | None = None
    open: bool = False
    former: tuple[str, ...] = field(default=(), repr=False)
    """Passwords that have been changed. They bring a guest back, and let no newcomer in."""

    def knows_password(self, attempt: str) -> bool:
        if self.password is None:
            return self.open
        return hmac.compare_digest(attempt.encode(), self.password.encode())

    def knew_password(self, attempt: str) -> bool:
        return any(hmac.compare_digest(attempt.encode(), old.encode()) for old in self.former)

    def knows_key(self, key: asyncssh.SSHKey, host: str) -> bool:
        """The file is read each time, so a key can be added or removed while the server runs."""
        if self.authorized_keys is None:
            return self.open
        try:
            return _read_keys(self.authorized_keys).validate(key, host, host) is not None
        except HonorError:
            return False


def choose_access(open_to_all: bool, authorized_keys: Path | None, password: str | None) -> Access:
    if open_to_all:
        if authorized_keys or password:
            other = "--authorized-keys" if authorized_keys else PASSWORD_VARIABLE
            raise UsageError(
                f"--open lets anyone in, and {other} does not.", advice="Use only one of them."
            )
        return Access(open=True)
    if authorized_keys:
        _read_keys(authorized_keys)
    elif not password:
        return Access(new_secret(3), generated=True)
    try:
        # asyncssh does the same to what a guest types.
        return Access(saslprep(password) if password else None, authorized_keys=authorized_keys)
    except SASLPrepError:
        raise UsageError(
            f"{PASSWORD_VARIABLE} has a character that SSH does not allow in a password.",
            advice="Use letters, digits and punctuation.",
        ) from None


def _read_keys(path: Path) -> asyncssh.SSHAuthorizedKeys:
    try:
        return asyncssh.read_authorized_keys(str(path))
    except OSError as error:
        raise HonorError(
            f"Can't read the keys in {path} ({error.strerror}).", advice="Check the file's name."
        ) from None
    except ValueError:
        raise HonorError(
            f"{path} is not a list of public keys.", advice="Give it one a line, as in a .pub file."
        ) from None
