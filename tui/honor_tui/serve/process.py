"""One guest's game: a process of its own on a pty, with an environment of its own."""

import asyncio
import os
import re
import signal
import sys
import termios
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path

import psutil

from honor_core._moved import keep_old_names
from honor_tui.serve.guest_config import GuestConfig

_LOCALE = ("LANG", "LANGUAGE", "LC_ALL", "LC_CTYPE", "LC_MESSAGES")
_FROM_THE_GUEST = ("TERM", "COLORTERM", "COLORFGBG", "NO_COLOR", *_LOCALE)
_FROM_THE_SERVER = ("LD_LIBRARY_PATH", "HONOR_LOG", "HONOR_NEARBY")
"""Python may need the first to start. The others hold for guests as they do for the server."""
_SAFE_VALUE = re.compile(r"[\w.@:;+-]{1,40}", re.ASCII)
_KILL_AFTER_SECONDS = 8.0


def environment(home: Path, asked_for: Mapping[str, str]) -> dict[str, str]:
    """The process's environment. Of what the guest's ssh sent, it keeps the terminal's settings."""
    return {
        **{
            name: asked_for[name]
            for name in _FROM_THE_GUEST
            if _SAFE_VALUE.fullmatch(asked_for.get(name, ""))
        },
        **{name: os.environ[name] for name in _FROM_THE_SERVER if name in os.environ},
        "PYTHONPATH": os.pathsep.join(filter(os.path.isabs, sys.path)),
        "HOME": str(home),
        "HONOR_HOME": str(home),
        # numpy would start a thread for each core, for calculations that take a millisecond.
        "OPENBLAS_NUM_THREADS": "1",
    }


class GuestProcess:
    def __init__(self, process: asyncio.subprocess.Process, pty: int) -> None:
        self._process = process
        self._pty = pty
        self.pid = process.pid

    @classmethod
    async def start(
        cls, config: GuestConfig, home: Path, asked_for: Mapping[str, str], size: tuple[int, int]
    ) -> "GuestProcess":
        master, slave = os.openpty()
        reader, writer = os.pipe()
        try:
            termios.tcsetwinsize(master, size[::-1])
            os.write(writer, config.encode())
            # Standard error stays the server's, so no traceback can reach the guest.
            process = await asyncio.create_subprocess_exec(
                *(sys.executable, "-P", "-m", "honor_tui.serve.guest_app", str(reader)),
                stdin=slave,
                stdout=slave,
                pass_fds=(reader,),
                cwd=home,
                env=environment(home, asked_for),
                start_new_session=True,
                umask=0o077,
            )
        except BaseException:
            os.close(master)
            raise
        finally:
            for handle in (slave, reader, writer):
                os.close(handle)
        os.set_blocking(master, False)
        return cls(process, master)

    async def read(self) -> bytes:
        """Empty once the process has ended and all that it wrote has been read."""
        loop = asyncio.get_running_loop()
        while True:
            await self._ready(loop.add_reader, loop.remove_reader)
            try:
                return os.read(self._pty, 16_384)
            except BlockingIOError:
                continue
            except OSError:
                return b""

    async def write(self, data: bytes) -> None:
        loop = asyncio.get_running_loop()
        while data:
            try:
                data = data[os.write(self._pty, data) :]
            except BlockingIOError:
                await self._ready(loop.add_writer, loop.remove_writer)
            except OSError:
                return

    def resize(self, size: tuple[int, int]) -> None:
        with suppress(termios.error):
            termios.tcsetwinsize(self._pty, size[::-1])

    def memory(self) -> int:
        try:
            return psutil.Process(self.pid).memory_info().rss
        except psutil.Error:
            return 0

    async def end(self) -> int:
        """Send SIGHUP, which keeps the guest's seat, then SIGKILL if needed. Returns the status."""
        self._signal(signal.SIGHUP)
        try:
            return await asyncio.wait_for(self._process.wait(), _KILL_AFTER_SECONDS)
        except TimeoutError:
            self._signal(signal.SIGKILL)
            return await self._process.wait()

    def close(self) -> None:
        os.close(self._pty)

    def _signal(self, number: int) -> None:
        if self._process.returncode is None:
            with suppress(ProcessLookupError):
                os.kill(self.pid, number)

    async def _ready(
        self,
        watch: Callable[[int, Callable[[], None]], None],
        unwatch: Callable[[int], object],
    ) -> None:
        ready = asyncio.Event()
        watch(self._pty, ready.set)
        try:
            await ready.wait()
        finally:
            unwatch(self._pty)


keep_old_names(__name__)
