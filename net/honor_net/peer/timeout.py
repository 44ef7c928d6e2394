"""Whether a round whose time has run out may be logged as a miss.

A guess can be lost on its way. So when the guesser's time is up, its machine lists the guesses
that got no reply. The drawer logs a miss only once it has that list, and if none of them is right.
"""

from honor_core.sketch.record import MAX_GUESSES
from honor_net.peer.desk import Desk
from honor_net.peer.easel import Easel
from honor_net.peer.presence import Presence
from honor_net.peer.sheet import Sheet
from honor_net.wire.messages import TimeUp

_RESEND_SECONDS = 0.5
_TRAVEL_SECONDS = 0.5
"""A guess that is made this close to the deadline may simply arrive too late."""


class GuessesInTime:
    """The guesser's side."""

    def __init__(self, desk: Desk, sheet: Sheet) -> None:
        self._desk = desk
        self._sheet = sheet
        self._in_time: set[str] = set()
        self._send_at = float("-inf")

    def add(self, text: str) -> None:
        if self._desk.now <= self._sheet.deadline - _TRAVEL_SECONDS:
            self._in_time.add(text)

    def tick(self) -> None:
        desk, sheet = self._desk, self._sheet
        if desk.due(max(sheet.deadline, self._send_at)):
            unanswered = sorted(self._in_time - sheet.receipts.keys())
            desk.send(TimeUp(sheet.key, tuple(unanswered[:MAX_GUESSES])))
            self._send_at = desk.now + _RESEND_SECONDS
            desk.wake(self._send_at)


def is_fair_miss(desk: Desk, presence: Presence, easel: Easel, guesser: bytes) -> bool | None:
    """The drawer's side. None while the guesser may yet be heard from."""
    if easel.spoiled:
        return False
    if guesser == desk.me:
        return True
    if easel.lost_right_guess is not None:
        return not easel.lost_right_guess
    deadline, beat = easel.sheet.deadline, presence.beats.get(guesser)
    # Release 1.0 sends no list, but repeats a lost guess within a heartbeat of getting through.
    if beat and beat.from_1_0 and presence.heard_twice_since(guesser, deadline):
        return not easel.right_too_late
    return False if desk.due(deadline + presence.patience) else None
