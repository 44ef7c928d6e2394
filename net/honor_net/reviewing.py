"""Reviews a game from a table's steps, at once or without holding up the event loop."""

import asyncio
from collections.abc import Hashable, Iterator, Sequence
from functools import lru_cache
from itertools import islice, pairwise
from threading import Lock

from honor_core.frozen import frozen
from honor_core.game import Seat
from honor_core.review import Mistake, Review, Reviewer
from honor_net.news import changed_hands
from honor_net.steps import Step

SHOWN = 3
_STEPS_AT_A_TIME = 25
"""A thread can't be cancelled, so each is given only a moment's work."""


def _follow(reviewer: Reviewer, step: Step) -> None:
    for seat in changed_hands(step.changes):
        reviewer.change_hands(seat)
    if step.transition:
        reviewer.add(step.transition)


class _Job:
    def __init__(self) -> None:
        self._lock = Lock()
        self._reviewer: Reviewer | None = None
        self._left: Iterator[Step] = iter(())

    def advance(self, steps: Sequence[Step], most: int) -> Review | None:
        """The review, once no step is left. The game must have a judge."""
        with self._lock:
            if self._reviewer is None:
                game, judge = steps[0].game, steps[0].game.judge()
                assert judge
                self._reviewer, self._left = Reviewer(game, judge, steps[0].state), iter(steps)
            taken = list(islice(self._left, most))
            for step in taken:
                _follow(self._reviewer, step)
            return None if len(taken) == most else self._reviewer.review


@lru_cache(maxsize=2)
def _shared_job(game: Hashable) -> _Job:
    return _Job()


def review_steps(steps: Sequence[Step]) -> Review | None:
    """None if the game has no judge. A seat's luck counts from when its last player took it."""
    return _Job().advance(steps, len(steps) + 1) if steps[0].game.judge() else None


async def review_in_background(steps: Sequence[Step]) -> Review | None:
    """The same. Those who ask about one game, as a gateway's guests do, share the work."""
    if steps[0].game.judge() is None:
        return None
    job = _shared_job(tuple((step.state, changed_hands(step.changes)) for step in steps))
    while (review := await asyncio.to_thread(job.advance, steps, _STEPS_AT_A_TIME)) is None:
        pass
    return review


def step_before(steps: Sequence[Step], mistake: Mistake) -> int:
    """The index of the step at which the choice was due."""
    return [index for index, step in enumerate(steps) if step.transition][mistake.answer] - 1


def costliest(review: Review, steps: Sequence[Step], seats: Sequence[Seat]) -> list[Mistake]:
    """Those of the players now in `seats`, made up with the others' if they have too few."""
    answers, since = 0, dict.fromkeys(seats, 0)
    for step in steps:
        since |= {seat: answers for seat in changed_hands(step.changes) if seat in since}
        answers += step.transition is not None
    own_first = sorted(review.mistakes, key=lambda m: m.answer < since.get(m.seat, answers))
    return sorted(own_first[:SHOWN], key=lambda mistake: -mistake.cost)


@frozen
class Round:
    """One turn of a game with points. A seat that was added later has 0."""

    turn: int
    word: str
    points: tuple[int, ...]
    scores: tuple[int, ...]
    """With those points."""


def rounds_in(steps: Sequence[Step]) -> list[Round]:
    before, found = (0,) * len(steps[-1].scores), []
    for earlier, step in pairwise(steps):
        if step.transition and step.scores:
            scores = (*step.scores, *before[len(step.scores) :])
            points = tuple(now - then for now, then in zip(scores, before, strict=True))
            word = step.drawing.record.word if step.drawing else ""
            found.append(Round(earlier.turn, word, points, scores))
            before = scores
    return found
