"""A snapshot of a room, for screens. It is frozen, and its text has no control characters."""

from enum import StrEnum

from honor_core.errors import Problem
from honor_core.frozen import frozen
from honor_core.game import AnyGame, Seat
from honor_core.house_rules import Rules
from honor_net.status import Connection, Player, SeatInfo
from honor_net.updates import Noticed, Said

__all__ = [
    "CHAT_HISTORY",
    "MAX_PLAYERS",
    "MAX_WATCHERS",
    "REMOVED",
    "Late",
    "LateRequest",
    "PersonInfo",
    "Role",
    "RoomChanged",
    "RoomOptions",
    "RoomStatus",
    "RoomUpdate",
    "Stage",
]

MAX_PLAYERS = 32
"""People in a room who may sit."""
MAX_WATCHERS = 128
CHAT_HISTORY = 200
"""The lines of chat that a room keeps."""
REMOVED = Problem("The host removed you from the room.")
_SCHEMES = ("http://", "https://")


class Late(StrEnum):
    """What happens when someone wants a seat in a game that has begun."""

    ASK = "ask"
    WELCOME = "welcome"
    WATCH = "watch"


class Stage(StrEnum):
    LOBBY = "lobby"
    PLAYING = "playing"
    OVER = "over"
    """A game has ended, and no other is planned."""
    CLOSED = "closed"
    """The room can't go on here. See `RoomStatus.trouble`."""


class Role(StrEnum):
    PLAYER = "player"
    WATCHER = "watcher"
    TABLE_ONLY = "table"
    """Sits at the game but knows nothing of the room, as release 1.0 does."""
    GATEWAY = "gateway"
    """A program that lets guests in some other way, such as by SSH. It is not listed."""


class LateRequest(StrEnum):
    NONE = "none"
    ASKING = "asking"
    REFUSED = "refused"
    ADMITTED = "admitted"


@frozen
class RoomOptions:
    """The host's choices for a new room, beyond the terms of its first game."""

    late: Late = Late.ASK
    nearby: bool = True
    """Announce it on the local network, if it can be reached from there."""
    then: tuple[str, ...] = ()
    """The ids of the games that follow the first, each with its default rules."""


@frozen
class PersonInfo:
    key: bytes
    """Who they are, all evening. The host's actions take it."""
    players: tuple[Player, ...]
    """One for each person at that keyboard. Names are unique among those in the room."""
    points: tuple[int, ...]
    """The wins of each of `players`."""
    role: Role
    seats: tuple[Seat, ...]
    wants_seat: bool
    """If they have no seat, they are in line for one."""
    here: bool
    gone: bool
    """They have played and left. Whoever is neither here nor gone is reconnecting."""
    is_host: bool
    me: bool
    muted: bool
    removal_waits: bool
    """The host has removed them, which takes effect when this game ends."""
    late: LateRequest
    side_points: int = 0
    """From guessing along and from drawing, all evening. They break ties in `points`."""
    game_side_points: int = 0
    """The part of them from the game in play or, between games, from the last one."""

    @property
    def name(self) -> str:
        return " and ".join(player.name for player in self.players)


@frozen
class RoomStatus:
    stage: Stage
    game: AnyGame
    """The game in play or, in the lobby, the next one."""
    rules: Rules
    own_words: int
    turn_clock: float | None
    seats: tuple[SeatInfo, ...]
    people: tuple[PersonInfo, ...]
    """The longest present first."""
    games_played: int
    bot_points: int
    late: Late
    then: tuple[str, ...]
    nearby: bool
    short_code: str | None
    """Four digits that let someone nearby in. None while there are none."""
    entrances: tuple[str, ...]
    """What a guest types to come in through each gateway, such as an `ssh` line or a link."""
    removals: int
    """Whatever lets a newcomer in must change when this does."""
    fixed: str | None
    """Why the game, rules, words, number of seats, host and host's seat can't change now."""
    starting: bool
    """We are the host and have said start, and not everyone seated is ready yet."""
    connection: Connection
    trouble: Problem | None
    line: tuple[bytes, ...] = ()
    """The keys of those who wait for a seat, the next to get one first."""
    heir: bytes | None = None
    """Who becomes the host if the host leaves now. With nobody, the room would close."""
    removed: tuple[bytes, ...] = ()
    """The keys of those whom the host has removed."""
    usual_seats: int = 0
    """How many seats another game would have, as nearly as it allows."""
    words: tuple[str, ...] = ()
    """The word list, once it has reached us. `honor_core.sketch.own_words` takes it apart."""

    @property
    def me(self) -> PersonInfo | None:
        """None until the host has let us in."""
        return next((person for person in self.people if person.me), None)

    @property
    def host(self) -> PersonInfo:
        return next(person for person in self.people if person.is_host)

    @property
    def link(self) -> str | None:
        """The entrance for phones and other browsers, if there is one."""
        return next((line for line in self.entrances if line.startswith(_SCHEMES)), None)

    @property
    def hosting(self) -> bool:
        return self.host.me


@frozen
class RoomChanged:
    """The status, the invite or the table differs from the last one."""

    status: RoomStatus


RoomUpdate = RoomChanged | Said | Noticed
