"""The command line: finds the command, runs it, and turns any failure into a line or two.

A command is the function `command` in the module of its name in `commands/`. Its docstring is
its help, and ends with an example. It returns None or an exit status, and raises `HonorError` to
fail. Only the command that was asked for is imported.
"""

import io
import os
import sys
from collections.abc import Sequence

from honor_core.errors import HonorError, UsageError
from honor_tui.cli.commands import COMMANDS
from honor_tui.terminal.startup_gc import collect_less_often

__all__ = ["COMMANDS", "INTERRUPTED", "main"]

INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> int:
    """Run `honor`, and return its exit status."""
    _prepare_process()
    try:
        if os.environ.get("HONOR_LOG"):
            from honor_net.debug_log import start_logging

            start_logging()
        status = _run(list(sys.argv[1:] if arguments is None else arguments))
        sys.stdout.flush()
    except HonorError as error:
        return _fail(str(error), 2 if isinstance(error, UsageError) else 1)
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        # The reader has all that it wanted, as in `honor words | head`.
        _discard_output()
        return 0
    except Exception as error:
        if os.environ.get("HONOR_DEBUG"):
            raise
        return _fail(_unexpected(error), 1)
    return status


def _run(arguments: list[str]) -> int:
    if not arguments:
        # The commonest call has nothing to parse, so it does not wait for the parser's import.
        from honor_tui.cli.run_app import show

        return show()
    from honor_tui.cli.dispatch import dispatch

    return dispatch(arguments)


def _prepare_process() -> None:
    collect_less_often()
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, io.StringIO())
        elif isinstance(stream, io.TextIOWrapper):
            # A name that the output's encoding lacks must not end a game.
            stream.reconfigure(errors="backslashreplace", line_buffering=True)


def _unexpected(error: Exception) -> str:
    if isinstance(error, OSError) and error.strerror:
        place = f" ({error.filename})" if error.filename else ""
        return f"{error.strerror}{place}.\nPut that right, and run the command again."
    return (
        f"Honor System hit a fault of its own ({type(error).__name__}: {error}).\n"
        "Your games are saved. To report it, run the command again with HONOR_DEBUG=1."
    )


def _fail(message: str, status: int) -> int:
    from honor_core.text import plain

    try:
        sys.stdout.flush()
    except OSError:
        _discard_output()
    # A message may quote an argument or a file's name, escape codes and all.
    print(*map(plain, message.splitlines()), sep="\n", file=sys.stderr)
    return status


def _discard_output() -> None:
    """Python flushes standard output at exit, and prints a traceback if the pipe has closed."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
