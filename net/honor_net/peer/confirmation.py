"""After a resume, finds out whether the others hold entries that our save lacks.

A save may be cut short or restored from a backup, so a resumed machine can't know what it has
signed. Its heartbeats carry a challenge, which the others repeat in theirs to show that those are
not replays. A player has confirmed our log once we hold the last entry that such a heartbeat names.
"""

from honor_net.peer.context import PeerContext
from honor_net.wire.messages import CHALLENGE, Beat


class Confirmation:
    def __init__(self, context: PeerContext, resumed: bool) -> None:
        self._context = context
        self._needed = resumed and context.channel is not None
        # The time is in it because a restored key file may repeat an incarnation.
        moment = f"{context.incarnation} {context.now!r}".encode()
        self._challenge = context.identity.secret(b"challenge", moment)[:CHALLENGE]
        self._tips: dict[bytes, bytes] = {}
        self._confirmed: set[bytes] = set()

    @property
    def challenge(self) -> bytes:
        """Empty once nobody is left to ask."""
        members = self._context.state.members if self._needed and self._context.log.chain else ()
        return b"" if all(map(self.given_by, members)) else self._challenge

    @property
    def awaited(self) -> list[bytes]:
        """The machines that are present in our log, and have not confirmed it."""
        present = self._context.state.present if self._needed else ()
        return [key for key in present if not self.given_by(key)]

    def given_by(self, key: bytes) -> bool:
        """Whether that player has confirmed our log, or need not."""
        if self._tips.get(key) in self._context.log.nodes:
            self._confirmed.add(key)
        return not self._needed or key == self._context.me or key in self._confirmed

    def hear(self, sender: bytes, beat: Beat) -> None:
        answered = beat.from_1_0 or self._challenge in (beat.answers or ())
        if answered and not self.given_by(sender):
            self._tips[sender] = beat.tip
