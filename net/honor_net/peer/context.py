"""What the parts of a peer share: its key, the log, the time, and its unsent output."""

from collections.abc import Callable, Hashable

from honor_core.chance import Stream, seeded_bot
from honor_net.log.state import TableState
from honor_net.log.tree import Log
from honor_net.updates import Update
from honor_net.wire.channel import TABLE, Channel
from honor_net.wire.messages import Body, Message, Stamp, sign_message, to_send
from honor_net.wire.signing import NOTHING, Identity
from honor_net.wire.versions import FIRST

BEAT_SECONDS = 2.0


class PeerContext:
    def __init__(
        self, identity: Identity, log: Log, channel: Channel | None, incarnation: int, now: float
    ) -> None:
        self.identity = identity
        self.me = identity.key
        self.log = log
        self.channel = channel
        """None at a table on one machine."""
        self.now = now
        self.wake_at: float | None = now
        self.outbox: list[tuple[str, bytes]] = []
        self.updates: list[Update] = []
        self.incarnation = incarnation
        self._stamps = 0
        self._repeating: dict[str, tuple[Hashable, Message, float]] = {}

    @property
    def state(self) -> TableState:
        return self.log.state

    @property
    def away_after(self) -> float:
        return self.state.terms.away_after / 1000 if self.log.chain else 30.0

    @property
    def beat_seconds(self) -> float:
        return min(BEAT_SECONDS, self.away_after / 5)

    def is_member(self, key: bytes) -> bool:
        return bool(self.log.chain) and key in self.state.members

    def rate_limit_key(self, key: bytes) -> bytes | None:
        """The rate limit that a sender counts against. Keys are free, so strangers share one."""
        return key if self.is_member(key) else None

    def stamp(self) -> Stamp:
        self._stamps += 1
        return self.incarnation, self._stamps

    def wake(self, at: float) -> None:
        if self.wake_at is None or at < self.wake_at:
            self.wake_at = at

    def due(self, at: float) -> bool:
        """Whether that time has come. If not, the peer is woken when it does."""
        if self.now < at:
            self.wake(at)
        return self.now >= at

    def sign(self, body: Body) -> Message:
        table_id = self.state.table_id if self.log.chain else NOTHING
        return sign_message(self.identity, table_id, body)

    def post(self, message: Message, place: str = TABLE, version: int | None = None) -> None:
        """Send a signed message, in the table's version unless another is given."""
        if self.channel:
            raw = to_send(message, version or (self.state.version if self.log.chain else FIRST))
            self.outbox.append((self.channel.topic(place), self.channel.seal(raw)))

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
