"""The running score in practice."""

from collections.abc import Sequence
from itertools import takewhile

from honor_core.sketch.record import Record
from honor_net.steps import Drawing

USUAL_SECONDS = 90
RULES = (
    "A word that is guessed scores 50, and up to 50 more for speed, whether you drew it or guessed "
    "it. Hard leaves out the easy words and adds 25%, unless you type an easy one. Easy has only "
    "easy words and takes off 20%. No hints adds 25%. Each 15 s less than 90 adds 5%, and each "
    "15 s more takes off 5%."
)
_FOR_LEVEL = {"easy": -20, "medium": 0, "hard": 25}
_FOR_NO_HINTS = 25
_SECONDS_A_PERCENT = 3


def is_hit(record: Record) -> bool:
    """A blank picture frees a pawn in a game, but earns nothing here."""
    return record.guessed


def points(record: Record, seconds: int) -> int:
    """50 for a word that was guessed, and up to 50 more for the time that was left."""
    return 50 + round(50 * max(0, 1 - record.seconds / seconds)) if is_hit(record) else 0


def percent(level: str, seconds: int, hints: bool) -> int:
    """What these settings score, where the usual ones score 100."""
    for_time = round((USUAL_SECONDS - seconds) / _SECONDS_A_PERCENT)
    return 100 + _FOR_LEVEL[level] + for_time + _FOR_NO_HINTS * (not hints)


def points_at(record: Record, percent: int) -> int:
    """Speed is measured against the usual time, or a longer timer would score more."""
    return round(points(record, USUAL_SECONDS) * percent / 100)


def streak(rounds: Sequence[Drawing]) -> int:
    return sum(1 for _ in takewhile(is_hit, (played.record for played in reversed(rounds))))


def tally(rounds: Sequence[Drawing], drawer: int) -> str:
    hits = [is_hit(played.record) for played in rounds if played.drawer == drawer]
    return f"{sum(hits)} of {len(hits)}"
