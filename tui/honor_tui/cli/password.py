"""Asks for a broker's password at the terminal, once the broker has shown that it wants one."""

import sys
from collections.abc import Callable
from getpass import getpass
from typing import TypeVar

from honor_net.errors import PasswordError

T = TypeVar("T")
TRIES = 3


def asking_for_password(attempt: Callable[[str | None], T]) -> T:
    """Call `attempt` with None. While it raises `PasswordError`, prompt and call it again."""
    typed = None
    for _ in range(TRIES):
        try:
            return attempt(typed)
        except PasswordError as error:
            address = error.address
            # Do not prompt if the wrong password came from the URL or the environment.
            may_prompt = address and address.user and address.password == typed
            if not (address and may_prompt and sys.stdin and sys.stdin.isatty()):
                raise
            try:
                typed = getpass(f"Password for {address.user} at {address.place}: ") or None
            except EOFError:
                raise error from None
    return attempt(typed)
