"""Doodle as a `Game`. It has no choices and no rolls: each need is a round."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict

from honor_core.chance import Stream
from honor_core.doodle import events, rules
from honor_core.doodle.state import State
from honor_core.errors import IllegalAnswerError, MalformedChoiceError, UsageError
from honor_core.game import (
    LEVELS,
    Event,
    Game,
    GroupResult,
    GroupSketch,
    Ranking,
    Seat,
    Setup,
    Transition,
)
from honor_core.house_rules import OWN_WORDS, SKETCH_RULES, TIMER, HouseRule

LAPS = HouseRule(
    "laps",
    "Laps",
    "How often everyone draws. Auto is twice, or once above eight players.",
    ("auto", *range(1, 11)),
    "auto",
)


class _NoChoices:
    """The bots that draw and guess are in `honor_core.sketch`, and are picked by level."""

    def choose(self, view: State, options: Sequence[GroupResult], chance: Stream) -> GroupResult:
        raise IllegalAnswerError("Doodle has no choices.")


class Doodle(Game[State, State, GroupResult]):
    id = "doodle"
    title = "Doodle"
    blurb = "Take turns to draw, while everyone else races to guess."
    seat_counts = range(2, 25)
    default_seats = ("you", "easy", "easy", "medium")
    house_rules = (LAPS, *SKETCH_RULES, OWN_WORDS)
    pieces = 24
    drop_in = True

    def start(self, setup: Setup) -> State:
        if setup.seats not in self.seat_counts:
            raise UsageError(f"{self.title} has 2 to 24 seats, not {setup.seats}.")
        given, zeros = setup.rules[LAPS.key], (0,) * setup.seats
        laps = given if isinstance(given, int) else rules.usual_laps(setup.seats)
        return State(laps, int(setup.rules[TIMER.key]), zeros, zeros)

    def need(self, state: State) -> GroupSketch | Ranking:
        if state.over:
            return rules.ranking(state)
        others = tuple(seat for seat in range(len(state.scores)) if seat != state.drawer)
        return GroupSketch(state.drawer, others)

    def apply(self, state: State, answer: object) -> rules.Outcome:
        if state.over:
            raise IllegalAnswerError("The game is over.")
        if not isinstance(answer, GroupResult):
            raise IllegalAnswerError("The game is waiting for a round to be drawn and guessed.")
        return rules.finish_round(state, answer)

    def add_seat(self, state: State) -> State:
        if state.over or len(state.scores) + 1 not in self.seat_counts:
            raise IllegalAnswerError("The game has no room for another seat.")
        return rules.add_seat(state)

    def scores(self, state: State) -> tuple[int, ...]:
        return state.scores

    def view(self, state: State, seat: Seat | None) -> State:
        return state

    def describe(self, event: Event, names: Sequence[str]) -> str | None:
        return events.describe(event, names)

    def parse(self, notation: str) -> GroupResult:
        raise MalformedChoiceError(f"{self.title} has no choices.")

    def turn(self, state: State) -> int:
        return state.turn

    def snapshot(self, state: State) -> object:
        return asdict(state)

    def bot(self, level: str) -> _NoChoices:
        if level not in LEVELS:
            raise UsageError(f"There is no bot {level!r}. Choose from {', '.join(LEVELS)}.")
        return _NoChoices()

    def transcript(
        self, start: State, transitions: Iterable[Transition[State]]
    ) -> Iterator[dict[str, object]]:
        yield {"laps": start.laps}
        before = start
        for transition in transitions:
            result, after = transition.answer, transition.state
            assert isinstance(result, GroupResult)
            yield {
                "turn": before.turn,
                "lap": before.lap,
                "drawer": before.drawer,
                "word": result.word or None,
                "skipped": result.skipped and result.skipped.value,
                "got_it": [
                    {"seat": seat, "seconds": millis / 1000, "accepted": seat in result.accepted}
                    for seat, millis in result.times
                ],
                "points": list(after.gained),
                "scores": list(after.scores),
                "winner": rules.ranking(after).winner if after.over else None,
            }
            before = after
