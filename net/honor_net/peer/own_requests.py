"""What this machine has asked of the table: a pause, a change of seats, an end or a removal.

Each is sent again with every heartbeat for as long as the log does not show it. It is remembered
after that, since a rewind may take its entry back.
"""

from collections.abc import Iterator

from honor_core.game import Seat
from honor_core.text import plain
from honor_net.errors import NotNowError
from honor_net.log.rolls import commit
from honor_net.log.seat_changes import is_free, late_place
from honor_net.news import Why
from honor_net.peer.context import PeerContext
from honor_net.peer.heartbeats import Heartbeats
from honor_net.peer.lobby import joining_players
from honor_net.peer.pausing import why_not_pause, why_not_unpause
from honor_net.peer.requests import Requests
from honor_net.peer.upgrades import Upgrades
from honor_net.status import Player
from honor_net.wire import versions
from honor_net.wire.limits import MAX_NAME
from honor_net.wire.messages import (
    Admit,
    End,
    Expel,
    JoiningPlayer,
    Late,
    Message,
    Pause,
    Resign,
    TableRequest,
    Unpause,
)


class OwnRequests:
    def __init__(
        self,
        context: PeerContext,
        heartbeats: Heartbeats,
        upgrades: Upgrades,
        requests: Requests,
        name: str,
    ) -> None:
        self._context = context
        self._heartbeats = heartbeats
        self._upgrades = upgrades
        self._requests = requests
        self._name = plain(name, MAX_NAME)
        self._pause_after: int | None = None
        """How many pauses the table had had when we asked for one."""
        self._unpause: bytes | None = None
        self._resign: Resign | None = None
        self._late: tuple[Seat, int, JoiningPlayer] | None = None
        self._admit: dict[Seat | bytes, Admit] = {}
        self._end = False
        self._expel: set[bytes] = set()
        self._sent: list[Message] = []

    @property
    def waiting(self) -> bool:
        """Something that needs nobody's consent has yet to be logged."""
        wanted = self._wanted() if self._context.state.playing else ()
        return any(not isinstance(body, Late | Admit) for body in wanted)

    @property
    def pausing(self) -> bool:
        """This run of the program asked for the pause that is on, or is to come."""
        return self._pause_after is not None

    def pause(self) -> None:
        self._require(versions.PAUSE, why_not_pause(self._context))
        self._pause_after = self._context.state.pauses

    def unpause(self) -> None:
        self._require(versions.PAUSE, why_not_unpause(self._context, self._heartbeats))
        assert self._context.state.pause
        self._pause_after, self._unpause = None, self._context.state.pause.key

    def give_up_seat(self) -> None:
        state = self._context.state
        seats = state.seats_of(self._context.me)
        has_one = seats and state.members[self._context.me].away != Why.CHEATED
        self._require(versions.GIVE_UP, None if has_one else "You have no seat to give up.")
        self._resign, self._late = Resign(seats[0], state.occupants[seats[0]].changes), None

    def ask_for_late_seat(self, seat: Seat | None, player: Player | None) -> None:
        if seat is None:
            self._late = None
            return
        self._require(versions.LATE_SEAT, self._why_not_seat(self._context.me, seat))
        (joining,) = joining_players([player or Player(self._name)])
        self._late = (seat, self._context.state.changes_of(seat), joining)

    def admit(self, key: bytes, seat: Seat) -> None:
        self._require(versions.LATE_SEAT, self._why_not_host() or self._why_not_seat(key, seat))
        state = self._context.state
        # Several may be let in to a seat that is to be added. The others then ask for the next.
        self._admit[key if state.game.drop_in else seat] = Admit(seat, state.changes_of(seat), key)

    def end_game(self) -> None:
        self._require(versions.END, None if self._is_left_alone() else self._why_not_host())
        if all(map(self._heartbeats.is_unresponsive, self._context.state.members)):
            raise NotNowError("No player is connected, so nobody can record the end of the game.")
        self._end = True

    def expel(self, key: bytes) -> None:
        state, refusal = self._context.state, self._why_not_host()
        others = [k for k, m in state.members.items() if k != key and m.away != Why.CHEATED]
        if key == self._context.me:
            refusal = refusal or "The host can't remove themselves."
        elif not others:
            refusal = refusal or "Nobody would be left to play. End the game instead."
        self._require(versions.REMOVAL, refusal)
        self._expel.add(key)

    def _require(self, feature: str, refusal: str | None) -> None:
        state = self._context.state
        if not state.started:
            raise NotNowError("The game has not started.")
        if state.over or feature not in (state.features or ()):
            self._upgrades.require_possible(feature)
        if refusal:
            raise NotNowError(refusal)

    def _is_left_alone(self) -> bool:
        """No other player of a game that needs two is heard, so the log will soon allow an end."""
        state, me = self._context.state, self._context.me
        others = (s for s in range(len(state.occupants)) if s not in state.seats_of(me))
        keys = (state.occupants[seat].key for seat in others if state.is_attended(seat))
        gone = all(key and self._heartbeats.is_unresponsive(key) for key in keys)
        return state.game.drop_in and bool(state.seats_of(me)) and gone

    def _why_not_host(self) -> str | None:
        return None if self._context.host == self._context.me else "Only the host can do that."

    def _why_not_seat(self, key: bytes, seat: Seat) -> str | None:
        state, ours = self._context.state, key == self._context.me
        if state.removed.get(key, 0) is None or key in self._expel:
            return f"The host has removed {'you' if ours else 'them'} from this table."
        if state.seats_of(key):
            return f"{'You have' if ours else state.who(key) + ' has'} a seat already."
        return None if seat in state.free_seats else "That seat is not free."

    def tick(self, connected: bool) -> None:
        context, state = self._context, self._context.state
        if self._pause_after is not None:
            had_it = state.pauses > self._pause_after and not state.pause
            self._pause_after = None if had_it else min(self._pause_after, state.pauses)
        before, self._sent = self._sent, []
        # Once the host has answered, a request for a seat is sent again at once.
        answered = self._requests.admits(context.me)
        for slot, body in enumerate(self._wanted() if connected else ()):
            self._sent.append(self._send(f"request {slot}", body, answered))
        for message in before:
            if message not in self._sent:
                self._requests.forget(message)
        for message in self._sent:
            self._requests.hear(message)

    def _send(self, slot: str, body: TableRequest, answered: bool) -> Message:
        return self._context.send_repeatedly(slot, (body, answered), lambda: body)

    def _wanted(self) -> Iterator[TableRequest]:
        context, state = self._context, self._context.state
        if context.host == context.me:
            removals = [Expel(key) for key in state.members if key in self._expel]
            yield from removals
            # No removal can follow the end, and only a removal outranks its player's own fork.
            if self._end and not removals:
                yield End()
            for admit in self._admit.values():
                if is_free(state, admit.seat, admit.changes) and admit.key not in self._expel:
                    yield admit
        elif self._end and self._is_left_alone():
            yield End()
        if self._pause_after == state.pauses and not why_not_pause(context):
            yield Pause(state.epoch, state.pauses, self._name)
        if state.pause and state.pause.key == self._unpause:
            yield Unpause(state.pause.key, self._name)
        if (resign := self._resign) and state.occupants[resign.seat].changes == resign.changes:
            yield resign
        if self._late and is_free(state, *self._late[:2]) and not state.seats_of(context.me):
            seat, changes, player = self._late
            place = late_place(state.epoch, seat, changes)
            commitment = commit(context.identity, state.table_id, place)
            supports, language = versions.supported(state.game), context.named_language
            yield Late(seat, changes, state.epoch, player, commitment, supports, language)
