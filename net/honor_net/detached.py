"""Starts a helper process that outlives its host: the embedded broker, or a room's gateway.

The helper's standard input is a pipe that only the host holds. It may begin with a request, which
keeps secrets off the command line. Its end, even after kill -9, tells the helper that the host has
gone. The helper answers with one line of JSON: what it has opened, or an error.
"""

import asyncio
import json
import os
import subprocess
import sys
import threading
from collections.abc import Sequence
from contextlib import suppress
from io import FileIO
from typing import Any, NamedTuple

from honor_core.errors import HonorError
from honor_net.address import PASSWORD_VARIABLE

START_SECONDS = 30.0


class Detached(NamedTuple):
    process: "subprocess.Popen[bytes]"
    stdin_pipe: FileIO
    """Closing it, or dropping it, lets the helper go."""
    report: dict[str, Any]


async def start_detached(
    module: str, arguments: Sequence[str], failure: HonorError, request: bytes = b""
) -> Detached:
    """Run the module, and wait for its report.

    An error that it reports is raised as the type of `failure`, which itself is raised if it
    reports nothing. No process is left in either case.
    """
    process, stdin_pipe = _spawn(module, arguments, failure)
    assert process.stdout
    try:
        if request:
            with suppress(BrokenPipeError):
                stdin_pipe.write(request + b"\n")
        line = b""
        with suppress(TimeoutError):
            # In a thread, since the selector loop on Windows can't watch a pipe.
            async with asyncio.timeout(START_SECONDS):
                line = await asyncio.to_thread(process.stdout.readline)
        if not line.startswith(b"{"):
            raise failure
        report = json.loads(line)
        if "error" in report:
            raise type(failure)(report["error"], advice=report["advice"] or failure.advice)
    except BaseException:
        stdin_pipe.close()
        process.kill()
        process.wait()
        raise
    finally:
        process.stdout.close()
    # Waiting for it keeps a helper that has exited from lingering as a zombie.
    threading.Thread(target=process.wait, daemon=True).start()
    return Detached(process, stdin_pipe, report)


def _spawn(
    module: str, arguments: Sequence[str], failure: HonorError
) -> "tuple[subprocess.Popen[bytes], FileIO]":
    theirs, ours = os.pipe()
    stdin_pipe = FileIO(ours, "w")
    flags = 0
    if sys.platform == "win32":
        flags = subprocess.CREATE_NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP
    try:
        process = subprocess.Popen(
            [sys.executable, "-P", "-m", module, *arguments],
            stdin=theirs,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env={name: value for name, value in os.environ.items() if name != PASSWORD_VARIABLE},
            start_new_session=True,
            creationflags=flags,
        )
    except OSError as error:
        stdin_pipe.close()
        cause = f"{failure.cause.removesuffix('.')} ({error.strerror})."
        raise type(failure)(cause, advice=failure.advice) from None
    finally:
        os.close(theirs)
    return process, stdin_pipe


# In the helper


def read_request() -> bytes:
    return FileIO(0, closefd=False).readline()


def report(**facts: object) -> None:
    print(json.dumps(facts), flush=True)


def report_error(error: HonorError) -> None:
    report(error=error.cause, advice=error.advice)


def watch_host() -> threading.Event:
    """The event is set once the host has let go, or has ended."""
    gone = threading.Event()

    def watch() -> None:
        try:
            while os.read(0, 1):
                pass
        finally:
            gone.set()

    threading.Thread(target=watch, daemon=True).start()
    return gone
