"""One machine at a table.

- Nothing here touches a socket, a clock or asyncio. Every call that needs the time is given it.
- Whatever `receive` is given, it raises nothing and keeps a bounded amount.
- An entry is signed only while `hindrance` is None. The one exception is an `Away`, which, like a
  vote or a reveal, does not wait for everyone to confirm a resumed log.

After any call, `tick` and then take `outbox`, `updates` and `wake_at` from the desk.
"""

from collections.abc import Collection
from contextlib import suppress

from honor_core.game import Choice, Roll, Seat
from honor_core.seats import OPEN, is_bot
from honor_net.errors import IllegalEntryError, MalformedError, NotNowError, SaveError
from honor_net.log.tree import Log
from honor_net.peer.absence import AbsenceVotes
from honor_net.peer.catchup import CatchUp
from honor_net.peer.chat import TableChat
from honor_net.peer.cheating import CheatProofs
from honor_net.peer.context import PeerContext
from honor_net.peer.heartbeats import Heartbeats
from honor_net.peer.lobby import Lobby
from honor_net.peer.log_writer import LogWriter, Store
from honor_net.peer.rolls import Rolls
from honor_net.peer.seat_control import SeatControl
from honor_net.peer.sketch.rounds import Rounds
from honor_net.plan import Pilot
from honor_net.status import Player
from honor_net.wire import messages
from honor_net.wire.channel import Channel
from honor_net.wire.entries import Body, Chose, Fill, Remove, Start
from honor_net.wire.messages import Message, OtherProtocolError, read_message
from honor_net.wire.signing import NOTHING, Identity

OFFLINE = "The connection is down, so nothing was played. It comes back by itself."
_CATCHING_UP = "Catching up with the table. Try again in a moment."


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
        sitting: int = 0,
        own_bots: Collection[str] = (),
    ) -> None:
        """`sitting` counts how often this key has opened the table before."""
        self.context = context = PeerContext(identity, log or Log(), channel, sitting, now)
        self.writer = LogWriter(context, store)
        self.heartbeats = Heartbeats(context, watching)
        self.proofs = CheatProofs(context)
        self.rolls = Rolls(context, self.proofs)
        self.lobby = Lobby(context, self.heartbeats)
        self.absence = AbsenceVotes(context, self.heartbeats, self.rolls, self.proofs, sitting > 0)
        self.confirmation = self.absence.confirmation
        self.control = SeatControl(context, self.heartbeats, pilot or Pilot(), own_bots)
        self.rounds = Rounds(context, self.heartbeats, self.control)
        self.catchup = CatchUp(context, self.proofs, self.rounds.objection)
        self.talk = TableChat(context, name)
        self.other_protocol: int | None = None
        """The version of the last message that was not in ours."""
        self.wants_rematch = False
        self._roll_asked: bytes | None = None
        self._waiting_since: float | None = None

    def at(self, now: float) -> "Peer":
        """Tell the peer the time, before anything else."""
        self.context.now = now
        self.heartbeats.check()
        return self

    @property
    def hindrance(self) -> str | None:
        """Why this machine may make no move now."""
        return self._unfit or (_CATCHING_UP if self._unconfirmed else None)

    @property
    def _unconfirmed(self) -> bool:
        awaited = self.confirmation.awaited
        if self.context.state.started:
            return bool(awaited)
        # The lobby has no `Away`, and frees the seats of those who stay silent.
        return any(not self.heartbeats.is_flickering(key) for key in awaited)

    @property
    def _unfit(self) -> str | None:
        """Why this machine may sign nothing at all."""
        context = self.context
        if not self.seated or self.heartbeats.leaving:
            return "You have no seat at this table."
        if self.heartbeats.hearing_since is None:
            return OFFLINE
        if self.absence.waiting and context.state.playing:
            return "The table is waiting for its players."
        if not self.heartbeats.settled or self.catchup.behind or not self.catchup.trusted:
            return _CATCHING_UP
        return None

    @property
    def seated(self) -> bool:
        return self.context.is_member(self.context.me)

    @property
    def players(self) -> tuple[Player, ...]:
        """The people at this keyboard, as they sit."""
        occupants = (
            occupant for occupant in self.context.state.occupants if occupant.key == self.context.me
        )
        return tuple(
            Player(occupant.name, occupant.piece, occupant.answer) for occupant in occupants
        )

    @property
    def rolling(self) -> bool:
        return self._roll_asked == self.context.state.anchor

    def receive(self, payload: bytes) -> None:
        context = self.context
        assert context.channel
        try:
            message = read_message(context.channel.unseal(payload))
            if not context.log.chain:
                self._hear_unknown_table(message)
            elif message.table in (context.state.table_id, NOTHING):
                self._hear(message)
        except OtherProtocolError as error:
            self.other_protocol = error.version
        except MalformedError:
            return

    def _hear_unknown_table(self, message: Message) -> None:
        match message.body:
            case messages.Beat(tip=tip, leaving=False):
                self.catchup.hear_tip(message.sender, tip)
            case messages.Batch() as batch:
                self.catchup.hear_batch(message, batch)

    def _hear(self, message: Message) -> None:
        context, sender, body = self.context, message.sender, message.body
        if self.proofs.bars(sender):
            return
        if message.table == NOTHING and not isinstance(body, messages.Hello | messages.Ask):
            return
        member = sender in context.state.members
        match body:
            case messages.Beat() if member:
                if self.heartbeats.hear_beat(sender, body):
                    self.confirmation.hear(sender, body)
                    self.catchup.hear_tip(sender, body.tip)
            case _ if sender == context.me:
                return
            case messages.Beat() if not context.state.started:
                # It may be from a player whose seat we have yet to learn of.
                self.catchup.hear_tip(sender, body.tip)
            case messages.Logged() if member:
                self.catchup.hear_entry(sender, body.entry)
            case messages.Reveal() if member:
                self.rolls.hear(message, body)
            case messages.Vote() if member:
                self.absence.hear_vote(message, body)
            case messages.Back() if member:
                self.absence.hear_back(message, body)
            case messages.Accuse() if member:
                self.proofs.consider(body.proof)
            case messages.Nudge() if member:
                self.control.hear_nudge(sender, body)
            case messages.Batch():
                self.catchup.hear_batch(message, body)
            case messages.Ask():
                self.catchup.hear_ask(sender, body)
            case messages.Hello() if not member:
                self.heartbeats.hear_hello(sender, body)
            case messages.Join():
                self.lobby.hear(sender, message.raw)
            case messages.Chat():
                self.talk.hear(sender, body)
            case _ if isinstance(body, messages.RoundBody):
                self.rounds.hear(message, body)

    def tick(self) -> None:
        """Do whatever is due. At most one entry is written, so that nothing else is starved."""
        context = self.context
        context.wake_at = None
        self.catchup.tick()
        if context.log.chain:
            self.writer.settle()
            self.talk.tick()
            if body := self._next_entry():
                # A full disk is shown by `journal.problem`, and the entry is tried again.
                with suppress(SaveError, NotNowError):
                    self.writer.write(body)
                    self.rounds.follow()
        self.heartbeats.announce(
            saving=self.writer.problem is None,
            challenge=self.confirmation.challenge,
            waiting=self.absence.waiting,
            go=self.absence.went,
            auto=self.control.automatic,
            rematch=self.wants_rematch,
        )

    def _next_entry(self) -> Body | None:
        context, state = self.context, self.context.state
        member = context.me in state.members
        if member and state.playing:
            self._review()
        fit = self._unfit is None
        ready = fit and not self._unconfirmed
        if not state.started:
            return self.lobby.tick(ready and self.writer.may_try)
        if not state.playing:
            return None
        if member:
            self.proofs.tick()
        self.rolls.tick(fit)
        self.control.tick(ready)
        change = self.absence.tick(fit)
        ending = self.rounds.tick(ready)
        if not (fit and self.writer.may_try):
            return None
        if change or not ready:
            return change
        return ending or (self._move() if state.author == context.me else None)

    def _review(self) -> None:
        self.absence.review()
        if not self.absence.waiting or self.heartbeats.hearing_since is None:
            self._waiting_since = None
        elif self._waiting_since is None:
            self._waiting_since = self.context.now
        elif self.control.unattended and self.context.due(
            self._waiting_since + self.context.away_after
        ):
            self.absence.go()

    def _move(self) -> Body | None:
        need, control = self.context.state.need, self.control
        if isinstance(need, Choice) and control.bot_kind(need.seat) and control.may_act():
            action = control.choose(need)
            return None if action is None else Chose(str(action))
        if isinstance(need, Roll):
            unasked = need.automatic or control.bot_kind(need.seat)
            if self.rolling or (unasked and control.may_act(pause=not need.automatic)):
                return self.rolls.rolled(need)
        return None

    def _write(self, body: Body) -> None:
        self.require_ready()
        try:
            self.writer.write(body)
        except SaveError as error:
            raise NotNowError("The game can't be saved, so nothing was played.") from error
        except IllegalEntryError as error:
            text = str(error)
            raise NotNowError(f"{text[0].upper()}{text[1:].rstrip('.')}.") from error
        self.rounds.follow()

    def require_ready(self) -> None:
        if hindrance := self.hindrance:
            raise NotNowError(hindrance)

    def choose(self, action: object) -> None:
        state = self.context.state
        if not (isinstance(state.need, Choice) and self.control.at_keyboard(state.need.seat)):
            raise NotNowError("It is not your turn to choose.")
        # Asked of the game first, so that the caller gets the game's own error.
        state.game.apply(state.play, action)
        self._write(Chose(str(action)))

    def roll(self) -> None:
        need = self.context.state.need
        if not (isinstance(need, Roll) and self.control.at_keyboard(need.seat)):
            raise NotNowError("It is not your turn to roll.")
        self.require_ready()
        self._roll_asked = self.context.state.anchor

    def pick_word(self, word: str) -> None:
        self._write(self.rounds.pick_word(word))

    def chat(self, text: str) -> None:
        if self.heartbeats.hearing_since is None:
            raise NotNowError("The connection is down, so that was not sent.")
        self.talk.say(text)

    def go(self) -> None:
        if not (self.seated and self.absence.waiting):
            raise NotNowError("The table is not waiting for you to say go.")
        self.absence.go()

    def remove(self, seat: Seat) -> None:
        """Turn a guest away for good, or open a bot's seat."""
        key = self._lobby_seat(seat)
        self._write(Remove(key, barred=True) if key else Fill(seat, OPEN))

    def fill(self, seat: Seat, kind: str) -> None:
        self._lobby_seat(seat)
        if kind != OPEN and not is_bot(kind):
            raise NotNowError(f"{kind!r} is not a kind of bot.")
        self._write(Fill(seat, kind))

    def start(self) -> None:
        self._lobby_seat(0)
        self._write(Start(tuple(occupant.key for occupant in self.context.state.occupants)))

    def _lobby_seat(self, seat: Seat) -> bytes | None:
        state = self.context.state
        if state.started or state.host != self.context.me:
            raise NotNowError("Only the host can do that, before the game starts.")
        if seat not in range(len(state.occupants)):
            raise NotNowError("This table has no such seat.")
        return state.occupants[seat].key
