"""The updates that a table sends to its listeners."""

from honor_core.frozen import frozen
from honor_core.game import Seat
from honor_net.status import Status
from honor_net.steps import Step

__all__ = ["Changed", "Noticed", "Rewound", "Said", "Stepped", "Update"]


@frozen
class Stepped:
    """A step was added to `Table.steps`, at `index`."""

    index: int
    step: Step


@frozen
class Rewound:
    """A better log replaced ours. The first `kept` steps remain, and new ones follow."""

    kept: int
    text: str


@frozen
class Changed:
    """The status differs from the last one. It comes after the steps that changed it."""

    status: Status


@frozen
class Said:
    """A line of chat, our own included. A spectator has no seat, and a name that says so."""

    name: str
    seat: Seat | None
    text: str


@frozen
class Noticed:
    """News that is not in the log, such as a nudge or a proven cheat."""

    text: str
    urgent: bool = False


Update = Stepped | Rewound | Changed | Said | Noticed
