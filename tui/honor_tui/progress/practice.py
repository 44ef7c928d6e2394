"""What practice keeps: its bests, the words that were guessed, and the latest pictures."""

from dataclasses import field, replace

from honor_core.frozen import frozen
from honor_core.sketch.record import Ending, Guess
from honor_tui.progress.numbers import Count, Seconds

MOST_OWN_PICTURES = 60
MOST_BOT_PICTURES = 30
MOST_PICTURE_BYTES = 600_000
"""For all of them. One picture has at most 100,000."""
MOST_GUESSES = 20


@frozen
class Picture:
    id: str
    word: str
    """In the language in which it was played, as are the guesses."""
    own: bool
    """The person drew it, and not the bot."""
    level: str
    """The bot's."""
    ending: Ending
    seconds: Seconds
    guesses: tuple[Guess, ...]
    marks: bytes
    """Packed by `pack_picture`."""


@frozen
class Quickest:
    seconds: Seconds
    word: str


@frozen
class Bests:
    score: Count = 0
    """In one sitting."""
    round: Count = 0
    in_a_row: Count = 0
    guessing: Quickest | None = None
    drawing: Quickest | None = None

    def merged(self, other: "Bests") -> "Bests":
        """The better of each. A tie goes to this one."""
        return Bests(
            max(self.score, other.score),
            max(self.round, other.round),
            max(self.in_a_row, other.in_a_row),
            _quicker(self.guessing, other.guessing),
            _quicker(self.drawing, other.drawing),
        )


def _quicker(*times: Quickest | None) -> Quickest | None:
    return min(filter(None, times), key=lambda time: time.seconds, default=None)


@frozen
class Practice:
    bests: Bests = field(default_factory=Bests)
    guessed: tuple[str, ...] = ()
    """The built-in words that the person has guessed, by their English names."""
    had_guessed: tuple[str, ...] = ()
    """Those that the bot has guessed from the person's pictures."""
    gallery: tuple[Picture, ...] = ()
    """The latest last."""

    def with_bests(self, bests: Bests) -> "Practice":
        return replace(self, bests=self.bests.merged(bests))

    def with_word(self, word: str, *, own: bool) -> "Practice":
        """A word was guessed. With `own`, the person drew it."""
        if word in (self.had_guessed if own else self.guessed):
            return self
        if own:
            return replace(self, had_guessed=(*self.had_guessed, word))
        return replace(self, guessed=(*self.guessed, word))

    def with_picture(self, picture: Picture) -> "Practice":
        """It replaces one with the same id. The oldest make room for it, the bot's first."""
        picture = replace(picture, guesses=picture.guesses[-MOST_GUESSES:])
        by_id = {each.id: each for each in (*self.gallery, picture)}
        own = [each for each in by_id.values() if each.own][-MOST_OWN_PICTURES:]
        bots = [each for each in by_id.values() if not each.own][-MOST_BOT_PICTURES:]
        kept, size = set(), 0
        for each in reversed([*bots, *own]):
            if (size := size + len(each.marks)) <= MOST_PICTURE_BYTES:
                kept.add(each.id)
        return replace(self, gallery=tuple(each for each in by_id.values() if each.id in kept))
