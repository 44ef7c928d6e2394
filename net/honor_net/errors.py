"""A table's errors. A caller's mistake and bad input from another peer have different types."""

from typing import Any

from honor_core.errors import HonorError, UsageError

__all__ = [
    "BrokerError",
    "CodeOffError",
    "DamagedFileError",
    "IllegalEntryError",
    "InviteError",
    "JoinError",
    "MalformedError",
    "NearbyError",
    "NeedsUpgradeError",
    "NotNowError",
    "PasswordError",
    "RefusalError",
    "SaveError",
    "SeatInUseError",
    "TooManyTriesError",
    "WrongCodeError",
]


class InviteError(UsageError):
    """An invite or a broker's address can't be read."""

    private = True


class BrokerError(HonorError):
    """A broker can't be reached or started, or it turned us away."""

    private = True


class RefusalError(BrokerError):
    """A broker is there, but refuses us for a reason that retrying will not fix."""


class PasswordError(RefusalError):
    """The broker wants a user name and password, or other ones."""

    def __init__(self, message: str, address: Any = None, **parts: Any) -> None:
        super().__init__(message, **parts)
        self.address = address
        """The broker's `Address`, if known. That module is not imported, since it uses sockets."""


TO_LOOK_ON = "To look on, use honor watch."
TO_OPEN_A_SEAT = "Ask the host to open a seat, or use honor watch."
TO_SEE_THE_END = "To see how it ended, use honor watch."


class JoinError(HonorError):
    """The broker answered, but the table is gone, full, or of another version."""

    @property
    def can_watch(self) -> bool:
        """There is no seat, but the same invite would let a spectator in."""
        return self.advice in (TO_LOOK_ON, TO_OPEN_A_SEAT, TO_SEE_THE_END)


class NearbyError(JoinError):
    """Rooms nearby can't be looked for, or one of them did not give its invite."""


class WrongCodeError(NearbyError):
    """That is not the room's short code."""


class TooManyTriesError(NearbyError):
    """This machine has to wait before it tries another short code."""


class CodeOffError(NearbyError):
    """The room takes no short code until its host renews it."""


class SeatInUseError(HonorError):
    """Another process holds this seat."""


class SaveError(HonorError):
    """A save or key file can't be read or written."""

    private = True


class DamagedFileError(SaveError):
    """A save or key file is not as it was written."""


class NotNowError(HonorError):
    """The table can't take this action now. Nothing was changed."""


class MalformedError(HonorError):
    """Bytes from outside are not what the protocol allows."""


class IllegalEntryError(HonorError):
    """A well-formed entry breaks the rules of the table or the game."""


class NeedsUpgradeError(IllegalEntryError):
    """An entry needs a game, a house rule or a feature that only a later release has."""
