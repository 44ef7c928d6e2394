"""A guest's stay: finds out who they are, runs their game, and sees that it ends."""

import asyncio
import re
import time
from pathlib import Path

from honor_core.text import plain
from honor_tui.serve import guest_folders
from honor_tui.serve.access import new_secret
from honor_tui.serve.process import GuestProcess
from honor_tui.serve.roster import withdraw
from honor_tui.serve.ssh_terminal import SshTerminal
from honor_tui.serve.state import ServerState, TurnedAwayError
from honor_tui.settings import LONGEST_NAME
from honor_tui.terminal.query import CURSOR_REPLY

_FOCUS_REPORT = re.compile(rb"\x1b\[[IO]")
_TIDY_TERMINAL = (
    "\x1b[0m\x1b[<u\x1b[?1000l\x1b[?1003l\x1b[?1006l\x1b[?1015l\x1b[?1004l\x1b[?2004l"
    "\x1b[?7h\x1b[?1049l\x1b[?25h"
)
_FAULT = "The game stopped, through a fault on the server. Connect again to go on with it."


class GuestSession:
    def __init__(
        self, server: ServerState, line: SshTerminal, user: str, key: bytes | None, source: str
    ):
        self.name = plain(user, LONGEST_NAME) or "Guest"
        self._server = server
        self._limits = server.limits
        self._line = line
        self._key = key
        self._source = source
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
            await self._move_in(home)
            try:
                status = await self._play(home)
            finally:
                del self._server.present[home]
                guest_folders.leave(home, keyless=self._key is None)
                self._server.note(f"{self.name} left.")
            if self._code and home.exists():
                self._line.say(f"Your return code is {self._code}. It gets your games back.\n")
        except TurnedAwayError as refusal:
            self._line.say(f"{refusal}\n")
        except OSError as error:
            self._server.note(f"Can't seat {self.name}: {error}")
            self._line.say("The server can't start a game just now. Try again later.\n")
        finally:
            self._line.close(status)
            self.ended.set()

    def _check_request(self) -> None:
        how = self._server.invitation.replace("ssh", "ssh -t", 1)
        if self._line.wants_more:
            raise TurnedAwayError(f"This server has a game, and runs no commands. Use: {how}")
        if not self._line.has_terminal:
            raise TurnedAwayError(f"The game needs a terminal. Use: {how}")

    async def _find_home(self) -> Path:
        folders = self._server.data_folder.guest_folders
        if self._key is not None:
            return folders.with_key(self.name, self._key)
        if folders.has_code(self.name):
            try:
                async with asyncio.timeout(self._limits.login_seconds * 2):
                    self._code = await self._ask_for_code()
            except TimeoutError:
                raise TurnedAwayError("\nNo answer came. Connect again when ready.") from None
        self._code = self._code or new_secret(2)
        return folders.with_code(self.name, self._code)

    async def _ask_for_code(self) -> str:
        """Empty for a new guest who only shares the name."""
        lockouts = self._server.lockouts
        self._line.say(
            f"A guest called {self.name} has been here. If that was you, type your return code,\n"
            "which was at the top right of your screen. If not, just press Enter.\n"
        )
        for _ in range(self._limits.wrong_per_connection):
            answer = await self._line.ask("Return code: ")
            if answer is None:
                raise TurnedAwayError("Goodbye.")
            code = guest_folders.tidy_code(answer)
            if not code:
                return ""
            if why := lockouts.locked(self._source):
                raise TurnedAwayError(why)
            if self._server.data_folder.guest_folders.with_code(self.name, code).exists():
                return code
            lockouts.guessed_wrong(self._source)
            self._line.say("That is not it.\n")
        raise TurnedAwayError("Connect again to try once more, or to start afresh.")

    async def _move_in(self, home: Path) -> None:
        server = self._server
        # A link that has dropped may look alive for a while yet, and would hold the guest's seat.
        while earlier := server.present.get(home):
            earlier.end("You have connected from somewhere else, so this window has closed.")
            await earlier.ended.wait()
        if server.closing:
            raise TurnedAwayError("The server is shutting down.")
        if len(server.present) >= self._limits.guests:
            raise TurnedAwayError(
                f"The server is full, with {self._limits.guests} guests. Try again later."
            )
        server.present[home] = self
        server.note(f"{self.name} came in from {self._source}.")

    async def _play(self, home: Path) -> int:
        guest_folders.enter(home)
        await self._server.make_room(home)
        size = self._limits.window
        config = self._server.config(self.name, self._code)
        game = await GuestProcess.start(
            config, home, self._line.environment, size(*self._line.size)
        )
        self._line.on_resize = lambda: game.resize(size(*self._line.size))
        showing = asyncio.create_task(self._show(game))
        tasks = [asyncio.create_task(job) for job in (self._listen(game), self._mind(game, home))]
        for task in (showing, *tasks):
            task.add_done_callback(lambda _: self.end())
        try:
            await self._ending.wait()
            if showing.done():
                # They quit, or the game failed. Either way the lobby is where to start next time.
                (home / guest_folders.BOOKMARK).unlink(missing_ok=True)
        finally:
            # The relays go on meanwhile, for the game to restore the guest's terminal.
            status = await game.end()
            await asyncio.wait([showing], timeout=2)
            for task in (showing, *tasks):
                task.cancel()
            await asyncio.wait([showing, *tasks])
            game.close()
            withdraw(self._server.data_folder.cards, game.pid)
        if status:
            self._line.say(_TIDY_TERMINAL)
        if farewell := self._farewell or (_FAULT if status else ""):
            self._line.say(f"{farewell}\n")
        return 1 if status else 0

    async def _show(self, game: GuestProcess) -> None:
        while data := await game.read():
            await self._line.write(data)

    async def _listen(self, game: GuestProcess) -> None:
        while data := await self._line.read():
            # A terminal's own replies are no sign that anyone is sitting at it.
            if _FOCUS_REPORT.sub(b"", CURSOR_REPLY.sub(b"", data)):
                self._last_key = time.monotonic()
            await game.write(data)
            await asyncio.sleep(len(data) / self._limits.input_per_second)

    async def _mind(self, game: GuestProcess, home: Path) -> None:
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
