"""What every game is: a pure state machine that says what it needs next.

- A state is frozen, and the same at every peer. Screens and bots get a seat's view of it.
- The rules draw no random number, so a game is its list of answers.
- An answer that the rules refuse raises `IllegalAnswerError`, whose message names the rule.
"""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator, Sequence
from enum import StrEnum
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from honor_core.chance import Stream
from honor_core.frozen import frozen
from honor_core.house_rules import HouseRule, Rules

__all__ = [
    "LEVELS",
    "AnyGame",
    "Bot",
    "Chances",
    "Choice",
    "Event",
    "Game",
    "GroupResult",
    "GroupSketch",
    "Judge",
    "Need",
    "Over",
    "Progress",
    "Question",
    "Ranking",
    "Roll",
    "Seat",
    "Setup",
    "Sketch",
    "SketchResult",
    "Skip",
    "Transition",
]

Seat = int
Event = object
"""Something that happened: a frozen dataclass that each game defines for itself."""
Chances = tuple[float, ...]
"""Each seat's chance of winning. They add up to 1."""

S = TypeVar("S")
V = TypeVar("V")
A = TypeVar("A")
S_contra = TypeVar("S_contra", contravariant=True)
V_contra = TypeVar("V_contra", contravariant=True)
A_contra = TypeVar("A_contra", contravariant=True)

LEVELS = ("easy", "medium", "hard")


@frozen
class Choice(Generic[A]):
    """A seat must pick one of the options, even if there is only one."""

    seat: Seat
    options: tuple[A, ...]


@frozen
class Roll:
    """A die, spinner or deck must give a random number from 1 to `sides`."""

    seat: Seat
    sides: int
    kind: str
    """What is rolled, in the game's own word: "spin", "die", "traffic", "card"."""
    automatic: bool = False
    """True if the roll is made without waiting for a key press, as in the opening deal."""


@frozen
class Sketch:
    """A round of Pictionary must be played."""

    guesser: Seat
    drawer: Seat
    attempt: int = 1
    """Which of the guesser's three tries this is."""


@frozen
class GroupSketch:
    """A round must be played in which several seats guess at once."""

    drawer: Seat
    guessers: tuple[Seat, ...]


@frozen
class Over:
    """The game has ended."""

    winner: Seat


@frozen
class Ranking(Over):
    """The game has ended on points. `winner` is the lowest seat among those with the most."""

    scores: tuple[int, ...]

    @property
    def winners(self) -> tuple[Seat, ...]:
        return tuple(seat for seat, score in enumerate(self.scores) if score == max(self.scores))


Need = Choice[Any] | Roll | Sketch | GroupSketch | Over


@frozen
class SketchResult:
    """The answer to a `Sketch`. The word is empty when a coin toss replaced the round."""

    won: bool
    word: str = ""


class Skip(StrEnum):
    """Why a drawer's turn counted for nothing."""

    AWAY = "away"
    SILENT = "silent"
    BLANK = "blank"


@frozen
class GroupResult:
    """The answer to a `GroupSketch`. The word is empty if the drawer never disclosed one."""

    word: str = ""
    times: tuple[tuple[Seat, int], ...] = ()
    """Who got it and after how many milliseconds, the first first."""
    missed: tuple[Seat, ...] = ()
    """The guessers who were present and did not get it."""
    skipped: Skip | None = None
    accepted: tuple[Seat, ...] = ()
    """Those who got it because the drawer accepted a guess that did not match."""


@frozen
class Question:
    """A number that a game asks each person for before it starts."""

    text: str
    values: range


@frozen
class Setup:
    rules: Rules
    """A value for every house rule."""
    answers: tuple[int | None, ...]
    """One item a seat: its answer to the game's question, or None."""

    @property
    def seats(self) -> int:
        return len(self.answers)


@frozen
class Transition(Generic[S]):
    """One step of a game: the need, its answer, and the state and events that resulted."""

    need: Need
    answer: object
    state: S
    events: tuple[Event, ...]


class Bot(Protocol[V_contra, A]):
    def choose(self, view: V_contra, options: Sequence[A], chance: Stream) -> A:
        """Pick one of the options. Take any randomness from `chance`, so that games repeat."""


class Progress(NamedTuple):
    """How far a seat has got."""

    rank: tuple[int, ...]
    """The greater, the farther."""
    words: str


class Judge(Protocol[S_contra, V_contra, A_contra]):
    """What a review needs to know of a game. The game's states must be hashable."""

    def chances(self, state: S_contra) -> Chances:
        """If a choice is due, they are what a good one would leave."""

    def worth(self, view: V_contra, options: Sequence[A_contra]) -> list[float]:
        """The chooser's chance after each option. Empty if the choice can't be judged."""

    def progress(self, state: S_contra, seat: Seat) -> Progress: ...

    def name(self, action: A_contra) -> str:
        """The action in a few words, such as "discard Owl"."""


class Game(ABC, Generic[S, V, A]):
    """The rules of one game, over its states `S`, views `V` and actions `A`.

    `str(action)` is the action's notation, which logs store and `parse` reads.
    """

    id: str
    title: str
    blurb: str
    seat_counts: range
    default_seats: tuple[str, ...]
    house_rules: tuple[HouseRule, ...] = ()
    question: Question | None = None
    lucky_roll: str = ""
    """The kind of roll that `honor_net.luck` averages."""
    pieces: int = 4
    """How many pieces its players choose from."""
    drop_in: bool = False
    """Its only need is `GroupSketch`, and people may come and go.

    A newcomer adds a seat, no bot stands in for anyone, and each person has their own keyboard.
    """

    @abstractmethod
    def start(self, setup: Setup) -> S: ...

    @abstractmethod
    def need(self, state: S) -> Choice[A] | Roll | Sketch | GroupSketch | Over: ...

    @abstractmethod
    def apply(self, state: S, answer: A | int | SketchResult) -> tuple[S, tuple[Event, ...]]:
        """The state after an answer to `need(state)`, and the events that it caused.

        A game that needs a `GroupSketch` has `GroupResult` for its `A`.
        """

    def add_seat(self, state: S) -> S:
        """The state with one more seat, the last. Only a `drop_in` game is asked."""
        raise NotImplementedError

    def scores(self, state: S) -> tuple[int, ...]:
        """Each seat's points so far, in a game that ends in a `Ranking`."""
        return ()

    @abstractmethod
    def view(self, state: S, seat: Seat | None) -> V:
        """What a seat may see. A spectator is None."""

    def mask(self, event: Event, seat: Seat | None) -> Event:
        """The event as a seat may see it."""
        return event

    @abstractmethod
    def describe(self, event: Event, names: Sequence[str]) -> str | None:
        """A masked event as a short sentence, or None if it is not worth a line."""

    def summarise(self, events: Sequence[Event], names: Sequence[str]) -> str | None:
        """The masked events of one turn so far, as one line for a screen's log.

        With None, the log has a line for each event.
        """
        return None

    @abstractmethod
    def parse(self, notation: str) -> A:
        """Read an action, or raise `MalformedChoiceError`."""

    @abstractmethod
    def turn(self, state: S) -> int:
        """The number of the turn in progress, or of the winning turn. 0 before the first."""

    @abstractmethod
    def snapshot(self, state: S) -> object:
        """The whole state as JSON data, from which `state_hash` is made."""

    @abstractmethod
    def bot(self, level: str) -> Bot[V, A]:
        """The built-in bot of one of the `LEVELS`."""

    def judge(self) -> Judge[S, V, A] | None:
        """Without one, the end of a game has no chances, mistakes or luck."""
        return None

    def transcript(
        self, start: S, transitions: Iterable[Transition[S]]
    ) -> Iterator[dict[str, object]]:
        """The lines of `replay --json`: this game's part of the header, then each whole turn."""
        yield {}
        for transition in transitions:
            yield {"answer": str(transition.answer), "state": self.snapshot(transition.state)}

    def masked_transcript(
        self, start: S, transitions: Sequence[Transition[S]], seats: Collection[Seat]
    ) -> Iterator[dict[str, object]]:
        """The transcript with only what these seats may see, for a game that is still going on.

        By default this is the full transcript if the game hides nothing from a spectator, and
        otherwise only the turn number of each answer.
        """
        states = (start, *(transition.state for transition in transitions))
        if all(self.view(state, None) == state for state in states):
            yield from self.transcript(start, transitions)
        else:
            yield {}
            for state in states[:-1]:
                yield {"turn": self.turn(state)}


AnyGame = Game[Any, Any, Any]
