"""What the host can do. Each command takes effect, or raises and changes nothing."""

from collections.abc import Sequence

from msgspec.structs import replace

from honor_core.errors import UsageError
from honor_core.game import AnyGame, Seat
from honor_core.house_rules import Rules, settle
from honor_core.registry import find_game
from honor_core.seats import OPEN, is_bot, is_own_bot
from honor_core.sketch.own_words import own_count
from honor_net.errors import NotNowError
from honor_net.peer.new_table import clean_words, millis
from honor_net.peer.parts import OFFLINE
from honor_net.room_peer import late_seats, people, seating
from honor_net.room_peer.context import RoomContext
from honor_net.room_peer.games import START_SECONDS, Games
from honor_net.room_peer.moving import Moving
from honor_net.room_peer.roll_call import RollCall
from honor_net.room_peer.tables import Tables
from honor_net.room_status import Late, LateRequest, Role, Stage
from honor_net.wire.messages import JoiningPlayer
from honor_net.wire.room import GATEWAY_NAME, Contact, Person, State
from honor_net.wire.signing import Identity


def why_fixed(state: State) -> str | None:
    """Why nothing may change that takes a new table."""
    if state.stage is not Stage.LOBBY:
        return "That can only be changed in the lobby."
    if names := [people.name_of(guest) for guest in seating.table_only_sitters(state)]:
        has = "has" if len(names) == 1 else "have"
        return f"{' and '.join(names)} {has} an older Honor System, and would lose their seat."
    return None


class HostCommands:
    def __init__(
        self, context: RoomContext, roll: RollCall, games: Games, tables: Tables, moving: Moving
    ) -> None:
        self._context = context
        self._roll = roll
        self._games = games
        self._tables = tables
        self._moving = moving

    def change_game(self, game: AnyGame, rules: Rules) -> None:
        state = self._unfixed()
        terms = replace(state.terms, game=game.id, rules=settle(game.house_rules, rules))
        self._context.state = seating.fitted(replace(state, terms=terms), game)

    def change_words(self, words: Sequence[str]) -> None:
        state = self._unfixed()
        self._games.words = clean_words(words)
        terms = replace(state.terms, words=own_count(self._games.words))
        self._context.state = replace(state, terms=terms)
        self._context.wake(self._context.now)

    def change_turn_clock(self, seconds: float | None) -> None:
        state = self._unfixed()
        turn_clock = None if seconds is None else millis(seconds, "--turn-clock")
        self._context.state = replace(state, terms=replace(state.terms, turn_clock=turn_clock))

    def change_seat_count(self, count: int) -> None:
        state = self._unfixed()
        game = find_game(state.terms.game)
        if count not in game.seat_counts:
            raise UsageError(f"{game.title} can't have {count} seats.")
        if count != len(state.sitters):
            self._context.state = replace(seating.resized(state, count), chosen_seats=None)

    def fill(self, seat: Seat, kind: str) -> None:
        state = self._lobby(seat)
        if kind != OPEN and not is_bot(kind):
            raise NotNowError(f"{kind!r} is not a kind of bot.")
        if is_own_bot(kind):
            self._games.own_bots = (*self._games.own_bots, kind)
        self._context.state = seating.with_kind(self._vacated(state, seat), seat, kind)

    def seat(self, key: bytes, seat: Seat) -> None:
        state = self._lobby(seat)
        person = self._person(key)
        if person.role is not Role.PLAYER or person.contact is Contact.GONE or person.removal_waits:
            raise NotNowError(f"{people.name_of(person)} is not here to play.")
        if len(person.players) > 1:
            raise NotNowError("People who share a keyboard choose their own seats.")
        if key == self._context.me:
            self._unfixed()
        other, before = state.person(state.sitters[seat]), state.seats_of(key)
        if other and other.key == key:
            return
        state = seating.sit(self._vacated(state, seat), person, [seat])
        if other:
            # They swap, or the other goes back in line.
            state = seating.sit(state, other, before).with_person(other.key, wants_seat=True)
        self._context.state = state.with_person(key, wants_seat=True)

    def start(self) -> None:
        self._context.state = seating.ready_to_start(self._lobby(0))
        self._games.start_by = self._context.now + START_SECONDS
        self._context.wake(self._context.now)

    def change_late(self, late: Late) -> None:
        self._context.state = replace(self._state(), late=late)

    def change_nearby(self, nearby: bool) -> None:
        self._context.state = replace(self._state(), nearby=nearby)

    def note_short_code(self, code: str | None) -> None:
        self._context.state = replace(self._state(), short_code=code)

    def add_gateway(self, seed: bytes = b"") -> bytes:
        """List a gateway, and return its private key. Nobody can make themselves one."""
        context, state = self._context, self._state()
        seed = seed or context.identity.secret(b"gateway", b"%d %d" % context.stamp())
        key = Identity(seed).key
        if not state.person(key):
            state = people.add(state, key, [JoiningPlayer(GATEWAY_NAME)], Role.GATEWAY)
            context.state = state.with_person(key, contact=Contact.GONE)
        return seed

    def answer(self, key: bytes, welcome: bool) -> None:
        state, person, table = self._state(), self._person(key), self._tables.table
        if person.late is not LateRequest.ASKING or table is None:
            raise NotNowError(f"{people.name_of(person)} is no longer asking for a seat.")
        seat = late_seats.seat_for(state, table, person) if welcome else None
        self._context.state = late_seats.answered(state, key, seat)

    def mute(self, key: bytes, muted: bool) -> None:
        self._context.state = self._state().with_person(self._other(key).key, muted=muted)

    def remove(self, key: bytes) -> None:
        state = self._state().with_person(self._other(key).key, removal_waits=True)
        if state.stage is not Stage.PLAYING:
            state = seating.stand(state, key).with_person(key, wants_seat=False)
        self._context.state = state
        self.carry_out_removals()

    def carry_out_removals(self) -> None:
        """A player who knows nothing of the room could not follow it to a new code."""
        context = self._context
        for person in context.state.people:
            if person.removal_waits and not seating.table_only_sitters(context.state):
                table = self._tables.table
                if table and not table.state.started and person.key in table.state.members:
                    # Before the code changes, or release 1.0 would never hear of it.
                    if table.hindrance or table.state.host != context.me:
                        continue
                    table.in_room.unseat(person.key, barred=True)
                unique = b"%d %d" % context.stamp()
                self._moving.remove(person.key, context.identity.secret(b"code", unique))

    def hand_over(self, key: bytes) -> None:
        state, person = self._state(), self._other(key)
        if state.stage is Stage.LOBBY:
            self._unfixed()
        if key not in people.heirs(state) or person.contact is not Contact.HERE:
            raise NotNowError(
                f"{people.name_of(person)} can't be the host: only a player here can."
            )
        self._context.state = replace(state, host=key, term=state.term + 1)

    def end_game(self) -> None:
        state, table = self._state(), self._tables.table
        if state.stage is not Stage.PLAYING:
            raise NotNowError("No game is being played.")
        if table and (table.players or any(other.here for other in table.others.values())):
            table.end_game()
        else:
            # No player is there to log it.
            self._games.finish(None)

    def _state(self) -> State:
        context = self._context
        if not context.hosting or context.leaving or context.closed:
            raise NotNowError("Only the host can do that.")
        if not self._roll.ready:
            raise NotNowError(OFFLINE.replace("played", "changed"))
        return context.state

    def _lobby(self, seat: Seat) -> State:
        state = self._state()
        if state.stage is not Stage.LOBBY:
            raise NotNowError("That can only be done in the lobby.")
        if seat not in range(len(state.sitters)):
            raise NotNowError("This game has no such seat.")
        return state

    def _unfixed(self) -> State:
        state = self._state()
        if reason := why_fixed(state):
            raise NotNowError(reason)
        return state

    def _vacated(self, state: State, seat: Seat) -> State:
        if (sitter := state.person(state.sitters[seat])) is None:
            return state
        if sitter.key == self._context.me:
            self._unfixed()
        elif sitter.role is Role.TABLE_ONLY:
            name = people.name_of(sitter)
            raise NotNowError(f"{name} has an older Honor System, and can only be removed.")
        return seating.stand(state, sitter.key).with_person(sitter.key, wants_seat=False)

    def _person(self, key: bytes) -> Person:
        if (person := self._state().person(key)) is None:
            raise NotNowError("They are no longer in the room.")
        return person

    def _other(self, key: bytes) -> Person:
        if key == self._context.me:
            raise NotNowError("That is you.")
        return self._person(key)
