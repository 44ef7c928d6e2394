"""Who acts for each seat that this machine controls, a person or a bot, and when bots may act."""

from collections.abc import Collection
from typing import Any

from honor_core.errors import Problem
from honor_core.game import LEVELS, Bot, Choice, Seat
from honor_core.own_bots import BotError, load_bot
from honor_net.errors import NotNowError
from honor_net.peer.choose_drawer import drawer_for, polite_options
from honor_net.peer.context import PeerContext
from honor_net.peer.heartbeats import Heartbeats
from honor_net.plan import STAND_IN, Pilot
from honor_net.status import NUDGE_GRACE
from honor_net.updates import Noticed
from honor_net.wire.messages import Nudge, Stamp

NUDGE_AFTER = 10.0
LONGEST_HOLD = 10.0
"""How long one screen's animation may keep a whole table waiting."""


class SeatControl:
    def __init__(
        self, context: PeerContext, heartbeats: Heartbeats, pilot: Pilot, own_bots: Collection[str]
    ) -> None:
        """A `module:Class` named in the log is imported only if it is also in `own_bots`."""
        self._context = context
        self._heartbeats = heartbeats
        self._autopilot = pilot.autopilot
        self._own_bots = set(own_bots)
        self._bots: dict[tuple[Seat, str], Bot[Any, Any]] = {}
        self.pace = pilot.pace
        self.held = False
        self.idle = False
        self.failure: Problem | None = None
        self._moment: object = None
        self._since = context.clock.now
        self._turn: object = None
        self._turn_since = context.clock.now
        self._nudged_at: float | None = None
        self._nudges: dict[bytes, Stamp] = {}

    @property
    def automatic(self) -> bool:
        """A bot plays this machine's own seats."""
        return self._autopilot is not None or self.idle

    @property
    def unattended(self) -> bool:
        return self._autopilot is not None

    def bot_kind(self, seat: Seat) -> str | None:
        """The bot that plays a seat which this machine controls, or None for a person."""
        occupant = self._context.state.occupants[seat]
        if occupant.key == self._context.me:
            return self._autopilot or (STAND_IN if self.idle else None)
        return (
            occupant.kind
            if occupant.kind in LEVELS or occupant.kind in self._own_bots
            else STAND_IN
        )

    def level(self, seat: Seat) -> str:
        kind = self.bot_kind(seat)
        return kind if kind in LEVELS else STAND_IN

    def at_keyboard(self, seat: Seat) -> bool:
        return self._context.state.person_at(seat) == self._context.me and not self.automatic

    def played_by_bot(self, seat: Seat) -> bool:
        """Whether a bot plays the seat, on whichever machine."""
        key = self._context.state.person_at(seat)
        if key == self._context.me:
            return self.automatic
        return key is None or (key in self._heartbeats.beats and self._heartbeats.beats[key].auto)

    def may_act(self, pause: bool = True) -> bool:
        context = self._context
        if self.held and not (context.channel and context.clock.due(self._since + LONGEST_HOLD)):
            return False
        return self.failure is None and context.clock.due(self._since + (self.pace if pause else 0))

    def choose(self, need: Choice[Any]) -> Any | None:
        """The action of the seat's bot. None if a player's own bot fails."""
        context, state = self._context, self._context.state
        kind = self.bot_kind(need.seat) or STAND_IN
        if (need.seat, kind) not in self._bots:
            self._bots[need.seat, kind] = load_bot(state.game, kind)
        bot, view = self._bots[need.seat, kind], state.game.view(state.play, need.seat)
        try:
            action = bot.choose(view, need.options, context.chance())
            if state.person_at(need.seat) is None and drawer_for(state, action) is not None:
                polite = polite_options(state, context.log.steps, need)
                action = action if action in polite else bot.choose(view, polite, context.chance())
        except BotError as error:
            self._fail(kind, error.problem)
            return None
        return action

    def _fail(self, kind: str, reason: Problem) -> None:
        if self._context.channel is None:
            self.failure = reason
            return
        # Other people are playing, so their game goes on.
        self._own_bots.discard(kind)
        self._autopilot = STAND_IN if self._autopilot == kind else self._autopilot
        text = f"{reason.cause} A {STAND_IN} bot plays in its place."
        self._context.updates.append(Noticed(text, urgent=True))
        self._context.clock.wake(self._context.clock.now)

    @property
    def awaited(self) -> Seat | None:
        """The seat of the person whom the table waits for, outside a timed round."""
        state = self._context.state
        seat = state.acting_seat
        timed = state.round or state.game.drop_in
        return None if seat is None or timed or self.played_by_bot(seat) else seat

    @property
    def deadline(self) -> float | None:
        """On the play clock."""
        if self.awaited is None or not self.at_keyboard(self.awaited):
            return None
        clock = self._context.state.terms.turn_clock
        limits = [self._turn_since + clock / 1000] if clock else []
        if self._nudged_at is not None:
            limits.append(self._nudged_at + NUDGE_GRACE)
        return min(limits, default=None)

    @property
    def can_nudge(self) -> bool:
        context, seat = self._context, self.awaited
        if seat is None or self.at_keyboard(seat) or not context.state.is_present(context.me):
            return False
        return not context.state.pause and context.clock.due(self._since + NUDGE_AFTER)

    def nudge(self) -> None:
        """Another nudge is possible after the same wait again."""
        if not self.can_nudge:
            raise NotNowError("Nobody has kept the table waiting long enough for a nudge.")
        self._since = self._context.clock.now
        self._context.send(Nudge(self._context.stamp(), self._context.state.anchor))

    def hear_nudge(self, sender: bytes, nudge: Nudge) -> None:
        context, seat = self._context, self.awaited
        if nudge.anchor != context.state.anchor or nudge.stamp <= self._nudges.get(sender, (0, 0)):
            return
        self._nudges[sender] = nudge.stamp
        if seat is not None and self.at_keyboard(seat) and self._nudged_at is None:
            self._nudged_at = context.clock.now
            text = f"{context.state.who(sender)} nudged you. Press any key."
            context.updates.append(Noticed(text, urgent=True))

    @property
    def awaits_key_press(self) -> bool:
        """The person has been nudged, or a bot has taken over from them."""
        return self.idle or self._nudged_at is not None

    def touch(self) -> None:
        self._nudged_at = None
        if self.idle:
            self.idle, self._turn_since = False, self._context.clock.now

    def tick(self, ready: bool) -> None:
        context, state = self._context, self._context.state
        if state.pause:
            return
        moment = (state.answers, state.restarts)
        if moment != self._moment or not ready:
            self._moment, self._since, self._nudged_at = moment, context.clock.now, None
        turn = (state.game.turn(state.play), self.awaited)
        if turn != self._turn or not ready:
            self._turn, self._turn_since = turn, context.clock.now
        deadline = self.deadline
        if ready and deadline is not None and context.clock.due(deadline):
            self.idle = True
            context.updates.append(
                Noticed("A bot plays for you until you press a key.", urgent=True)
            )
