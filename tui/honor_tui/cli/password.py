"""Asks for a broker's password at the terminal, once the broker has shown that it wants one."""

import sys
from collections.abc import Callable
from getpass import getpass
from typing import TypeVar

from honor_net.errors import PasswordError

T = TypeVar("T")
TRIES = 3


def asking_for_password(attempt: Callable[[str | None], T]) -> T:
    """Call `attempt` with None, and again with what is typed for as long as that may help."""
    typed = None
    for _ in range(TRIES):
        try:
            return attempt(typed)
        except PasswordError as error:
            address = error.address
            # A wrong password in the URL or the environment is for its owner to put right.
            can_help = address and address.user and address.password == typed
            if not (address and can_help and sys.stdin and sys.stdin.isatty()):
                raise
            try:
                typed = getpass(f"Password for {address.user} at {address.place}: ") or None
            except EOFError:
                raise error from None
    return attempt(typed)
