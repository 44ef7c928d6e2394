"""What a host or a guest is told when rooms can't be found. Each points to the invite."""

from honor_core.errors import Problem
from honor_net.lan.interfaces import NEARBY_VARIABLE
from honor_net.lan.short_code import TRIES_IN_ALL

ASK_FOR_INVITE = "Ask the host for the invite, and join with that."
_SEND_INVITE = "Send your friends the invite."

TURNED_OFF = Problem(
    f"Rooms nearby are not looked for, as {NEARBY_VARIABLE} is off.", ASK_FOR_INVITE, private=True
)
NO_NETWORK = Problem("This machine is on no local network.", ASK_FOR_INVITE)
BLOCKED = Problem("Multicast is blocked here, so rooms nearby can't be found.", ASK_FOR_INVITE)
NO_ANSWER = Problem(
    "A room nearby does not answer. Its host's firewall may be in the way.", ASK_FOR_INVITE
)
NONE_FOUND = Problem(
    "No room was found nearby.",
    f"Some networks, such as guest Wi-Fi, block the multicast that finds rooms. {ASK_FOR_INVITE}",
)
"""A network that drops multicast between machines looks the same as one with no room."""

HOST_HAS_NO_NETWORK = Problem("The room is on no local network, so it has no code.", _SEND_INVITE)
HOST_BLOCKED = Problem("Multicast is blocked here, so the code may not work.", _SEND_INVITE)
CODE_IS_OFF = Problem(
    f"The code is off after {TRIES_IN_ALL} wrong tries.", "Renew it, or send the invite."
)


def cannot_announce(error: Exception) -> Problem:
    return Problem(f"Can't announce the room by multicast ({reason(error)}).", _SEND_INVITE)


def cannot_browse(error: Exception) -> Problem:
    return Problem(f"Can't look for rooms by multicast ({reason(error)}).", ASK_FOR_INVITE)


def reason(error: Exception) -> str:
    if isinstance(error, ModuleNotFoundError):
        return f"the {error.name} package is not installed"
    return (getattr(error, "strerror", None) or type(error).__name__).lower()
