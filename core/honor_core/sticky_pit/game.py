"""Sticky Pit as a `Game`: says what it needs, checks each answer, and hands it to the rules."""

from collections.abc import Iterable, Iterator, Sequence
from importlib import import_module

from honor_core.errors import IllegalAnswerError, UsageError
from honor_core.game import (
    LEVELS,
    Bot,
    Choice,
    Event,
    Game,
    Judge,
    Over,
    Question,
    Roll,
    Seat,
    Setup,
    Sketch,
    SketchResult,
    Transition,
)
from honor_core.house_rules import SKETCH_RULES, HouseRule
from honor_core.sticky_pit import actions, events, rules, transcript
from honor_core.sticky_pit.actions import Action, Ask, Move, Pass, Place
from honor_core.sticky_pit.board import FACES, SEATS, SIDES, Goal
from honor_core.sticky_pit.refusals import WAITING_FOR, why_illegal
from honor_core.sticky_pit.state import Phase, State, View
from honor_core.sticky_pit.summary import summarise

GOAL = HouseRule(
    "goal",
    "Goal",
    "Fill the corner of a diamond or, for a quick game, reach any part of it.",
    ("corner", "diamond"),
    "corner",
)
PASSING = HouseRule(
    "passing",
    "Passing",
    "Strict: pass only when no move gets you nearer. Free: pass whenever you like.",
    ("strict", "free"),
    "strict",
)
COLOURS = Question("How many colours are you wearing?", range(10))

_ROLLS = {
    Phase.OPENING: ("start", rules.roll_to_start),
    Phase.ROLL: ("die", rules.roll_to_move),
    Phase.TRAFFIC: ("traffic", rules.roll_for_traffic),
}
"""For each phase that waits for the die: the kind of roll, and what is done with it."""


class StickyPit(Game[State, View, Action]):
    id = "sticky-pit"
    title = "Sticky Pit"
    blurb = "Get four pawns across the traffic. If one is hit, guess a drawing to free it."
    seat_counts = range(len(SEATS), len(SEATS) + 1)
    default_seats = ("you", "easy", "medium", "medium")
    house_rules = (GOAL, PASSING, *SKETCH_RULES)
    question = COLOURS
    lucky_roll = "die"

    def start(self, setup: Setup) -> State:
        if setup.seats != len(SEATS):
            raise UsageError(f"{self.title} has {len(SEATS)} seats, not {setup.seats}.")
        for answer in setup.answers:
            if answer is not None and answer not in COLOURS.values:
                raise UsageError(f"{answer!r} is not a number of colours. Say 0 to 9, or skip it.")
        state = State(Goal(str(setup.rules[GOAL.key])), setup.rules[PASSING.key] == "free")
        return rules.open_game(state, setup.answers)

    def need(self, state: State) -> Choice[Action] | Roll | Sketch | Over:
        if state.options:
            return Choice(state.seat, state.options)
        if state.phase in _ROLLS:
            return Roll(state.seat, SIDES, _ROLLS[state.phase][0])
        if state.phase is Phase.SKETCH:
            tried = state.tried[state.seat]
            return Sketch(state.seat, tried[-1], len(tried))
        return Over(state.seat)

    def apply(self, state: State, answer: Action | int | SketchResult) -> rules.Outcome:
        if type(answer) is int and state.phase in _ROLLS:
            if answer not in FACES:
                raise IllegalAnswerError(f"The die shows 1 to {SIDES}, not {answer}.")
            return _ROLLS[state.phase][1](state, answer)
        if isinstance(answer, Move | Pass | Ask | Place):
            if refusal := why_illegal(state, answer):
                raise IllegalAnswerError(refusal)
            if isinstance(answer, Ask):
                return rules.ask(state, answer.drawer)
            if isinstance(answer, Place):
                return rules.place(state, answer.target)
            return rules.move_or_pass(state, answer)
        if isinstance(answer, SketchResult) and state.phase is Phase.SKETCH:
            return rules.finish_sketch(state, answer)
        raise IllegalAnswerError(WAITING_FOR[state.phase])

    def view(self, state: State, seat: Seat | None) -> View:
        return state

    def describe(self, event: Event, names: Sequence[str]) -> str | None:
        return events.describe(event, names)

    def summarise(self, events: Sequence[Event], names: Sequence[str]) -> str | None:
        return summarise(events, names)

    def parse(self, notation: str) -> Action:
        return actions.parse(notation)

    def turn(self, state: State) -> int:
        return state.turn

    def snapshot(self, state: State) -> object:
        return transcript.snapshot(state)

    def bot(self, level: str) -> Bot[View, Action]:
        if level not in LEVELS:
            raise UsageError(f"There is no bot {level!r}. Choose from {', '.join(LEVELS)}.")
        bot: Bot[View, Action] = import_module(f"honor_core.sticky_pit.bots.{level}").BOT
        return bot

    def judge(self) -> Judge[State, View, Action]:
        from honor_core.sticky_pit.judge import StickyPitJudge

        return StickyPitJudge()

    def transcript(
        self, start: State, transitions: Iterable[Transition[State]]
    ) -> Iterator[dict[str, object]]:
        return transcript.transcript(start, transitions)
