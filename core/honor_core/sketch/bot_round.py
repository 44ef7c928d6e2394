"""A round in which a bot guesses, played out at once on a simulated clock."""

from collections.abc import Collection, Sequence

from honor_core.chance import Stream
from honor_core.sketch.artist import draw
from honor_core.sketch.guesser import Guesser
from honor_core.sketch.marks import Mark
from honor_core.sketch.record import Record
from honor_core.sketch.round import Round, RoundRules
from honor_core.sketch.vocabulary import alternatives

_SECONDS_A_MARK = 0.3
_MAX_DRAWING_SHARE = 0.4
"""A bot draws for at most this fraction of a round, so it is done before a letter shows."""
_TICKS_A_SECOND = 2
_GUESSER = 0


def drawing_seconds(marks: Sequence[Mark], seconds: float) -> float:
    """How long a bot takes to draw these marks, in a round that lasts `seconds`."""
    return min(len(marks) * _SECONDS_A_MARK, seconds * _MAX_DRAWING_SHARE)


def play_round(
    word: str,
    guesser_level: str,
    seconds: float,
    hints: bool,
    chance: Stream,
    *,
    words: Collection[str] | None = None,
) -> Record:
    """One bot draws the word, and another guesses, keeping to `words` if given."""
    return guess_round(word, draw(word, chance), guesser_level, seconds, hints, chance, words=words)


def guess_round(
    word: str,
    marks: Sequence[Mark],
    level: str,
    seconds: float,
    hints: bool,
    chance: Stream,
    *,
    words: Collection[str] | None = None,
) -> Record:
    """A bot guesses at these marks as they appear at a bot's pace."""
    salt = chance.below(1 << 64).to_bytes(8)
    guesser = Guesser(level, chance, words=words)
    duration = drawing_seconds(marks, seconds)
    round_ = Round(word, alternatives(word), salt, RoundRules(seconds, hints))
    drawn = 0
    for tick in range(int(seconds * _TICKS_A_SECOND)):
        now = tick / _TICKS_A_SECOND
        if not guesser.is_ready(now):
            continue
        while drawn < len(marks) and drawn * duration <= now * len(marks):
            round_.draw([marks[drawn]])
            drawn += 1
        round_.advance(now)
        text = guesser.look(round_.picture.canvas.pixels, round_.hint, now)
        if text and (guess := round_.guess(_GUESSER, text)):
            guesser.heard(text, guess.verdict)
        if round_.ending:
            break
    round_.draw(marks[drawn:])
    round_.advance(seconds)
    record = round_.record(_GUESSER)
    assert record is not None
    return record
