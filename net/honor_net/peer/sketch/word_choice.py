"""The word of a round that this machine draws: the offers, the pick, and a bot's own choice.

Built-in words go by their English names here and in the log. A person sees and picks their own.
"""

from dataclasses import replace

from honor_core.chance import Stream
from honor_core.sketch.answers import answers_for
from honor_core.sketch.offers import Bots, bots_guess, mixed_offer, offer_for_person, word_for_bot
from honor_core.sketch.own_words import read_entry, unmix
from honor_core.sketch.record import MAX_ALTERNATIVES
from honor_core.sketch.vocabulary import known_as
from honor_core.sketch.word_table import is_listed, name_in
from honor_core.text import plain
from honor_net.errors import NotNowError
from honor_net.peer.context import PeerContext
from honor_net.peer.sketch.secret_word import SecretWord


class WordChoice:
    def __init__(self, context: PeerContext) -> None:
        self._context = context
        self._spent: set[str] = set()
        self._turn: object = None
        self._offered: tuple[str, ...] = ()
        self._built_in: frozenset[str] = frozenset()
        """Those of the offers that are not the table's own."""

    @property
    def first_only(self) -> bool:
        """Release 1.0 has a seat, and its bots would not know a newer word."""
        context = self._context
        others = (m for key, m in context.state.members.items() if m.seats and key != context.me)
        return any(member.supports is None for member in others)

    @property
    def bot_words(self) -> tuple[str, ...] | None:
        """What this machine's bots may guess. None for all that they know."""
        return bots_guess(first_only=True) if self.first_only else None

    def offer(self, turn: object, bots: Bots, *, own_words: bool = True) -> tuple[str, ...]:
        """As the drawer reads it. Within a turn it changes only if bots are left who need it to."""
        state, guessable = self._context.state, bots_guess(self.first_only)
        known = (w in guessable if w in self._built_in else self._known(w) for w in self._offered)
        suits = bots is Bots.NONE or (all if bots is Bots.ALL else any)(known)
        if turn != self._turn or not suits:
            entries, mixed = unmix(state.words if own_words else ())
            own = [word for word in map(plain, entries) if word]
            used, chance = state.offered | self._spent, self._context.chance()
            self._turn = turn
            make = mixed_offer if mixed else offer_for_person
            self._offered = make(own, used, chance, bots, self.first_only)
            self._built_in = frozenset(filter(is_listed, self._offered)).difference(own)
            self._spent.update(self._offered)
        return tuple(map(self._shown, self._offered))

    def pick(self, text: str, bots: Bots) -> SecretWord:
        """One of the latest offers, or a typed word."""
        for word in self._offered:
            if text == self._shown(word):
                if word in self._built_in:
                    return self._secret(word, self._offered, built_in=True)
                return self._own_secret(word)
        if bots is not Bots.ALL:
            return self._secret(text, self._offered, built_in=False)
        known = self._known(known_as(text, self._context.language) or text)
        if known is None:
            raise NotNowError(f"Bots don't know {text!r}. Pick one from their list.")
        return self._secret(known, self._offered, built_in=True)

    def for_bot(self, chance: Stream, bots: Bots, *, own_words: bool = False) -> SecretWord:
        state = self._context.state
        own, used = unmix(state.words)[0] if own_words else (), state.offered | self._spent
        word = word_for_bot(used, chance, bots, self.first_only, own)
        return self._secret(word, (word,), built_in=word not in own)

    def _known(self, text: str) -> str | None:
        word = known_as(read_entry(text).word)
        return word if word in bots_guess(self.first_only) else None

    def _shown(self, word: str) -> str:
        return name_in(word, self._context.language) if word in self._built_in else word

    def _own_secret(self, text: str) -> SecretWord:
        entry = read_entry(text)
        secret = self._secret(entry.word, self._offered, built_in=False)
        others = tuple(dict.fromkeys((*entry.alternatives, *secret.alternatives)))
        return replace(secret, alternatives=others[:MAX_ALTERNATIVES], note=entry.note)

    def _secret(self, word: str, offered: tuple[str, ...], *, built_in: bool) -> SecretWord:
        context = self._context
        salt = context.identity.secret(b"word", context.log.tip.entry.hash)
        answers = answers_for(word, context.state.languages, built_in=built_in)
        self._spent.add(word)
        return SecretWord(
            word, answers.alternatives, salt, offered, answers.languages, answers.translations
        )
