"""Amulet as a `Game`."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import asdict

from honor_core.amulet import actions, events, needs, rules
from honor_core.amulet.actions import Action
from honor_core.amulet.bots import Easy, Medium
from honor_core.amulet.hard import Hard
from honor_core.amulet.state import Settings, State, View, view_of
from honor_core.amulet.summary import summarise
from honor_core.amulet.track import LEGS, Track
from honor_core.amulet.transcript import transcript
from honor_core.game import (
    Bot,
    Choice,
    Event,
    Game,
    Judge,
    Over,
    Roll,
    Seat,
    Setup,
    Sketch,
    SketchResult,
    Transition,
)
from honor_core.house_rules import SKETCH_RULES, HouseRule

_BOTS: dict[str, type[Bot[View, Action]]] = {"easy": Easy, "medium": Medium, "hard": Hard}


class Amulet(Game[State, View, Action]):
    id = "amulet"
    title = "Amulet"
    blurb = "Race past six obstacles, and keep an Amulet to win with."
    seat_counts = range(2, 5)
    default_seats = ("you", "easy", "medium")
    house_rules = (
        HouseRule("length", "Track length", "Spaces to FINISH.", range(28, 85, LEGS), 56),
        HouseRule("spinner", "Spinner", "The highest spin.", range(3, 9), 6),
        HouseRule("amulets", "Amulets", "How many of the 45 cards are Amulets.", (9, 3), 9),
        HouseRule(
            "sketch", "Crossover", "Play Pictionary to pass an obstacle.", ("off", "on"), "off"
        ),
        *SKETCH_RULES,
    )
    lucky_roll = needs.SPIN

    def start(self, setup: Setup) -> State:
        settings = Settings(
            Track(int(setup.rules["length"])),
            spinner=int(setup.rules["spinner"]),
            amulets=int(setup.rules["amulets"]),
            sketch=setup.rules["sketch"] == "on",
        )
        return rules.start(settings, setup.seats)

    def need(self, state: State) -> Choice[Action] | Roll | Sketch | Over:
        return needs.need(state)

    def apply(
        self, state: State, answer: Action | int | SketchResult
    ) -> tuple[State, tuple[Event, ...]]:
        return rules.apply(state, answer)

    def view(self, state: State, seat: Seat | None) -> View:
        return view_of(state, seat)

    def mask(self, event: Event, seat: Seat | None) -> Event:
        return events.mask(event, seat)

    def describe(self, event: Event, names: Sequence[str]) -> str | None:
        return events.describe(event, names)

    def summarise(self, events: Sequence[Event], names: Sequence[str]) -> str | None:
        return summarise(events, names)

    def parse(self, notation: str) -> Action:
        return actions.parse(notation)

    def turn(self, state: State) -> int:
        return state.turn

    def snapshot(self, state: State) -> object:
        return asdict(state)

    def bot(self, level: str) -> Bot[View, Action]:
        return _BOTS[level]()

    def judge(self) -> Judge[State, View, Action]:
        from honor_core.amulet.judge import AmuletJudge

        return AmuletJudge()

    def transcript(
        self, start: State, transitions: Iterable[Transition[State]]
    ) -> Iterator[dict[str, object]]:
        return transcript(start, transitions)

    def masked_transcript(
        self, start: State, transitions: Sequence[Transition[State]], seats: Collection[Seat]
    ) -> Iterator[dict[str, object]]:
        return transcript(start, transitions, hidden=set(range(len(start.hands))) - set(seats))
