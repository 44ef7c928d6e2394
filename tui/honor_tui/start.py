"""Where the app starts, if not on the home screen. It imports nothing heavy."""

from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, Any

from honor_core.frozen import frozen
from honor_net.plan import Pilot

if TYPE_CHECKING:
    from textual.screen import Screen

    from honor_net.room import Room
    from honor_net.table import Table


@frozen
class OpenTable:
    opener: "Callable[[Pilot], Awaitable[Table | Room]]"
    doing: str = "Setting the table"
    """Shown while it opens."""
    with_password: "Callable[[str, Pilot], Awaitable[Table | Room]] | None" = None
    """Tried with a password from a prompt, if the broker asks for one."""
    pace: float | None = None
    """Seconds before each action of a bot, in place of the settings' speed."""
    instant: bool = False
    """It opens with no wait, so an app that starts with it shows no page before the table's."""
    watch: "OpenTable | None" = None
    """Offered if there is no seat to be had."""
    warning: str = ""
    """Shown in a dialog once it is open, unless it is `instant`."""


@frozen
class ShowPage:
    make: "Callable[[], Screen[Any]]"
    pace: float | None = None
    """As in `OpenTable`, for whatever is opened from the page."""


Start = OpenTable | ShowPage
