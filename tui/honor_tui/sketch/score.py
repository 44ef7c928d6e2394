"""The running score in practice."""

from collections.abc import Sequence
from itertools import takewhile

from honor_core.sketch.record import Record
from honor_net.steps import Drawing


def is_hit(record: Record) -> bool:
    """A blank picture frees a pawn in a game, but earns nothing here."""
    return record.guessed


def points(record: Record, seconds: int) -> int:
    """50 for a word that was guessed, and up to 50 more for the time that was left."""
    return 50 + round(50 * (1 - record.seconds / seconds)) if is_hit(record) else 0


def streak(rounds: Sequence[Drawing]) -> int:
    return sum(1 for _ in takewhile(is_hit, (played.record for played in reversed(rounds))))


def tally(rounds: Sequence[Drawing], drawer: int) -> str:
    hits = [is_hit(played.record) for played in rounds if played.drawer == drawer]
    return f"{sum(hits)} of {len(hits)}"
