"""Real `honor` processes, each player with a HONOR_HOME of their own."""

import json
import os
import subprocess
import sys
from contextlib import contextmanager, suppress
from copy import copy
from pathlib import Path

import psutil

from harness.brokers import wait_for
from tests.support import released

HONOR = [sys.executable, "-m", "honor_tui"]
LOCAL = ["--listen", "127.0.0.1:0"]
GAME_SECONDS = 240
BEFORE_THE_GAME = ("invite: ", "web: ", "code: ", "In the lobby: ", "Waiting for ")


class Process:
    def __init__(self, arguments, home, log, environment, command=HONOR):
        self.home = home
        self._out, self._err = log.with_suffix(".out"), log.with_suffix(".err")
        self._brokers = []
        with self._out.open("wb") as out, self._err.open("wb") as err:
            self.process = psutil.Popen(
                [*command, *map(str, arguments)],
                stdin=subprocess.DEVNULL,
                stdout=out,
                stderr=err,
                env=os.environ | {"HONOR_HOME": str(home), "PYTHONUTF8": "1"} | environment,
            )

    @property
    def lines(self):
        """The whole lines printed so far."""
        return self._out.read_text("utf-8", "replace").split("\n")[:-1]

    @property
    def errors(self):
        return self._err.read_text("utf-8", "replace")

    @property
    def save(self):
        (path,) = (self.home / "saves").glob("*.honor")
        return path

    def wait_until(self, condition, what):
        def met():
            ended = self.process.poll() is not None
            done = condition()
            assert done or not ended, f"it exited before {what}: {self.errors} {self.lines[-5:]}"
            return done

        wait_for(met, what)

    def wait_for_line(self, text):
        self.wait_until(lambda: any(text in line for line in self.lines), repr(text))

    def wait_for_lines(self, count):
        self.wait_until(lambda: len(self.lines) >= count, f"{count} lines")

    def wait_for_steps(self, count):
        """Lines of the game itself. How many come before them varies from run to run."""
        self.wait_until(
            lambda: sum(not line.startswith(BEFORE_THE_GAME) for line in self.lines) >= count,
            f"{count} steps",
        )

    def invite(self):
        self.wait_for_lines(1)
        self._note_brokers()
        assert self.lines[0].startswith("invite: ")
        return self.lines[0].removeprefix("invite: ")

    def broker(self):
        """The embedded broker's process."""
        self._note_brokers()
        return self._brokers[-1]

    def status(self):
        status = self.process.wait(GAME_SECONDS)
        assert "Traceback" not in self.errors
        return status

    def result(self):
        assert self.status() == 0, self.errors
        return json.loads(self.lines[-1])

    def results(self):
        """The result of each game so far, without the path of its save."""
        found = [json.loads(line) for line in self.lines if line.startswith("{")]
        return [(result["winner"], result["turns"], result["state_hash"]) for result in found]

    def wait_for_results(self, count):
        self.wait_until(lambda: len(self.results()) >= count, f"{count} results")

    def refusal(self, status=1):
        assert self.status() == status, self.errors
        assert 1 <= len(self.errors.splitlines()) <= 2
        return self.errors

    @contextmanager
    def paused(self):
        """Holds the game still, however slowly the machine runs what comes next."""
        self.process.suspend()
        try:
            assert not self.lines[-1].startswith("{"), "the game is already over"
            yield
        finally:
            with suppress(psutil.NoSuchProcess):
                self.process.resume()

    def kill(self):
        """As kill -9 does."""
        self._note_brokers()
        with suppress(psutil.NoSuchProcess):
            self.process.kill()
        self.process.wait()

    def kill_with_brokers(self):
        self.kill()
        for broker in self._brokers:
            with suppress(psutil.NoSuchProcess):
                broker.kill()

    def _note_brokers(self):
        with suppress(psutil.NoSuchProcess):
            self._brokers += self.process.children()


class Machines:
    def __init__(self, folder: Path):
        self._folder = folder
        self._started = []
        self._command, self._environment = HONOR, {}

    @property
    def released(self):
        """The same machines, with the same homes, running release 1.0."""
        old = copy(self)
        old._command, old._environment = released.honor(), released.environment()
        return old

    def inside(self, namespace):
        """The same machines, with the same homes, in that network namespace."""
        moved = copy(self)
        moved._command = namespace.command(self._command)
        return moved

    def script(self, source):
        """The same machines, running this source with release 1.0 in place of `honor`."""
        old = self.released
        old._command = released.python(source)
        return old

    def run(self, who, *arguments, **environment):
        log = self._folder / f"{who}-{len(self._started)}"
        home, environment = self._folder / who, self._environment | environment
        self._started.append(Process(arguments, home, log, environment, self._command))
        return self._started[-1]

    def pilot(self, who, *arguments, pace=0, **environment):
        """A player on autopilot."""
        named = [] if arguments[0] == "resume" else ["--name", who]
        flags = [*named, "--autopilot", "medium", "--pace", pace]
        return self.run(who, *arguments, *flags, **environment)

    def stop(self):
        for process in self._started:
            process.kill_with_brokers()


def has_exited(process):
    try:
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def assert_one_result(*processes):
    results = [process.result() for process in processes]
    assert all(list(result) == ["winner", "turns", "state_hash", "save"] for result in results)
    assert len({(r["winner"], r["turns"], r["state_hash"]) for r in results}) == 1, results
    return results[0]
