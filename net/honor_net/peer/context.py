"""What the parts of a peer share: its key, the log, the time, and its unsent output."""

from collections.abc import Callable, Hashable
from typing import TYPE_CHECKING

from msgspec import UNSET, UnsetType

from honor_core.chance import Stream, seeded_bot
from honor_core.sketch.languages import ENGLISH
from honor_net.log.state import TableState
from honor_net.log.tree import Log
from honor_net.log.upgrades import lacking, table_languages, wants_languages
from honor_net.peer.endpoint import BEAT_SECONDS as BEAT_SECONDS
from honor_net.peer.endpoint import Endpoint
from honor_net.peer.in_room import InRoom
from honor_net.peer.play_clock import PlayClock
from honor_net.wire.channel import TABLE, Channel
from honor_net.wire.limits import FEWEST_MACHINES
from honor_net.wire.messages import Body, Message, sign_message, to_send
from honor_net.wire.signing import NOTHING, Identity
from honor_net.wire.versions import FIRST, LANGUAGES

if TYPE_CHECKING:
    from honor_net.peer.round_journal import RoundJournal


class PeerContext(Endpoint):
    def __init__(
        self, identity: Identity, log: Log, channel: Channel | None, incarnation: int, now: float
    ) -> None:
        super().__init__(identity, incarnation, now)
        self.log = log
        self.clock = PlayClock(self, log)
        self.channel = channel
        """None at a table on one machine."""
        self.own_language = ENGLISH
        """The one that this machine asks for. It gets `language`."""
        self._languages: tuple[TableState | None, tuple[str, ...]] = (None, ())
        self.room: InRoom | None = None
        self.round_journal: RoundJournal | None = None
        self.only_table: bytes | None = None
        """The table to look for, where several may share the topic."""
        self.retired_to: tuple[str, ...] = ()
        """Once the room has moved on, the places that take what everyone would have been sent."""
        self._repeating: dict[str, tuple[Hashable, Message, float]] = {}

    @property
    def state(self) -> TableState:
        return self.log.state

    @property
    def away_after(self) -> float:
        return self.state.terms.away_after / 1000 if self.log.chain else super().away_after

    @property
    def host(self) -> bytes:
        """The key whose orders we follow."""
        return self.room.host if self.room else self.state.moderator

    @property
    def crowded(self) -> bool:
        """Every message to the table costs many machines some work. Release 1.0 has none such."""
        return bool(self.log.chain) and len(self.state.members) > FEWEST_MACHINES

    @property
    def named_language(self) -> str | UnsetType:
        """Our own language, as a message names it."""
        return UNSET if self.own_language == ENGLISH else self.own_language

    @property
    def languages(self) -> tuple[str, ...]:
        """Those of the next round, once the feature is on. Empty for English alone."""
        if self._languages[0] is not self.state:
            self._languages = (self.state, table_languages(self.state))
        return self._languages[1]

    @property
    def english_because(self) -> tuple[str, ...]:
        """The players who lack the feature, if a player has asked for another language."""
        state = self.state
        if self.languages or not (self.channel and wants_languages(state)):
            return ()
        return tuple(map(state.who, lacking(state, [LANGUAGES])))

    @property
    def language(self) -> str:
        """The one that words are shown in. A player's must be one that the table judges."""
        if not (self.log.chain and self.state.seats_of(self.me)):
            return self.own_language
        spoken = self.languages
        if self.own_language in spoken:
            return self.own_language
        return self.state.members[self.me].language if spoken else ENGLISH

    def is_member(self, key: bytes) -> bool:
        return bool(self.log.chain) and key in self.state.members

    def rate_limit_key(self, key: bytes) -> bytes | None:
        """The rate limit that a sender counts against. Keys are free, so strangers share one."""
        return key if self.is_member(key) else None

    def sign(self, body: Body) -> Message:
        table_id = self.state.table_id if self.log.chain else self.only_table or NOTHING
        return sign_message(self.identity, table_id, body)

    def post(self, message: Message, place: str = TABLE, version: int | None = None) -> None:
        """Send a signed message, in the table's version unless another is given."""
        if self.channel:
            raw = to_send(message, version or (self.state.version if self.log.chain else FIRST))
            sealed = self.channel.seal(raw)
            for each in self.retired_to if self.retired_to and place == TABLE else (place,):
                self.outbox.append((self.channel.topic(each), sealed))

    def send(self, body: Body, place: str = TABLE) -> None:
        if self.channel:
            self.post(self.sign(body), place)

    def send_repeatedly(
        self, slot: str, about: Hashable, make: Callable[[], Body], place: str = TABLE
    ) -> Message:
        """Send a message, and again at each heartbeat for as long as this is called.

        Each slot remembers one message, which `make` replaces when `about` changes.
        """
        held = self._repeating.get(slot)
        if held is None or held[0] != about:
            held = (about, self.sign(make()), self.now)
        _, message, again = held
        if self.now >= again:
            self.post(message, place)
            again = self.now + self.beat_seconds
        self._repeating[slot] = (about, message, again)
        if self.channel:
            self.wake(again)
        return message

    def chance(self, purpose: str = "") -> Stream:
        """Randomness for this machine's bots and offers of words, at this point of the game."""
        state = self.state
        seed = state.terms.seed
        if seed is None:
            return Stream(self.identity.secret(b"chance", self.log.tip.entry.hash), purpose)
        if purpose or state.restarts:
            return Stream(seed, purpose, state.answers, state.restarts)
        return seeded_bot(seed, state.answers)
