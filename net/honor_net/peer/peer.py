"""One machine at a table. Code outside this package uses only this class.

- Nothing here touches a socket, a clock or asyncio. `at` gives it the time.
- Whatever `receive` is given, it raises nothing and keeps a bounded amount.
- An entry is signed only while `hindrance` is None. The one exception is an `Away`, which, like a
  vote or a reveal, does not wait for everyone to confirm a resumed log.

After any call, `tick` and then `take_output`.
"""

import logging
from collections.abc import Collection, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

from honor_core._moved import OldAttribute, keep_old_names
from honor_core.errors import Problem
from honor_core.game import Choice, Roll, Seat
from honor_core.seats import OPEN, is_bot
from honor_core.sketch.languages import read_language
from honor_core.sketch.marks import Mark
from honor_core.sketch.record import Guess
from honor_net.errors import IllegalEntryError, MalformedError, NotNowError, SaveError
from honor_net.log.state import TableState
from honor_net.log.tree import Log
from honor_net.peer.context import PeerContext
from honor_net.peer.incoming import deliver, is_routine
from honor_net.peer.log_writer import Store
from honor_net.peer.next_entry import next_entry
from honor_net.peer.parts import Parts
from honor_net.peer.status import build_status, lacks_room_features
from honor_net.plan import Pilot
from honor_net.status import Player, Status
from honor_net.steps import Step
from honor_net.updates import Noticed, Update
from honor_net.wire.channel import TABLE, Channel, inbox
from honor_net.wire.entries import Body, Chose, Entry, Fill, Remove, Start
from honor_net.wire.messages import Hello, OtherProtocolError, read_received
from honor_net.wire.signing import Identity
from honor_net.wire.versions import ACCEPT

if TYPE_CHECKING:
    from honor_net.peer.own_requests import OwnRequests
    from honor_net.peer.room_hooks import RoomHooks
    from honor_net.peer.round_journal import RoundJournal

_logger = logging.getLogger(__name__)


class Output(NamedTuple):
    messages: list[tuple[str, bytes]]
    """Topics and payloads, to be published in order."""
    updates: list[Update]
    wake_at: float | None
    """When to `tick` again, if nothing happens sooner."""


class Other(NamedTuple):
    """Another player's machine, as its latest heartbeat shows it."""

    here: bool
    """The heartbeat is recent, and is not a goodbye."""
    has_our_tip: bool
    able: bool
    """It hears the broker, and can save."""
    waiting: bool
    rematch: bool


class Search(NamedTuple):
    """How far a peer has come in fetching the table's log."""

    caught_up: bool
    """It has once held all that another peer had, or has the log from its own save."""
    behind: bool
    entries: int
    progress_at: float
    """When a table was first heard, or entries last came."""
    unplayable: str | None
    """Why this release can't play the table."""


class Peer:
    def __init__(
        self,
        identity: Identity,
        now: float,
        *,
        log: Log | None = None,
        store: Store | None = None,
        channel: Channel | None = None,
        pilot: Pilot | None = None,
        name: str = "",
        watching: bool = False,
        incarnation: int = 0,
        own_bots: Collection[str] = (),
    ) -> None:
        """`incarnation` is 0 when this key first opens the table, and grows with each resume."""
        self._context = context = PeerContext(identity, log or Log(), channel, incarnation, now)
        self._parts = Parts(context, store, pilot or Pilot(), name, watching, own_bots)
        self.key = identity.key
        self.resumed = incarnation > 0
        self.other_protocol: int | None = None
        """The version of the last message whose protocol this release does not speak."""

    # Running

    def at(self, now: float) -> "Peer":
        """Tell the peer the time, before anything else."""
        self._context.now = now
        self._context.clock.follow()
        self._parts.heartbeats.check()
        return self

    def receive(self, payload: bytes) -> bool:
        """True if it was routine, so that the next `tick` can wait a moment."""
        assert self.channel
        routine = False
        try:
            message = read_received(self.channel.unseal(payload))
            routine = is_routine(self._parts, message)
            if reason := deliver(self._parts, message):
                kind, sender = type(message.body).__name__.lower(), message.sender.hex()[:8]
                _logger.info("Dropped a %s message from %s: %s", kind, sender, reason)
        except MalformedError as error:
            _logger.info("Dropped a message of %d bytes: %s", len(payload), error)
            if isinstance(error, OtherProtocolError):
                self.other_protocol = error.version
        return routine

    def link_changed(self, up: bool) -> None:
        self._parts.heartbeats.link(up)

    def tick(self) -> None:
        """Do whatever is due. At most one entry is written, so that nothing else is starved."""
        parts = self._parts
        self._context.wake_at = None
        parts.catchup.tick()
        if self.has_log:
            parts.writer.flush()
            parts.chat.tick()
            if body := next_entry(parts):
                # A full disk shows in the status, and the entry is tried again.
                with suppress(SaveError, NotNowError):
                    parts.writer.write(body)
                    parts.rounds.follow()
        parts.heartbeats.announce(
            saving=parts.writer.problem is None,
            challenge=parts.confirmation.challenge,
            waiting=parts.absence.waiting,
            go=parts.absence.going_on,
            auto=parts.control.automatic,
            rematch=parts.wants_rematch,
        )

    def take_output(self) -> Output:
        context = self._context
        output = Output(context.outbox, context.updates, context.wake_at)
        context.outbox, context.updates = [], []
        return output

    @property
    def has_output(self) -> bool:
        """Something has been done to it since `take_output`, so it should tick."""
        context = self._context
        due = context.wake_at is not None and context.wake_at <= context.now
        return bool(context.outbox or context.updates or due)

    def take_redial(self) -> bool:
        """True, once, when a connection that looks alive has carried nothing for too long."""
        return self._parts.heartbeats.take_redial()

    def due(self, at: float) -> bool:
        """Whether that time has come. If not, the peer asks to be woken when it does."""
        return self._context.due(at)

    def probe(self) -> tuple[str, bytes]:
        """A topic that we listen to, and a message for it that needs no reply."""
        assert self.channel
        topic = self.channel.topic(TABLE if self.seated else inbox(self.key))
        return topic, self.channel.seal(self._context.sign(Hello(False, False)).raw)

    def save_to(self, store: Store) -> None:
        """Start saving, from the first entry, or raise `SaveError`."""
        self._parts.writer.attach(store)

    def keep_rounds_in(self, journal: "RoundJournal") -> None:
        """Before the first `tick` or `status`, so that a round that it holds is taken up again."""
        self._context.round_journal = journal

    def notify(self, text: str) -> None:
        self._context.updates.append(Noticed(text))

    @property
    def in_room(self) -> "RoomHooks":
        """For the room that this table is in, and no other code."""
        from honor_net.peer.room_hooks import RoomHooks

        return RoomHooks(self._parts, self._write)

    @property
    def channel(self) -> Channel | None:
        return self._context.channel

    @channel.setter
    def channel(self, channel: Channel | None) -> None:
        self._context.channel = channel

    # The table, as this peer knows it

    @property
    def now(self) -> float:
        return self._context.now

    @property
    def has_log(self) -> bool:
        """Until it does, it has no `state`, `tip` or `status`."""
        return bool(self._context.log.chain)

    @property
    def state(self) -> TableState:
        return self._context.state

    @property
    def tip(self) -> Entry:
        return self._context.log.tip.entry

    @property
    def steps(self) -> Sequence[Step]:
        return self._context.log.steps

    def status(self, link_problem: Problem | None = None) -> Status:
        """`link_problem` is why the connection is down, if retrying will not fix that."""
        return build_status(self._parts, link_problem)

    @property
    def search(self) -> Search:
        catchup, entries = self._parts.catchup, len(self._context.log.nodes)
        return Search(
            catchup.caught_up, catchup.behind, entries, catchup.progress_at, catchup.unplayable
        )

    @property
    def connected(self) -> bool:
        """The link is up and, if we are a player, our own heartbeats come back."""
        return self._parts.heartbeats.hearing_since is not None

    @property
    def hindrance(self) -> str | None:
        """Why this machine may make no move now."""
        return self._parts.hindrance

    @property
    def seated(self) -> bool:
        return self._context.is_member(self.key)

    @property
    def refusal(self) -> Problem | None:
        """Why we can have no seat, or the lobby has closed."""
        return self._parts.lobby.refusal

    @property
    def barred(self) -> bool:
        return self._parts.lobby.barred

    @property
    def save_problem(self) -> Problem | None:
        return self._parts.writer.problem

    @property
    def players(self) -> tuple[Player, ...]:
        """The people at this keyboard, as they sit."""
        ours = (occupant for occupant in self.state.occupants if occupant.key == self.key)
        return tuple(Player(each.name, each.piece, each.answer) for each in ours)

    @property
    def rolling(self) -> bool:
        return self._parts.rolling

    @property
    def unattended(self) -> bool:
        """It runs on autopilot."""
        return self._parts.control.unattended

    @property
    def awaits_key_press(self) -> bool:
        """The person has been nudged, or a bot has taken over from them."""
        return self._parts.control.awaits_key_press

    @property
    def others(self) -> dict[bytes, Other]:
        """By key, each other player's machine that has been heard."""
        beats, fresh = self._parts.heartbeats.beats, self._parts.heartbeats.fresh()
        return {
            key: Other(key in fresh, b.tip == self.tip.hash, b.able, b.waiting, b.rematch)
            for key, b in beats.items()
        }

    def is_gone(self, key: bytes) -> bool:
        """That player has said goodbye, or has been silent long enough to be marked away."""
        return self._parts.heartbeats.is_gone(key)

    @property
    def lacks_room_features(self) -> tuple[bytes, ...]:
        """The keys of `Status.outdated`."""
        return lacks_room_features(self._parts)

    @property
    def requesting(self) -> bool:
        """Our pause or its end, our giving up, or our order to end or remove is not yet logged."""
        return self._parts.asked is not None and self._parts.own_requests.waiting

    @property
    def watchers(self) -> int:
        return self._parts.heartbeats.watchers

    @property
    def served_at(self) -> float:
        """When we last sent entries to someone who asked."""
        return self._parts.catchup.served_at

    # Actions. Each takes effect, or raises and changes nothing.

    def introduce(self, players: Sequence[Player]) -> None:
        """Ask for seats in the lobby, or for a change to ours."""
        self._parts.lobby.ask_for_seats(players)

    def remove(self, seat: Seat) -> None:
        """Turn a guest away for good, or open a bot's seat."""
        key = self._lobby_seat(seat)
        self._write(Remove(key, barred=True) if key else Fill(seat, OPEN))

    def fill(self, seat: Seat, kind: str) -> None:
        adding = self.state.can_grow and seat == len(self.state.occupants)
        self._lobby_seat(0 if adding else seat)
        if kind != OPEN and not is_bot(kind):
            raise NotNowError(f"{kind!r} is not a kind of bot.")
        self._write(Fill(seat, kind))

    def start(self) -> None:
        self._lobby_seat(0)
        self._write(Start(tuple(occupant.key for occupant in self.state.occupants)))

    def enable(self, feature: str) -> None:
        """Have the table use a feature. It is in `state.features` once that has been logged."""
        self.require_ready()
        self._parts.upgrades.ask(feature)

    def go(self) -> None:
        if not (self.seated and self._parts.absence.waiting):
            raise NotNowError("The table is not waiting for you to say go.")
        self._parts.absence.go()

    def pause(self) -> None:
        self._asking().pause()

    def unpause(self) -> None:
        self._asking().unpause()

    def give_up_seat(self) -> None:
        self._asking().give_up_seat()

    def ask_for_late_seat(self, seat: Seat | None, player: Player | None = None) -> None:
        """The seat is ours once the host has called `admit`. None withdraws the request."""
        requests = self._parts.own_requests if seat is None else self._asking()
        requests.ask_for_late_seat(seat, player)

    def admit(self, key: bytes, seat: Seat) -> None:
        self._asking().admit(key, seat)

    def end_game(self) -> None:
        self._asking().end_game()

    def expel(self, key: bytes) -> None:
        """It may be called again for the same key, and for one that has no seat."""
        self._asking().expel(key)

    def choose(self, action: object) -> None:
        self._require_running()
        state = self.state
        if not (isinstance(state.need, Choice) and self._at_keyboard(state.need.seat)):
            raise NotNowError("It is not your turn to choose.")
        # Asked of the game first, so that the caller gets the game's own error.
        state.game.apply(state.play, action)
        self._write(Chose(str(action)))

    def roll(self) -> None:
        self._require_running()
        need = self.state.need
        if not (isinstance(need, Roll) and self._at_keyboard(need.seat)):
            raise NotNowError("It is not your turn to roll.")
        self.require_ready()
        self._parts.roll_asked = self.state.anchor

    def pick_word(self, word: str) -> None:
        self._require_running()
        self._write(self._parts.rounds.pick_word(word))

    def draw(self, mark: Mark) -> None:
        self._require_running()
        self._parts.rounds.draw(mark)

    def done_drawing(self) -> None:
        self._require_running()
        self._parts.rounds.drawer().finish_drawing()

    def resume_drawing(self) -> None:
        self._require_running()
        self._parts.rounds.drawer().resume_drawing()

    def accept(self, guess: Guess) -> None:
        self._require_running()
        # A round with several guessers has had this from the start.
        needs_feature = not self.state.game.drop_in
        if needs_feature:
            self._parts.upgrades.require_possible(ACCEPT)
        self._parts.rounds.accept(guess)
        if needs_feature:
            self._parts.upgrades.ask(ACCEPT)

    def guess(self, text: str) -> None:
        self._require_running()
        self._parts.rounds.guess(text)

    def give_up(self) -> None:
        self._require_running()
        self._parts.rounds.give_up()

    def they_got_it(self) -> None:
        self._require_running()
        self._parts.rounds.they_got_it()

    def chat(self, text: str) -> None:
        if not self.connected:
            raise NotNowError("The connection is down, so that was not sent.")
        self._parts.chat.say(text)

    def nudge(self) -> None:
        self._require_running()
        self._parts.control.nudge()

    def touch(self) -> None:
        """Report a key press."""
        self._parts.control.touch()

    @property
    def held(self) -> bool:
        return self._parts.control.held

    def hold(self, busy: bool) -> None:
        """Keep this machine's bots waiting while the screen shows what has happened."""
        self._parts.control.held = busy

    def set_pace(self, seconds: float) -> None:
        self._parts.control.pace = seconds

    def set_language(self, language: str) -> None:
        """For a seat, it counts from the next game, unless another player has it already."""
        self._context.own_language = read_language(language)
        self._context.wake(self._context.now)

    def in_language(self, step: Step) -> Step:
        """The step as the people at this keyboard read it."""
        if step.drawing is None:
            return step
        watching = not self.state.seats_of(self.key)
        return step.in_language(self._context.language, watching=watching)

    def ask_rematch(self, wanted: bool = True) -> None:
        self._parts.wants_rematch = wanted

    def leave(self) -> None:
        """Say goodbye in each heartbeat from now on, and sign nothing more."""
        self._parts.heartbeats.leaving = True

    def require_ready(self) -> None:
        if hindrance := self.hindrance:
            raise NotNowError(hindrance)

    def _require_running(self) -> None:
        if self.state.ended_early and (end := self.steps[-1].early_end):
            raise NotNowError(end.headline)
        if pause := self.state.pause:
            raise NotNowError(f"{pause.name} has paused the game.")

    def _asking(self) -> "OwnRequests":
        if reason := self._parts.cannot_ask:
            raise NotNowError(reason)
        return self._parts.own_requests

    def _at_keyboard(self, seat: Seat) -> bool:
        return self._parts.control.at_keyboard(seat)

    def _write(self, body: Body) -> None:
        self.require_ready()
        try:
            self._parts.writer.write(body)
        except SaveError as error:
            raise NotNowError("The game can't be saved, so nothing was played.") from error
        except IllegalEntryError as error:
            raise NotNowError(f"{error.cause[:1].upper()}{error.cause[1:]}.") from error
        self._parts.rounds.follow()

    def _lobby_seat(self, seat: Seat) -> bytes | None:
        state = self.state
        if state.started or state.host != self.key:
            raise NotNowError("Only the host can do that, before the game starts.")
        if seat not in range(len(state.occupants)):
            raise NotNowError("This table has no such seat.")
        return state.occupants[seat].key

    desk = OldAttribute("_context")
    journal = OldAttribute("_parts.writer")
    presence = OldAttribute("_parts.heartbeats")
    court = OldAttribute("_parts.proofs")
    dealer = OldAttribute("_parts.rolls")
    door = OldAttribute("_parts.lobby")
    rollcall = OldAttribute("_parts.absence")
    crew = OldAttribute("_parts.control")
    rounds = OldAttribute("_parts.rounds")
    catchup = OldAttribute("_parts.catchup")
    talk = OldAttribute("_parts.chat")
    wants_rematch = OldAttribute("_parts.wants_rematch")


keep_old_names(__name__)
