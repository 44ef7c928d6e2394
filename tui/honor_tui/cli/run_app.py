"""Starts the app from the command line, if there is a terminal."""

import sys
from typing import TYPE_CHECKING

from honor_core.errors import HonorError
from honor_tui.terminal import no_palette, startup_gc

if TYPE_CHECKING:
    from honor_net.room import Room
    from honor_tui.start import Start

_WITHOUT_ONE = "Without one, let a bot play with `--autopilot LEVEL`, or use `honor watch --text`."


def has_terminal() -> bool:
    return all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))


def need_terminal(advice: str | None = _WITHOUT_ONE) -> None:
    if not has_terminal():
        raise HonorError(
            "This needs a terminal, and its input or output is not one (over SSH, use `ssh -t`).",
            advice=advice,
        )


def show(
    start: "Start | None" = None,
    *,
    ascii_only: bool | None = None,
    motion: str | None = None,
    language: str | None = None,
) -> int:
    """Run the app from `start`, or from the home screen, and return its exit status."""
    need_terminal()
    with startup_gc.paused():
        no_palette.import_textual()
        from honor_tui.app import run

        moving = None if motion is None else motion == "on"
        return run(
            start,
            ascii=ascii_only,
            motion=moving,
            ssh=_open_ssh,
            phones=_Phones(),
            language=language,
        )


async def _open_ssh(room: "Room") -> str:
    from honor_tui.serve.gateway import open_gateway

    return (await open_gateway(room)).line


class _Phones:
    """The app's `user.PhoneGateway`. A room that has never had one imports none of it."""

    async def open(self, room: "Room") -> str:
        from honor_tui.web.hosting.opening import open_web

        return await open_web(room)

    def keep(self, room: "Room") -> None:
        from honor_net.storage.folders import web_dir

        if (web_dir() / room.id).exists():
            from honor_tui.web.hosting.opening import keep_web

            keep_web(room)
