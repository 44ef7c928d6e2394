"""Guessing along in a round with one guesser: this machine's side guesses, and who has got it."""

from collections.abc import Callable
from functools import partial

from honor_core.sketch.languages import ENGLISH
from honor_core.text import plain
from honor_net.log.state import OpenRound
from honor_net.peer.context import PeerContext
from honor_net.peer.sketch.drawer import Drawer
from honor_net.peer.sketch.live_round import LiveRound
from honor_net.peer.sketch.sealed_guesser import SealedGuesser
from honor_net.peer.sketch.sealed_sender import SealedSender
from honor_net.peer.sketch.side_guesses import side_points
from honor_net.status import GotAlong
from honor_net.updates import Noticed
from honor_net.wire.entries import Drawn
from honor_net.wire.limits import MAX_NAME
from honor_net.wire.messages import Message, Sealed, Verdicts
from honor_net.wire.sealed import Answer


class GuessingAlong:
    def __init__(
        self,
        context: PeerContext,
        current: OpenRound,
        live: LiveRound,
        drawer: Drawer | None,
        name: str,
    ) -> None:
        self._context = context
        self._live = live
        self._drawer = drawer
        seats = context.state.seats_of(context.me)
        name = "" if seats else plain(name, MAX_NAME)
        sender = SealedSender(context, live.key, current.drawer, name=name)
        judge: Callable[[str], Answer] | None = (
            partial(drawer.guess_along, context.me, name, context.language) if drawer else None
        )
        self.own = SealedGuesser(context, live, seats[0] if seats else None, sender, judge)
        self._told = 0

    @property
    def got(self) -> tuple[GotAlong, ...]:
        state, points, got = self._context.state, side_points(self._live), []
        for each in self._live.along:
            seats = state.seats_of(each.key)
            # The label keeps a spectator from passing for a player.
            watcher = f"{plain(each.name, MAX_NAME) or 'Someone'} (watching)"
            name, seat = (state.who(each.key), seats[0]) if seats else (watcher, None)
            mine = each.key == self._context.me
            got.append(GotAlong(name, seat, each.millis / 1000, points[each.key], mine))
        return tuple(got)

    def hear_sealed(self, message: Message, body: Sealed) -> None:
        if drawer := self._drawer:
            judge = partial(drawer.guess_along, message.sender, body.name, body.language or ENGLISH)
            drawer.inbox.hear(message, body, lambda opened: judge(opened.text))

    def hear_verdicts(self, verdicts: Verdicts) -> None:
        self.own.hear(verdicts.tags)
        if verdicts.serial > self._live.serial:
            self._live.serial, self._live.along = verdicts.serial, verdicts.along

    def tick(self) -> None:
        self.own.tick()
        self._tell()

    def finish(self) -> None:
        """The round is no longer open. If we drew it to its end, the room gets its points."""
        context, drawer = self._context, self._drawer
        self._tell()
        if drawer and context.room:
            body = context.log.tip.entry.body
            points = drawer.side.points(None if drawer.script else context.me)
            if points and isinstance(body, Drawn) and body.round == self._live.key:
                context.room.hear_side_points(context.log.tip.entry.number, points)

    def _tell(self) -> None:
        if self._told < len(self._live.along):
            for each in self.got[self._told :]:
                text = f"{each.name} got it in {max(1, round(each.seconds))} s."
                self._context.updates.append(Noticed(text))
            self._told = len(self._live.along)
