"""Whether a round whose time has run out may be logged as a miss.

A guess can be lost on its way. So when the guesser's time is up, its machine lists the guesses
that got no reply. The drawer logs a miss only once it has that list, and if none of them is right.
"""

from honor_core.sketch.record import MAX_GUESSES
from honor_net.peer.context import PeerContext
from honor_net.peer.heartbeats import Heartbeats
from honor_net.peer.sketch.drawer import Drawer
from honor_net.peer.sketch.live_round import LiveRound
from honor_net.wire.messages import TimeUp

_RESEND_SECONDS = 0.5
_TRAVEL_SECONDS = 0.5
"""A guess that is made this close to the deadline may simply arrive too late."""


class GuessesInTime:
    """The guesser's side."""

    def __init__(self, context: PeerContext, live: LiveRound) -> None:
        self._context = context
        self._live = live
        self._in_time: set[str] = set()
        self._send_at = float("-inf")

    def add(self, text: str) -> None:
        if self._context.clock.now <= self._live.deadline - _TRAVEL_SECONDS:
            self._in_time.add(text)

    def tick(self) -> None:
        context, live = self._context, self._live
        if context.clock.due(max(live.deadline, self._send_at)):
            unanswered = sorted(self._in_time - live.receipts.keys())
            context.send(TimeUp(live.key, tuple(unanswered[:MAX_GUESSES])))
            self._send_at = context.clock.now + _RESEND_SECONDS
            context.clock.wake(self._send_at)


def is_fair_miss(
    context: PeerContext, heartbeats: Heartbeats, drawer: Drawer, guesser: bytes
) -> bool | None:
    """The drawer's side. None while the guesser may yet be heard from."""
    if drawer.spoiled:
        return False
    if guesser == context.me:
        return True
    if drawer.lost_right_guess is not None:
        return not drawer.lost_right_guess
    deadline, beat = drawer.live.deadline, heartbeats.beats.get(guesser)
    # Release 1.0 sends no list, but repeats a lost guess within a heartbeat of getting through.
    if (
        beat
        and beat.from_1_0
        and heartbeats.heard_twice_since(guesser, context.clock.real(deadline))
    ):
        return not drawer.right_too_late
    return False if context.clock.due(deadline + heartbeats.fresh_seconds) else None
