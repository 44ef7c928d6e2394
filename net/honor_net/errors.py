"""Errors of the table. "You misused me" and "the peer misbehaved" are kept apart."""

from typing import TYPE_CHECKING

from honor_core.errors import HonorError, UsageError

if TYPE_CHECKING:
    from honor_net.address import Address


class InviteError(UsageError):
    """An invite or a broker's address can't be read."""


class BrokerError(HonorError):
    """A broker can't be reached or started, or it turned us away."""


class RefusalError(BrokerError):
    """A broker is there, but waiting will not make it carry a table: someone has to act."""


class PasswordError(RefusalError):
    """The broker wants a user name and password, or other ones."""

    def __init__(self, message: str, address: "Address | None" = None) -> None:
        super().__init__(message)
        self.address = address


class JoinError(HonorError):
    """The broker answered, but the table is gone, full, or of another version."""


class SeatInUseError(HonorError):
    """Another process holds this seat."""


class SaveError(HonorError):
    """A save or key file can't be read or written."""


class NotNowError(HonorError):
    """The table can't take this action now. Nothing was changed."""


class MalformedError(HonorError):
    """Bytes from outside are not what the protocol allows."""


class IllegalEntryError(HonorError):
    """A well-formed entry breaks the rules of the table or the game."""
