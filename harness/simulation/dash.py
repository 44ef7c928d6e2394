"""A very short game with every kind of need, so that thousands of tables can be simulated."""

from typing import NamedTuple

from honor_core.errors import IllegalAnswerError, MalformedChoiceError
from honor_core.game import Choice, Game, Over, Roll, Sketch
from honor_core.house_rules import SKETCH_RULES

GOAL = 12
ACTIONS = ("walk", "rest", "draw")


class State(NamedTuple):
    places: tuple
    turn: int = 1
    roll: int = 0
    drawing: bool = False

    @property
    def seat(self):
        return (self.turn - 1) % len(self.places)


class Dash(Game):
    """Roll, then walk that far or rest for one step. On a five or six you may draw instead."""

    id, title, blurb = "dash", "Dash", "First to twelve."
    seat_counts = range(2, 5)
    default_seats = ("you", "easy")
    house_rules = SKETCH_RULES
    lucky_roll = "die"

    def start(self, setup):
        return State((0,) * setup.seats)

    def need(self, state):
        if max(state.places) >= GOAL:
            return Over(state.places.index(max(state.places)))
        if state.drawing:
            return Sketch(state.seat, (state.seat + 1) % len(state.places))
        if state.roll:
            return Choice(state.seat, ACTIONS if state.roll >= 5 else ACTIONS[:2])
        return Roll(state.seat, 6, "die")

    def apply(self, state, answer):
        need = self.need(state)
        if isinstance(need, Roll):
            return state._replace(roll=answer), (("rolled", state.seat, answer),)
        if isinstance(need, Choice) and answer not in need.options:
            raise IllegalAnswerError("Only a five or a six lets you draw.")
        if answer == "draw":
            return state._replace(drawing=True), ()
        steps = {"walk": state.roll, "rest": 1}[answer] if not state.drawing else 1 + 6 * answer.won
        places = tuple(p + steps * (seat == state.seat) for seat, p in enumerate(state.places))
        return State(places, state.turn + 1), (("moved", state.seat, steps),)

    def view(self, state, seat):
        return state

    def describe(self, event, names):
        return f"{names[event[1]]} {event[0]} {event[2]}."

    def parse(self, notation):
        if notation not in ACTIONS:
            raise MalformedChoiceError(f"{notation!r} is not a move.")
        return notation

    def turn(self, state):
        return state.turn

    def snapshot(self, state):
        return list(state)

    def bot(self, level):
        return self

    def choose(self, view, options, chance):
        return chance.choice(["walk"] * ("walk" in options) + list(options))


GAME = Dash()
