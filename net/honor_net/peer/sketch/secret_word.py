"""A drawer's word: committed to when the round opens, and disclosed in its final entry."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import field

from msgspec import UNSET, UnsetType

from honor_core.frozen import frozen
from honor_core.game import Seat
from honor_core.sketch.answers import Translations
from honor_core.sketch.marks import Mark
from honor_core.sketch.record import Ending, Guess, Record
from honor_net.log.rounds import word_commitment
from honor_net.wire.entries import Drawn, Heard, Scored, Scoring
from honor_net.wire.messages import Body, Concede, Message, Try
from honor_net.wire.picture import fit, pack_marks


@frozen
class SecretWord:
    word: str
    alternatives: tuple[str, ...]
    salt: bytes
    offered: tuple[str, ...]
    languages: tuple[str, ...] = ()
    translations: Translations = field(default_factory=dict)
    """With no `languages` these serve only spectators, and are neither committed to nor logged."""
    note: str = ""
    """From the host's list, for the drawer alone."""

    @property
    def _logged(self) -> dict[str, tuple[str, ...]] | UnsetType:
        return dict(self.translations) if self.languages and self.translations else UNSET

    def commitment(self, table_id: bytes) -> bytes:
        translations = self._logged or {}
        return word_commitment(table_id, self.salt, self.word, self.alternatives, translations)

    def disclose(
        self,
        key: bytes,
        marks: Sequence[Mark],
        guesses: tuple[Heard, ...],
        gave_up: bytes | None,
        seconds: float,
        *,
        spoken: bool = False,
        live: bool = True,
    ) -> Drawn:
        secret = (self.word, self.alternatives, self.salt, self.offered)
        picture = pack_marks(map(fit, marks))
        ending = (gave_up, spoken, round(1000 * seconds), live)
        return Drawn(key, *secret, picture, guesses, *ending, translations=self._logged)

    def disclose_whole(self, key: bytes, record: Record, sign: Callable[[Body], Message]) -> Drawn:
        """The final entry of a round that two bots on one machine have played out at once."""
        guesses = tuple(Heard(sign(Try(key, g.text)).raw, g.marks) for g in record.guesses)
        gave_up = sign(Concede(key)).raw if record.ending == Ending.GAVE_UP else None
        return self.disclose(key, record.marks, guesses, gave_up, record.seconds, live=False)

    def disclose_scores(
        self,
        key: bytes,
        record: Record,
        quotes: Mapping[Guess, tuple[str, bytes, bytes]] | None = None,
        left_out: Iterable[Seat] = (),
    ) -> Scored:
        """The final entry of a round with several guessers.

        `quotes` has the text, message and salt of each guess from another machine. It is None for
        a round that bots have played out at once.
        """
        scoring = []
        for guess in record.guesses:
            assert guess.seat is not None
            text, sealed, salt = (quotes or {}).get(guess) or (guess.text, None, b"")
            when = (guess.millis, guess.marks)
            scoring.append(Scoring(guess.seat, text, *when, guess.accepted, sealed, salt))
        secret = (self.word, self.alternatives, self.salt, self.offered)
        picture, millis = pack_marks(map(fit, record.marks)), round(1000 * record.seconds)
        out, live = tuple(sorted(left_out)), quotes is not None
        return Scored(key, *secret, picture, tuple(scoring), out, millis, live, self._logged)
