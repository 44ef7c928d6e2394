"""Opens a table or a room with no screen, follows it, and leaves it."""

from collections.abc import Awaitable, Callable, Sequence
from typing import TYPE_CHECKING

from honor_net.status import Phase
from honor_net.table import Table
from honor_tui.cli.headless_table import HeadlessTable
from honor_tui.cli.printer import MAX_UNREAD as MAX_UNREAD
from honor_tui.cli.printer import Printer, warn
from honor_tui.cli.signals import run_until_stopped

if TYPE_CHECKING:
    from honor_net.room import Room

Entrance = Callable[["Room"], Awaitable[Sequence[str]]]
"""Opens another way into the room, and returns the lines that tell of it."""


def run_headless(
    opener: Callable[[], Awaitable["Table | Room"]], entrance: Entrance | None = None
) -> int:
    async def run() -> int:
        opened = await opener()
        try:
            if isinstance(opened, Table):
                return await HeadlessTable(opened, Printer()).run()
            from honor_tui.cli.headless_room import HeadlessRoom

            return await HeadlessRoom(opened, Printer()).run(entrance)
        finally:
            await _leave(opened)

    return run_until_stopped(run)


async def _leave(opened: "Table | Room") -> None:
    table = opened if isinstance(opened, Table) else opened.table
    unfinished = table and table.status.phase in (Phase.PLAYING, Phase.WAITING)
    warn(await opened.close())
    if table and unfinished and table.save and table.status.my_seats and not table.unsaved:
        warn(f'The game is saved. Go on with: honor resume "{table.save}"')
