"""A round in which a bot guesses, played out at once on a simulated clock."""

from collections.abc import Sequence

from honor_core.chance import Stream
from honor_core.sketch.artist import draw
from honor_core.sketch.canvas import Canvas
from honor_core.sketch.guesser import Guesser
from honor_core.sketch.hints import hint
from honor_core.sketch.marks import Mark
from honor_core.sketch.matching import judge
from honor_core.sketch.record import Ending, Guess, Record, Verdict
from honor_core.sketch.vocabulary import alternatives

_SECONDS_A_MARK = 0.3
_MOST_OF_THE_TIME = 0.4
"""The picture is finished before the first letter shows."""
_TICKS_A_SECOND = 2


def drawing_seconds(marks: Sequence[Mark], seconds: float) -> float:
    """How long a bot takes over these marks in a round of so many seconds."""
    return min(len(marks) * _SECONDS_A_MARK, seconds * _MOST_OF_THE_TIME)


def play_round(
    word: str, guesser_level: str, seconds: float, hints: bool, chance: Stream
) -> Record:
    """One bot draws the word, and another guesses."""
    return guess_round(word, draw(word, chance), guesser_level, seconds, hints, chance)


def guess_round(
    word: str, marks: Sequence[Mark], level: str, seconds: float, hints: bool, chance: Stream
) -> Record:
    """A bot guesses at these marks as they appear at a bot's pace."""
    salt = chance.below(1 << 64).to_bytes(8)
    guesser = Guesser(level, chance)
    duration = drawing_seconds(marks, seconds)
    canvas = Canvas()
    drawn = 0
    guesses: list[Guess] = []
    for tick in range(int(seconds * _TICKS_A_SECOND)):
        now = tick / _TICKS_A_SECOND
        if not guesser.is_ready(now):
            continue
        while drawn < len(marks) and drawn * duration <= now * len(marks):
            canvas.apply(marks[drawn])
            drawn += 1
        blanks = hint(word, now / seconds, salt) if hints else ""
        if text := guesser.look(canvas.pixels, blanks, now):
            verdict = judge(text, word, alternatives(word))
            guesser.heard(text, verdict)
            guesses.append(Guess(text, verdict, drawn))
            if verdict is Verdict.RIGHT:
                return Record(word, tuple(marks[:drawn]), tuple(guesses), Ending.GUESSED, now)
    return Record(word, tuple(marks), tuple(guesses), Ending.TIME, float(seconds))
