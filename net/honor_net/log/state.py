"""A table's state after some entry: who sits where, who is present, and the game itself."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any

from honor_core._moved import keep_old_names
from honor_core.frozen import frozen
from honor_core.game import (
    LEVELS,
    AnyGame,
    Choice,
    GroupSketch,
    Need,
    Over,
    Ranking,
    Roll,
    Seat,
    Sketch,
    Transition,
)
from honor_core.sketch.languages import ENGLISH
from honor_net.news import Change, Why
from honor_net.steps import Drawing, Step
from honor_net.wire.entries import Entry, Open
from honor_net.wire.signing import NOTHING, digest
from honor_net.wire.versions import FIRST, LANGUAGES, LATEST

PERSON = "person"


@frozen
class SeatState:
    kind: str
    """"open", `PERSON`, or a kind of bot."""
    key: bytes | None = None
    name: str = ""
    piece: int | None = None
    answer: int | None = None
    changes: int = 0
    """How often the seat has changed hands since the start."""
    removed: bool = False
    """A bot has it because the host removed its player."""

    @property
    def vacated(self) -> bool:
        """Its player has gone for good from a game in which no bot takes over."""
        return self.kind == PERSON and self.key is None


def _built_in_bots(occupants: tuple[SeatState, ...]) -> frozenset[Seat]:
    return frozenset(
        seat for seat, each in enumerate(occupants) if each.kind in LEVELS and not each.removed
    )


@frozen
class Pledge:
    """A commitment to a secret, and the place in the log that it is bound to."""

    commitment: bytes = NOTHING
    place: bytes = b""


@frozen
class Member:
    """One machine at the table. It may hold several seats, and the host may hold none."""

    key: bytes
    seats: tuple[Seat, ...] = ()
    away: Why | None = None
    since: int = 0
    """The entry that last seated it, or changed whether it is present."""
    supports: tuple[str, ...] | None = None
    """The features that it declared when it took its seat. None for release 1.0."""
    language: str = ENGLISH
    """The one that it named when it took its seat."""

    def declares(self, features: Iterable[str]) -> bool:
        """It speaks version 2, and has all of these."""
        return self.supports is not None and set(features) <= set(self.supports)


@frozen
class OpenRound:
    """A round of Pictionary whose word is chosen, between these two machines."""

    key: bytes
    commitment: bytes
    drawer: bytes
    guesser: bytes
    """With several guessers, this is the drawer's machine, which plays the bots among them."""
    guessers: dict[Seat, bytes] = field(default_factory=dict)
    """With several, each one's machine, as it was when the word was chosen."""
    languages: tuple[str, ...] = ()
    """The table's, when the word was chosen."""


@frozen
class OpenPause:
    key: bytes
    """The hash of the entry that began it."""
    by: bytes
    name: str
    from_outside: bool
    """It is by a host who was no member, and so can't be marked away."""


@frozen
class TableState:
    table_id: bytes
    terms: Open
    game: AnyGame
    host: bytes
    occupants: tuple[SeatState, ...]
    members: dict[bytes, Member]
    """In order of their lowest seat. Like every field, it is replaced and never changed."""
    pledges: dict[bytes, Pledge] = field(default_factory=dict)
    removed: dict[bytes, int | None] = field(default_factory=dict)
    """The entry at which each key left the lobby, or None if the host barred or removed it."""
    words: tuple[str, ...] = ()
    names: tuple[str, ...] = ()

    play: Any = None
    """The game's own state, from the start on."""
    need: Need | None = None
    answers: int = 0
    rolls: int = 0

    host_left: bool = False
    epoch: bytes = NOTHING
    """The hash of the latest `Away` entry."""
    anchor: bytes = NOTHING
    """The hash of the entry that led to the current need, or of the latest `Away` since."""
    rollers: tuple[bytes, ...] = ()
    """Who was present at the anchor. Their secrets, and only theirs, make the next roll."""

    round: OpenRound | None = None
    restarts: int = 0
    offered: frozenset[str] = frozenset()

    features: frozenset[str] | None = None
    """None at a version 1 table."""

    new_host: bytes | None = None
    """Whoever last gave an order, if that took endorsements."""
    pause: OpenPause | None = None
    pauses: int = 0
    overruled: dict[bytes, int] = field(default_factory=dict)
    """For each player whose pause the host has ended, the turn from which they may pause again."""
    former: dict[bytes, str] = field(default_factory=dict)
    """The name of each machine that gave up its seats or was removed.

    One that gave them up stays a member until an `Away` names it, so that someone plays the bots.
    """
    ended_early: bool = False

    @property
    def moderator(self) -> bytes:
        """The key whose orders need no endorsement."""
        return self.new_host or self.host

    @property
    def version(self) -> int:
        return FIRST if self.features is None else LATEST

    @property
    def players_languages(self) -> tuple[str, ...]:
        """Those of the machines with seats, present or not."""
        return tuple(sorted({each.language for each in self.members.values() if each.seats}))

    @property
    def languages(self) -> tuple[str, ...]:
        """The languages in which a guess is right. With none, matching is release 1.0's."""
        return self.players_languages if LANGUAGES in (self.features or ()) else ()

    @property
    def started(self) -> bool:
        return self.need is not None

    @property
    def playing(self) -> bool:
        return self.need is not None and not self.over

    @property
    def over(self) -> bool:
        return self.ended_early or isinstance(self.need, Over)

    @property
    def winner(self) -> Seat | None:
        return self.need.winner if isinstance(self.need, Over) else None

    @property
    def winners(self) -> tuple[Seat, ...]:
        if isinstance(self.need, Ranking):
            return self.need.winners
        return () if self.winner is None else (self.winner,)

    @property
    def machines(self) -> int:
        """How many have had a part in the game."""
        return len(self.members.keys() | self.former.keys())

    @property
    def free_seats(self) -> tuple[Seat, ...]:
        """The seats that a late arrival may take."""
        if self.game.drop_in:
            return (len(self.occupants),) if self.playing and self.can_grow else ()
        occupants = self.occupants if self.playing else ()
        return tuple([seat for seat, occupant in enumerate(occupants) if occupant.key is None])

    @property
    def can_grow(self) -> bool:
        return self.game.drop_in and len(self.occupants) + 1 in self.game.seat_counts

    def changes_of(self, seat: Seat) -> int:
        """How often the seat has changed hands. 0 for one that is yet to be added."""
        return self.occupants[seat].changes if seat < len(self.occupants) else 0

    def is_attended(self, seat: Seat) -> bool:
        """Its own bot or its own person is there, as opposed to a stand-in or nobody."""
        occupant = self.occupants[seat]
        return occupant.kind != PERSON or self.is_present(occupant.key)

    def may_end(self, key: bytes) -> bool:
        """As the last player left in a game that needs two. The host always may."""
        attended = tuple(filter(self.is_attended, range(len(self.occupants))))
        return self.game.drop_in and len(attended) == 1 and attended == self.seats_of(key)

    def seats_of(self, key: bytes) -> tuple[Seat, ...]:
        return self.members[key].seats if key in self.members else ()

    def is_expelled(self, key: bytes) -> bool:
        """The host removed that machine from the game."""
        return key in self.former and self.removed.get(key, 0) is None

    def may_pause(self, key: bytes) -> bool:
        """As a player. The host always may."""
        if key in self.overruled and self.game.turn(self.play) < self.overruled[key]:
            return False
        return self.is_present(key) and bool(self.seats_of(key))

    def may_unpause(self, key: bytes) -> bool:
        """As a player. The host always may."""
        if (pause := self.pause) is None or key == pause.by:
            return pause is not None
        return self.is_present(key) and not (pause.from_outside or self.is_present(pause.by))

    @property
    def present(self) -> tuple[bytes, ...]:
        return tuple([key for key, member in self.members.items() if member.away is None])

    @property
    def away_seats(self) -> tuple[Seat, ...]:
        """The seats whose players are absent, and may come back."""
        away = (m for m in self.members.values() if m.away not in (None, Why.CHEATED))
        return tuple(seat for member in away for seat in member.seats)

    def is_present(self, key: bytes | None) -> bool:
        return key is not None and key in self.members and self.members[key].away is None

    @property
    def steward(self) -> bytes:
        """The machine that plays for bots and for absent seats."""
        return self.present[0] if self.host_left else self.host

    def person_at(self, seat: Seat) -> bytes | None:
        """The machine of the person in this seat, if they are present."""
        key = self.occupants[seat].key
        return key if self.is_present(key) else None

    def controller(self, seat: Seat) -> bytes:
        """The machine that acts for this seat."""
        return self.person_at(seat) or self.steward

    @property
    def acting_seat(self) -> Seat | None:
        if self.ended_early:
            return None
        if isinstance(self.need, Choice | Roll):
            return self.need.seat
        return self.need.drawer if isinstance(self.need, Sketch | GroupSketch) else None

    @property
    def author(self) -> bytes | None:
        """The one rightful author of the next entry, unless that is an `Away` or a voted skip."""
        if self.need is None:
            return self.host
        if self.round:
            return self.round.drawer
        seat = self.acting_seat
        return None if seat is None else self.controller(seat)

    def who(self, key: bytes) -> str:
        """A machine's name for messages: the names of its seats."""
        names = " and ".join(self.names[seat] for seat in self.seats_of(key))
        return names or self.former.get(key, "The host")

    @property
    def state_hash(self) -> str:
        snapshot = self.game.snapshot(self.play) if self.started else None
        text = json.dumps([self.game.id, snapshot], sort_keys=True, separators=(",", ":"))
        return digest(b"honor state", text.encode()).hex()

    def step(
        self,
        *news: Change | str,
        transition: Transition[Any] | None = None,
        drawing: Drawing | None = None,
    ) -> Step:
        changes = tuple(each for each in news if not isinstance(each, str))
        sentences = tuple(map(str, news))
        bots = _built_in_bots(self.occupants)
        return Step(self.game, self.names, self.play, transition, sentences, drawing, changes, bots)

    def with_members(self, *changed: Member) -> "TableState":
        """The state with these members updated. A round whose machines change is dropped."""
        state = replace(self, members=self.members | {member.key: member for member in changed})
        if not state.is_present(state.host):
            state = replace(state, host_left=True)
        if state.round and isinstance(state.need, Sketch):
            sides = (state.controller(state.need.drawer), state.controller(state.need.guesser))
            if sides != (state.round.drawer, state.round.guesser):
                return state.afresh()
        elif state.round and not state.is_present(state.round.drawer):
            return state.afresh()
        return state

    def restarts_round_of(self, before: "TableState") -> bool:
        """Whether that state's open round has been dropped, and will be played again."""
        if self.round or not before.round:
            return False
        return not isinstance(self.need, GroupSketch) or self.is_attended(self.need.drawer)

    def afresh(self) -> "TableState":
        """The state with the open round dropped, so that it is played again."""
        return replace(self, round=None, restarts=self.restarts + 1)


Outcome = tuple[TableState, Step | None]

AwayRank = tuple[int, int, bytes]
"""More signers first, then the lowest seat among them, then the hash."""


@dataclass(slots=True, eq=False, repr=False)
class Node:
    """A legal entry, with its parent and the state after it."""

    entry: Entry
    parent: "Node | None"
    state: TableState
    step: Step | None
    aways: tuple[AwayRank, ...]
    size: int
    """The bytes of this entry and all before it."""
    removals: tuple[AwayRank, ...] = ()
    """The `Away` entries that cite the host's order. No log without them can undo them."""

    @property
    def rank(self) -> tuple[tuple[AwayRank, ...], tuple[AwayRank, ...], int, bytes]:
        """Of two logs, everyone keeps the one whose last entry ranks higher."""
        return self.removals, self.aways, self.entry.number, self.entry.hash

    def ancestor(self, entry_hash: bytes) -> "Node | None":
        node: Node | None = self
        while node and node.entry.hash != entry_hash:
            node = node.parent
        return node


keep_old_names(__name__)
