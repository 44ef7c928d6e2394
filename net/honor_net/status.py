"""A snapshot of a table, for screens. It is frozen, and its text has no control characters."""

from dataclasses import replace
from enum import StrEnum

from honor_core.errors import Problem
from honor_core.frozen import frozen
from honor_core.game import Need, Seat
from honor_core.house_rules import Rules
from honor_core.sketch.marks import Mark
from honor_core.sketch.record import Guess
from honor_core.text import ENGLISH

__all__ = [
    "MAX_CHAT",
    "NUDGE_GRACE",
    "SECOND_ENDING",
    "Connection",
    "GotAlong",
    "GotIt",
    "Phase",
    "Player",
    "Presence",
    "RoundView",
    "SeatInfo",
    "Standing",
    "Status",
]

MAX_CHAT = 200
"""The longest line of chat, in characters."""
NUDGE_GRACE = 20.0
"""Seconds that a nudged player has to press a key, before a bot steps in."""
SECOND_ENDING = Problem(
    "If the others finished without you, going on plays a second ending.",
    "Any of them can hand over the real one, by resuming the game or by sending you their save.",
)
"""The warning for someone who is about to go on with a game that the others may have ended."""


class Phase(StrEnum):
    LOBBY = "lobby"
    WAITING = "waiting"
    """A resumed table waits for its players, until all are back or someone says go."""
    PLAYING = "playing"
    OVER = "over"
    CLOSED = "closed"
    """The table can't go on here, as when the host has left the lobby. See `Status.problem`."""


class Presence(StrEnum):
    OPEN = "open"
    BOT = "bot"
    HERE = "here"
    RECONNECTING = "reconnecting"
    IDLE = "idle"
    """Connected, but their own machine's bot plays for them."""
    AWAY = "away"
    EXPELLED = "expelled"
    """Proven to have cheated. A bot has the seat for good."""
    REMOVED = "removed"
    """Removed by the host. A bot has the seat, and a late arrival may take it."""


class Connection(StrEnum):
    LOCAL = "local"
    ONLINE = "online"
    OFFLINE = "offline"


@frozen
class Player:
    """A person's choices when they take a seat."""

    name: str
    piece: int | None = None
    """None, or a piece that is taken, gets the first free one."""
    answer: int | None = None
    """Their answer to the game's question."""


@frozen
class SeatInfo:
    seat: Seat
    name: str
    """Unique at the table. Empty for an open seat."""
    kind: str
    """"open", "person", a bot's level, or `module:Class`."""
    piece: int
    answer: int | None
    presence: Presence
    mine: bool


@frozen
class GotIt:
    """Someone who has guessed right in a round that is still going."""

    seat: Seat
    seconds: float
    points: int
    accepted: bool = False


@frozen
class GotAlong:
    """Someone who has got it while guessing along, in a round that is another's."""

    name: str
    seat: Seat | None
    """None for a watcher, whose name says so."""
    seconds: float
    points: int
    mine: bool


@frozen
class Standing:
    """A row of the live ranking."""

    seat: Seat
    place: int
    """From 1. Equal scores share a place."""
    score: int
    """It includes `gained`."""
    gained: int
    """So far in the round in progress."""
    got_it: bool


@frozen
class RoundView:
    """The round of Pictionary in progress, as this peer may see it."""

    key: bytes
    """Changes when the word is chosen, and with each new or restarted round."""
    drawer: Seat
    guesser: Seat
    """Of several, the one at this keyboard, or else the lowest."""
    attempt: int
    drawing: bool
    """A person at this keyboard draws."""
    guessing: bool
    """A person at this keyboard guesses. With `drawing` too, guesses are spoken."""
    bot_guesses: bool
    """The word must be one that bots know."""
    seconds: int
    started: bool = False
    """False while the drawer chooses a word."""
    offers: tuple[str, ...] = ()
    word: str | None = None
    """Only where a person at this keyboard draws."""
    marks: tuple[Mark, ...] = ()
    guesses: tuple[Guess, ...] = ()
    hint: str = ""
    """The word with "_" for each hidden letter. Empty without hints."""
    deadline: float | None = None
    """When the time runs out, on `Table.clock`. None in a pause."""
    done: bool = False
    """The drawer has finished."""
    paused_left: float | None = None
    """In a pause, the seconds that a round which has started has left."""
    guessers: tuple[Seat, ...] = ()
    """Only in a round with several.

    `guesses` then has everyone's wrong ones, and the close ones that this keyboard may see.
    """
    got: tuple[GotIt, ...] = ()
    """The first first."""
    drawer_points: int = 0
    """What the drawer would gain if the round ended now."""
    out: tuple[Seat, ...] = ()
    """The guessers who have given up, and the bots that don't know the word."""
    unanswered: tuple[str, ...] = ()
    """This keyboard's guesses that are on their way to the drawer."""
    pick_deadline: float | None = None
    """When the first of the offers is taken, on `Table.clock`. None in a pause or a wait."""
    may_type_word: bool = True
    """The drawer may pick a word that was not offered."""
    acceptable: tuple[Guess, ...] = ()
    """For the drawer, the latest refused guesses that `Table.accept` would take, oldest first."""
    guessing_along: bool = False
    """This keyboard neither draws nor is the guesser, and `Table.guess` takes its side guesses."""
    side_guesses: tuple[Guess, ...] = ()
    """This keyboard's own, which nobody else sees."""
    got_along: tuple[GotAlong, ...] = ()
    language: str = ENGLISH
    """Of the built-in words among `offers`, and so of `word`, `hint` and the bots' guesses."""
    first_words_only: bool = False
    """Release 1.0 has a seat, so bots know only the words that it did."""
    note: str = ""
    """With `word`, what the host's list says of it: "animal", for `bat (animal)`."""

    @property
    def to_draw(self) -> str:
        """The word as its drawer is shown it."""
        return f"{self.word} ({self.note})" if self.note else self.word or ""


@frozen
class Status:
    phase: Phase
    rules: Rules
    seats: tuple[SeatInfo, ...]
    connection: Connection
    hosting: bool
    """This peer runs the lobby."""
    seed: int | None
    fair: bool
    """Two or more machines make each roll together."""
    own_words: int
    """The length of the table's own word list, or 0."""
    watchers: int
    need: Need | None
    """None in the lobby, and once the game has been ended early."""
    my_move: bool
    """The need is a `Choice` or `Roll` that waits for a person at this keyboard."""
    rolling: bool
    """Our roll has been asked for, and waits for the other machines."""
    deadline: float | None
    """When a bot steps in for the person at this keyboard, on `Table.clock`."""
    autopilot: bool
    """A bot plays this keyboard's seats. If that is for idleness, `Table.touch` ends it."""
    can_nudge: bool
    round: RoundView | None
    problem: str | None
    """A sentence or two for a banner: a lost connection, a full disk, a bot that failed."""
    rematch: tuple[Seat, ...]
    """The seats that have asked for another game."""
    trouble: Problem | None = None
    """`problem`, in its parts."""
    features: frozenset[str] = frozenset()
    """What the table uses beyond protocol 1."""
    paused_by: str | None = None
    """The name of whoever paused the game, while it is paused. The phase stays `PLAYING`."""
    can_pause: bool = False
    can_unpause: bool = False
    free_seats: tuple[Seat, ...] = ()
    """The seats that bots hold for good in a game under way, which a late arrival may take.

    In a `drop_in` game it is the one seat that would be added.
    """
    ended_early: bool = False
    """The host or the last player left ended the game, and nobody won."""
    outdated: tuple[str, ...] = ()
    """The players whose release has no pause, late seat, giving up, early end or removal."""
    scores: tuple[int, ...] = ()
    """In a game with points, each seat's from the finished rounds."""
    short_of_players: bool = False
    """Fewer than two are present, so no round begins. Whoever is left may end the game."""
    language: str = ENGLISH
    """The one in which this keyboard has its words at this table."""
    languages: tuple[str, ...] = ()
    """The players' languages, in each of which a guess is right. Empty if all play in English."""
    english_because: tuple[str, ...] = ()
    """The players whose release keeps everyone's words in English, if anyone wanted another."""
    lost_round: bytes | None = None
    """The key of the last round that a person here drew, if it was skipped or started again."""

    @property
    def ranking(self) -> tuple[Standing, ...]:
        """The best first, counting the round in progress."""
        from honor_core.sketch.scoring import places

        view = self.round
        got = {each.seat: each.points for each in view.got} if view else {}
        gained = got | ({view.drawer: view.drawer_points} if view else {})
        scores = [score + gained.get(seat, 0) for seat, score in enumerate(self.scores)]
        rows = (
            Standing(seat, place, scores[seat], gained.get(seat, 0), seat in got)
            for seat, place in enumerate(places(scores))
        )
        return tuple(sorted(rows, key=lambda row: row.place))

    def with_trouble(self, trouble: Problem | None) -> "Status":
        return replace(self, problem=str(trouble) if trouble else None, trouble=trouble)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(seat.name for seat in self.seats)

    @property
    def my_seats(self) -> tuple[Seat, ...]:
        return tuple(seat.seat for seat in self.seats if seat.mine)
