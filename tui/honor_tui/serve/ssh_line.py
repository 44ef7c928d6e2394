"""The `ssh` line with its passwords, for a friend to read or to paste into a shell."""

import shlex

ALPHABET = "23456789abcdefghjkmnpqrstuvwxyz"
"""For passwords and codes. It has no 0, 1, i, l or o, since they are read aloud and copied."""


def with_password(command: str, password: str | None, room_password: str | None = None) -> str:
    """The passwords follow as a comment, since `ssh` takes none on its command line.

    zsh and cmd know no such comment, and send it as a command. The server ignores that command,
    and -t gets them a terminal all the same.
    """
    given = {"password": password, "room": room_password}
    notes = " ".join(f"{name}: {shlex.quote(secret)}" for name, secret in given.items() if secret)
    return f"{command.replace('ssh', 'ssh -t', 1)} # {notes}" if notes else command
