"""The story of a game: each seat's chances turn by turn, the choices that cost, and the luck.

- A choice is judged from its seat's view, so no hidden card or later roll can change its cost.
- A roll's luck is the chances that it left, less their mean over all that it might have shown.
  So every seat's luck is 0 on average, and the seats' luck adds up to 0.
"""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from honor_core.frozen import frozen
from honor_core.game import AnyGame, Chances, Choice, Judge, Over, Progress, Roll, Seat, Transition

__all__ = ["LEAST_COST", "Mistake", "Placing", "Review", "Reviewer", "placings", "review"]

LEAST_COST = 0.005
"""A choice that cost less is no mistake."""


@frozen
class Mistake:
    turn: int
    seat: Seat
    played: Any
    better: Any
    cost: float
    """The chance of winning that the seat gave up, as far as it could tell."""
    answer: int
    """How many answers the game had been given before this one."""


@frozen
class Review:
    start: Chances
    """As the first turn began."""
    chances: tuple[Chances, ...]
    """After each whole turn."""
    mistakes: tuple[Mistake, ...]
    """The costliest first."""
    luck: tuple[float, ...]
    """What all the rolls, spins and draws, whoever made them, added to each seat's chances."""
    own_luck: tuple[float, ...]
    """The part of that which came from the seat's own, once the first turn had begun."""


class Reviewer:
    """Builds a review one transition at a time."""

    def __init__(self, game: AnyGame, judge: Judge[Any, Any, Any], start: Any) -> None:
        self._game, self._judge, self._state = game, judge, start
        self._start = judge.chances(start)
        self._chances: list[Chances] = []
        self._mistakes: list[Mistake] = []
        self._luck = [0.0] * len(self._start)
        self._own_luck = [0.0] * len(self._start)
        self._answers = 0

    @property
    def review(self) -> Review:
        mistakes = sorted(self._mistakes, key=lambda each: -each.cost)
        luck = tuple(self._luck), tuple(self._own_luck)
        return Review(self._start, tuple(self._chances), tuple(mistakes), *luck)

    def add(self, transition: Transition[Any]) -> None:
        game, need, after = self._game, transition.need, transition.state
        turn = game.turn(self._state)
        if isinstance(need, Choice):
            self._weigh_choice(need, transition.answer, turn)
        elif isinstance(need, Roll) and turn:
            got, expected = self._judge.chances(after), self._expected(need)
            self._add_luck(got, expected)
            self._own_luck[need.seat] += got[need.seat] - expected[need.seat]
        if turn and (game.turn(after) > turn or isinstance(game.need(after), Over)):
            self._chances.append(self._judge.chances(after))
        elif not turn and game.turn(after):
            # The deal and the rolls to start count together.
            before, self._start = self._start, self._judge.chances(after)
            self._add_luck(self._start, before)
        self._state = after
        self._answers += 1

    def change_hands(self, seat: Seat) -> None:
        """Someone else has the seat now, and their luck starts here."""
        self._luck[seat] = self._own_luck[seat] = 0.0

    def _weigh_choice(self, need: Choice[Any], played: object, turn: int) -> None:
        if len(need.options) < 2:
            return
        if worth := self._judge.worth(self._game.view(self._state, need.seat), need.options):
            cost = max(worth) - worth[need.options.index(played)]
            if cost >= LEAST_COST:
                better = need.options[worth.index(max(worth))]
                self._mistakes.append(Mistake(turn, need.seat, played, better, cost, self._answers))

    def _expected(self, roll: Roll) -> Chances:
        faces = range(1, roll.sides + 1)
        outcomes = Counter(self._game.apply(self._state, face)[0] for face in faces)
        shares = [
            [chance * ways / roll.sides for chance in self._judge.chances(state)]
            for state, ways in outcomes.items()
        ]
        return tuple(map(sum, zip(*shares, strict=True)))

    def _add_luck(self, got: Chances, expected: Chances) -> None:
        self._luck = [a + b - c for a, b, c in zip(self._luck, got, expected, strict=True)]


def review(game: AnyGame, start: Any, transitions: Iterable[Transition[Any]]) -> Review | None:
    """None for a game that has no `Judge`."""
    if (judge := game.judge()) is None:
        return None
    reviewer = Reviewer(game, judge, start)
    for transition in transitions:
        reviewer.add(transition)
    return reviewer.review


@frozen
class Placing:
    place: int
    """From 1. Those who got equally far share one."""
    seat: Seat
    reached: str


def placings(game: AnyGame, state: Any, seats: int) -> list[Placing]:
    """The winner, if there is one, and then the others by their points or how far they got."""
    need, judge, scores = game.need(state), game.judge(), game.scores(state)
    winner = need.winner if isinstance(need, Over) and not scores else None
    if scores:
        reached = [Progress((score,), f"{score} points") for score in scores]
    else:
        reached = [judge.progress(state, s) if judge else Progress((), "") for s in range(seats)]
    ranks = [(seat == winner, rank) for seat, (rank, _) in enumerate(reached)]
    listed = [
        Placing(1 + sum(other > own for other in ranks), seat, reached[seat].words)
        for seat, own in enumerate(ranks)
    ]
    return sorted(listed, key=lambda each: each.place)
