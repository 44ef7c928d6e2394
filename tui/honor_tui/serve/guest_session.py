"""One guest's SSH session: identifies them, runs their process, and ends it."""

import asyncio
import logging
import re
import time
from pathlib import Path

from honor_core.text import plain
from honor_tui.serve import guest_folders
from honor_tui.serve.access import Access, new_secret
from honor_tui.serve.process import GuestProcess
from honor_tui.serve.roster import withdraw
from honor_tui.serve.ssh_terminal import SshTerminal
from honor_tui.serve.state import ServerState, TurnedAwayError
from honor_tui.settings import LONGEST_NAME
from honor_tui.terminal.query import CURSOR_REPLY

_logger = logging.getLogger(__name__)

_FOCUS_REPORT = re.compile(rb"\x1b\[[IO]")
_RESET_TERMINAL = (
    "\x1b[0m\x1b[<u\x1b[?1000l\x1b[?1003l\x1b[?1006l\x1b[?1015l\x1b[?1004l\x1b[?2004l"
    "\x1b[?7h\x1b[?1049l\x1b[?25h"
)
_FAULT = "The game stopped, through a fault on the server. Connect again to go on with it."


class GuestSession:
    def __init__(
        self,
        server: ServerState,
        line: SshTerminal,
        user: str,
        key: bytes | None,
        source: str,
        admitted_by: Access | None = None,
    ):
        self.name = plain(user, LONGEST_NAME) or "Guest"
        self._server = server
        self._limits = server.limits
        self._terminal = line
        self._key = key
        self._source = source
        self._admitted_by = admitted_by
        self._code = ""
        self._last_key = time.monotonic()
        self._ending = asyncio.Event()
        self._farewell = ""
        self.ended = asyncio.Event()

    def end(self, farewell: str = "") -> None:
        self._farewell = self._farewell or farewell
        self._ending.set()

    async def run(self) -> None:
        status = 1
        try:
            self._check_request()
            home = await self._find_home()
            await self._register(home)
            try:
                status = await self._play(home)
            finally:
                del self._server.present[home]
                guest_folders.leave(home, keyless=self._key is None)
                self._server.note(f"{self.name} left.")
            if self._code and home.exists() and not self._server.why_not(home):
                self._terminal.say(f"Your return code is {self._code}. It gets your games back.\n")
        except TurnedAwayError as refusal:
            _logger.info("Refused %s from %s: %s", self.name, self._source, refusal.cause)
            self._terminal.say(f"{refusal.problem.line}\n")
        except OSError as error:
            _logger.info("Could not start a game for %s: %s", self.name, error.strerror)
            self._server.note(f"Can't seat {self.name}: {error}")
            self._terminal.say("The server can't start a game just now. Try again later.\n")
        finally:
            self._terminal.close(status)
            self.ended.set()

    def _check_request(self) -> None:
        how = self._server.invitation.replace("ssh", "ssh -t", 1)
        if self._terminal.wants_more:
            raise TurnedAwayError(
                "This server has a game, and runs no commands.", advice=f"Use: {how}"
            )
        if not self._terminal.has_terminal:
            raise TurnedAwayError("The game needs a terminal.", advice=f"Use: {how}")

    async def _find_home(self) -> Path:
        folders = self._server.data_folder.guest_folders
        if self._key is not None:
            return folders.with_key(self.name, self._key)
        if folders.has_code(self.name):
            try:
                async with asyncio.timeout(self._limits.login_seconds * 2):
                    self._code = await self._ask_for_code()
            except TimeoutError:
                self._terminal.say("\n")
                raise TurnedAwayError(
                    "No answer came.", advice="Connect again when ready."
                ) from None
        self._code = self._code or new_secret(2)
        return folders.with_code(self.name, self._code)

    async def _ask_for_code(self) -> str:
        """The guest's return code, or "" for a new guest who only has the same name."""
        lockouts = self._server.lockouts
        self._terminal.say(
            f"A guest called {self.name} has been here. If that was you, type your return code,\n"
            "which was at the top right of your screen. If not, just press Enter.\n"
        )
        for _ in range(self._limits.wrong_per_connection):
            answer = await self._terminal.ask("Return code: ")
            if answer is None:
                raise TurnedAwayError("No return code was given.", advice="Goodbye.")
            code = guest_folders.tidy_code(answer)
            if not code:
                return ""
            if why := lockouts.locked(self._source):
                raise TurnedAwayError(why)
            if self._server.data_folder.guest_folders.with_code(self.name, code).exists():
                return code
            _logger.info("A wrong return code for %s came from %s", self.name, self._source)
            lockouts.guessed_wrong(self._source)
            self._terminal.say("That is not it.\n")
        raise TurnedAwayError(
            "Too many wrong return codes.",
            advice="Connect again to try once more, or to start afresh.",
        )

    async def _register(self, home: Path) -> None:
        server = self._server
        if why := server.why_not(home, password_is_old=self._admitted_by is not server.access):
            raise TurnedAwayError(why)
        # A dropped connection may still look alive, and its process would hold the guest's seat.
        while earlier := server.present.get(home):
            earlier.end("You have connected from somewhere else, so this window has closed.")
            await earlier.ended.wait()
        if server.closing:
            raise TurnedAwayError("The server is shutting down.")
        if len(server.present) >= self._limits.guests:
            raise TurnedAwayError(
                f"The server is full, with {self._limits.guests} guests.", advice="Try again later."
            )
        server.present[home] = self
        server.note(f"{self.name} came in from {self._source}.")

    async def _play(self, home: Path) -> int:
        guest_folders.enter(home)
        await self._server.make_room(home)
        size = self._limits.window
        config = self._server.config(self.name, self._code)
        game = await GuestProcess.start(
            config, home, self._terminal.environment, size(*self._terminal.size)
        )
        _logger.info("Started process %d for %s from %s", game.pid, self.name, self._source)
        self._terminal.on_resize = lambda: game.resize(size(*self._terminal.size))
        output = asyncio.create_task(self._relay_output(game))
        tasks = [
            asyncio.create_task(job)
            for job in (self._relay_input(game), self._enforce_limits(game, home))
        ]
        for task in (output, *tasks):
            task.add_done_callback(lambda _: self.end())
        try:
            await self._ending.wait()
            if output.done():
                # They quit, or the game failed. Either way the lobby is where to start next time.
                (home / guest_folders.BOOKMARK).unlink(missing_ok=True)
        finally:
            # The relays keep running meanwhile, so that the game can restore the guest's terminal.
            status = await game.end()
            await asyncio.wait([output], timeout=2)
            for task in (output, *tasks):
                task.cancel()
            await asyncio.wait([output, *tasks])
            game.close()
            withdraw(self._server.data_folder.roster, game.pid)
        _logger.info("Process %d ended with status %d. %s", game.pid, status, self._farewell)
        if status:
            self._terminal.say(_RESET_TERMINAL)
        if farewell := self._farewell or (_FAULT if status else ""):
            self._terminal.say(f"{farewell}\n")
        return 1 if status else 0

    async def _relay_output(self, game: GuestProcess) -> None:
        while data := await game.read():
            await self._terminal.write(data)

    async def _relay_input(self, game: GuestProcess) -> None:
        while data := await self._terminal.read():
            # A terminal's automatic replies do not count as key presses.
            if _FOCUS_REPORT.sub(b"", CURSOR_REPLY.sub(b"", data)):
                self._last_key = time.monotonic()
            await game.write(data)
            await asyncio.sleep(len(data) / self._limits.input_per_second)

    async def _enforce_limits(self, game: GuestProcess, home: Path) -> None:
        limits = self._limits
        while True:
            await asyncio.sleep(limits.check_seconds)
            if time.monotonic() - self._last_key > limits.idle_seconds:
                self.end(
                    f"No key was pressed for {limits.idle_seconds / 60:g} minutes. "
                    "Connect again to go on."
                )
            elif game.memory() > limits.memory_per_guest:
                self.end("Your game took too much of the server's memory. Connect again to go on.")
            await asyncio.to_thread(guest_folders.trim, home, limits.disk_per_guest)
