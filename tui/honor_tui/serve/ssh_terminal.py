"""A guest's end of an SSH session: their keys, their screen and its size."""

from collections.abc import Callable
from contextlib import suppress

import asyncssh

_ENTER, _BACKSPACE, _CANCEL = b"\r\n", b"\x08\x7f", b"\x03\x04"
_LONGEST_ANSWER = 40


class SshTerminal:
    def __init__(
        self,
        keys: asyncssh.SSHReader[bytes],
        screen: asyncssh.SSHWriter[bytes],
        errors: asyncssh.SSHWriter[bytes],
    ) -> None:
        assert isinstance(screen.channel, asyncssh.SSHServerChannel)
        self._channel = screen.channel
        self._keys, self._screen, self._errors = keys, screen, errors
        self.has_terminal = self._channel.get_terminal_type() is not None
        command = (self._channel.get_command() or "").partition("#")[0]
        self.wants_more = bool(command or self._channel.get_subsystem())
        """The client asked for a command or a subsystem, and not for the game."""
        self.on_resize: Callable[[], None] = lambda: None

    @property
    def size(self) -> tuple[int, int]:
        return self._channel.get_terminal_size()[:2]

    @property
    def environment(self) -> dict[str, str]:
        sent = {
            name.decode("latin-1"): value.decode("latin-1")
            for name, value in self._channel.get_environment_bytes().items()
        }
        return sent | {"TERM": self._channel.get_terminal_type() or ""}

    async def read(self, most: int = 1024) -> bytes:
        """Empty once the guest has gone."""
        while True:
            try:
                return await self._keys.read(most)
            except asyncssh.TerminalSizeChanged:
                self.on_resize()
            except (asyncssh.SignalReceived, asyncssh.BreakReceived):
                continue
            except (asyncssh.Error, OSError):
                return b""

    async def write(self, data: bytes) -> None:
        """Waits while the link is behind. Once the guest has gone, the data is dropped."""
        with suppress(asyncssh.Error, OSError):
            self._screen.write(data)
            await self._screen.drain()

    def say(self, text: str) -> None:
        with suppress(asyncssh.Error, OSError):
            if self.has_terminal:
                self._screen.write(text.replace("\n", "\r\n").encode())
            else:
                self._errors.write(text.encode())

    async def ask(self, question: str) -> str | None:
        """A short line of ASCII, or None if the guest cancels or disconnects."""
        self.say(question)
        answer = ""
        while (key := await self.read(1)) and key not in _CANCEL:
            if key in _ENTER:
                self.say("\n")
                return answer
            if key in _BACKSPACE and answer:
                answer = answer[:-1]
                await self.write(b"\b \b")
            elif b" " <= key <= b"~" and len(answer) < _LONGEST_ANSWER:
                answer += key.decode()
                await self.write(key)
        self.say("\n")
        return None

    def close(self, status: int) -> None:
        self._channel.exit(status)
