"""The entries that the rightful author writes at someone's signed request, each with a feature."""

from honor_net.errors import IllegalEntryError
from honor_net.log.pauses import apply_ended, apply_paused, apply_unpaused
from honor_net.log.seat_changes import apply_admitted, apply_resigned
from honor_net.log.state import Outcome, TableState
from honor_net.wire import versions
from honor_net.wire.entries import Admitted, Ended, Paused, RequestedBody, Resigned, Unpaused

FEATURE_OF = {
    Paused: versions.PAUSE,
    Unpaused: versions.PAUSE,
    Resigned: versions.GIVE_UP,
    Admitted: versions.LATE_SEAT,
    Ended: versions.END,
}


def apply_requested(
    state: TableState, number: int, entry_hash: bytes, body: RequestedBody
) -> Outcome:
    if FEATURE_OF[type(body)] not in (state.features or ()):
        raise IllegalEntryError("it uses a feature that the table has not turned on")
    match body:
        case Paused():
            return apply_paused(state, entry_hash, body)
        case Unpaused():
            return apply_unpaused(state, body)
        case Resigned():
            return apply_resigned(state, body)
        case Admitted():
            return apply_admitted(state, number, body)
        case Ended():
            return apply_ended(state, body)
