"""The rules of Doodle between rounds. A round's own are in `honor_core.sketch.round`."""

from dataclasses import replace

from honor_core.doodle.events import Drew, GotIt, LapBegan, Skipped, Won
from honor_core.doodle.state import State
from honor_core.errors import IllegalAnswerError
from honor_core.game import Event, GroupResult, Ranking
from honor_core.sketch.scoring import points_of

Outcome = tuple[State, tuple[Event, ...]]

MOST_FOR_TWO_LAPS = 8


def usual_laps(players: int) -> int:
    return 2 if players <= MOST_FOR_TWO_LAPS else 1


def add_seat(state: State) -> State:
    """Seats draw in order, so the newcomer draws at the end of this lap."""
    return replace(state, scores=(*state.scores, 0), gained=(*state.gained, 0))


def ranking(state: State) -> Ranking:
    return Ranking(state.scores.index(max(state.scores)), state.scores)


def finish_round(state: State, result: GroupResult) -> Outcome:
    _check(state, result)
    points = points_of(result, state.drawer, state.seconds)
    events: list[Event] = [
        GotIt(seat, millis, points[seat], seat in result.accepted) for seat, millis in result.times
    ]
    if result.skipped:
        events.append(Skipped(state.drawer, result.skipped, result.word))
    else:
        counts = len(result.times), len(points) - 1
        events.append(Drew(state.drawer, result.word, *counts, points[state.drawer]))
    gained = tuple(points.get(seat, 0) for seat in range(len(state.scores)))
    scores = tuple(map(sum, zip(state.scores, gained, strict=True)))
    after, more = _next_drawer(replace(state, scores=scores, gained=gained))
    return after, (*events, *more)


def _next_drawer(state: State) -> Outcome:
    if state.drawer + 1 < len(state.scores):
        return replace(state, drawer=state.drawer + 1, turn=state.turn + 1), ()
    if state.lap < state.laps:
        after = replace(state, drawer=0, lap=state.lap + 1, turn=state.turn + 1)
        return after, (LapBegan(after.lap, after.laps),)
    return replace(state, over=True), (Won(ranking(state).winners, max(state.scores)),)


def _check(state: State, result: GroupResult) -> None:
    seats = [*(seat for seat, _ in result.times), *result.missed]
    times = [millis for _, millis in result.times]
    guessers = set(range(len(state.scores))) - {state.drawer}
    if len(set(seats)) < len(seats) or not guessers.issuperset(seats):
        raise IllegalAnswerError("Each seat but the drawer's guesses, and counts once.")
    if times != sorted(times) or not all(0 <= each <= 1000 * state.seconds for each in times):
        raise IllegalAnswerError("Right guesses come in order, and before the time is up.")
    if result.skipped and seats:
        raise IllegalAnswerError("Nobody scores when the drawer is skipped.")
