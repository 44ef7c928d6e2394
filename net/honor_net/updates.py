"""What a table tells those who listen to it."""

from dataclasses import dataclass

from honor_core.game import Seat
from honor_net.status import Status
from honor_net.steps import Step


@dataclass(frozen=True, slots=True)
class Stepped:
    """A step was added to `Table.steps`, at `index`."""

    index: int
    step: Step


@dataclass(frozen=True, slots=True)
class Rewound:
    """A better log replaced ours. Only the first `kept` steps stand; new ones follow."""

    kept: int
    text: str


@dataclass(frozen=True, slots=True)
class Changed:
    """The status differs from the last one. It comes after the steps that changed it."""

    status: Status


@dataclass(frozen=True, slots=True)
class Said:
    """A line of chat, our own included. A spectator has no seat, and a name that says so."""

    name: str
    seat: Seat | None
    text: str


@dataclass(frozen=True, slots=True)
class Noticed:
    """News that is not in the log: a nudge, a proven cheat, a peer of another version."""

    text: str
    urgent: bool = False


Update = Stepped | Rewound | Changed | Said | Noticed
