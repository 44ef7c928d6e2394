"""Opens a table or a room and stays at it, with the screens or without them."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import TYPE_CHECKING, cast

from honor_core._moved import keep_old_names
from honor_net.plan import Pilot
from honor_tui.cli.arguments import check_pace, read_autopilot
from honor_tui.cli.run_app import show

if TYPE_CHECKING:
    from honor_net.room import Room
    from honor_net.table import Table
    from honor_tui.cli.headless import Entrance

Opener = Callable[[Pilot, str | None], Awaitable["Table | Room"]]
"""Opens the table or the room, given the broker's password if one has been typed."""


def run_table(
    opener: Opener,
    doing: str,
    *,
    autopilot: str | None = None,
    pace: float | None = None,
    text: bool = False,
    instant: bool = False,
    ascii_only: bool | None,
    motion: str | None,
    entrance: "Entrance | None" = None,
    watcher: Opener | None = None,
    language: str | None = None,
    warning: str = "",
) -> int:
    """Stay at the table until the game ends or the person leaves, and return the exit status.

    A person at a screen who finds no seat is offered the `watcher`.
    """
    check_pace(pace)
    pilot = Pilot(read_autopilot(autopilot))
    if pilot.autopilot or text:
        from honor_tui.cli.headless import run_headless
        from honor_tui.cli.password import asking_for_password
        from honor_tui.settings import load_settings

        pilot = replace(pilot, language=language or load_settings().word_language)
        paced = pilot if pace is None else replace(pilot, pace=pace)
        return asking_for_password(
            lambda typed: run_headless(lambda: opener(paced, typed), entrance)
        )
    from honor_tui.start import OpenTable

    async def open_(pilot: Pilot, password: str | None) -> "Table | Room":
        opened = await opener(pilot, password)
        if entrance:
            try:
                await entrance(cast("Room", opened))
            except BaseException:
                await opened.close()
                raise
        return opened

    start = OpenTable(
        lambda pilot: open_(pilot, None),
        doing,
        with_password=lambda typed, pilot: open_(pilot, typed),
        pace=pace,
        instant=instant and not warning,
        warning=warning,
    )
    if watcher:
        watch = OpenTable(
            lambda pilot: watcher(pilot, None),
            doing,
            with_password=lambda typed, pilot: watcher(pilot, typed),
        )
        start = replace(start, watch=watch)
    return show(start, ascii_only=ascii_only, motion=motion, language=language)


keep_old_names(__name__, sit="honor_tui.cli.run_table.run_table")
