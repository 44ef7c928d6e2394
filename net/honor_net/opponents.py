"""The characters that screens show in place of "Easy", "Medium 2" and the like.

A bot's name in the log picks its character, so every machine shows the same one, and it stays when
other seats change hands. Nothing here is sent or saved in a game.
"""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import count

from honor_core.frozen import frozen
from honor_core.game import Seat
from honor_core.unicode14 import casefold
from honor_net.news import Change, GaveUpSeat, TookSeat
from honor_net.status import Presence, SeatInfo
from honor_net.steps import Step

# Progress is kept under these names, and a release that reordered them would show other ones.
_NAMES = {
    "easy": "Puddle Turnip Crumb Mitten Noodle Wobble Sprout Button Dollop Fluff Acorn Jelly "
    "Pebble Muffin Snail Bubble Waffle Radish Teacup Gloop Sock Yarn Moth Kipper",
    "medium": "Rivet Cog Gizmo Widget Piston Kettle Magnet Bobbin Dynamo Funnel Gasket Hinge "
    "Lever Nozzle Pulley Socket Spool Tongs Valve Washer Zipper Crank Gauge Toggle",
    "hard": "Anvil Kraken Quasar Vortex Cipher Zenith Tundra Lava Hydra Sphinx Fathom Golem "
    "Basalt Icicle Photon Wyvern Nebula Oxide Squall Tensor Umbra Meteor Abyss Geyser",
}
_HEADS = {"easy": "({})", "medium": "[{}]", "hard": "{{{}}}"}
_EYES = {
    "easy": "oo ^^ .. uu oO nn",
    "medium": "oo 00 ^^ == ** Oo",
    "hard": ">< -- ** @@ xx ''",
}
_MOUTHS = {"easy": "w.vu", "medium": "_-=~", "hard": "_wvm"}


@frozen
class Opponent:
    name: str
    level: str
    face: str
    """Five ASCII characters, whose brackets tell the level too."""

    @property
    def title(self) -> str:
        return f"{self.name} ({self.level})"


def _characters(level: str) -> tuple[Opponent, ...]:
    eyes, mouths = _EYES[level].split(), _MOUTHS[level]
    return tuple(
        Opponent(name, level, _HEADS[level].format(left + mouth + right))
        for index, name in enumerate(_NAMES[level].split())
        for left, right in [tuple(eyes[index % len(eyes)])]
        for mouth in [mouths[(index + index // 12) % len(mouths)]]
    )


CAST = {level: _characters(level) for level in _NAMES}
"""For each level, one for every seat of the largest table."""
_BY_NAME = {each.name: each for level in CAST.values() for each in level}
_BY_LOGGED_NAME = {
    f"{level.title()} {number}".removesuffix(" 1"): each
    for level, cast in CAST.items()
    for number, each in enumerate(cast, 1)
}


def _called(name: str) -> Opponent | None:
    """The character that a bot of this screen name is."""
    return _BY_NAME.get(name.partition(" ")[0])


def opponent_at(seat: SeatInfo) -> Opponent | None:
    """The character in a seat from `named_seats`. A person of that name is none."""
    return _called(seat.name) if seat.presence is Presence.BOT and seat.kind in CAST else None


class ScreenNames(tuple[str, ...]):
    """The seats' names at one time. They know which were bots', since a seat may change hands."""

    opponents: dict[Seat, Opponent]


@lru_cache(maxsize=16)
def screen_names(names: tuple[str, ...], bots: frozenset[Seat]) -> ScreenNames:
    """`names` are the log's, and `bots` the seats that built-in bots have under their own."""
    others = [name for seat, name in enumerate(names) if seat not in bots]
    shown = ScreenNames(_shown(n, others) if seat in bots else n for seat, n in enumerate(names))
    shown.opponents = {seat: found for seat in bots if (found := _called(shown[seat]))}
    return shown


def _shown(logged: str, others: Collection[str]) -> str:
    """If a person has the character's name, it is the bot that gives way."""
    if not (opponent := _BY_LOGGED_NAME.get(logged)):
        return logged
    taken = [re.findall(r"\w+", casefold(other)) for other in others]
    for number in count():
        name = f"{opponent.name} Bot {number}".removesuffix(" 1") if number else opponent.name
        words = casefold(name).split()
        if not any(words == other or [*words, opponent.level] == other for other in taken):
            break
    return name


def planned_names(kinds: Sequence[str], people: Mapping[Seat, str]) -> ScreenNames:
    """The names at a table that has yet to be opened, with these kinds of seat and these people."""
    logged: list[str] = []
    for seat, kind in enumerate(kinds):
        taken = set(map(casefold, logged))
        free = (name for name, each in _BY_LOGGED_NAME.items() if each.level == kind)
        logged.append(people.get(seat) or next((n for n in free if casefold(n) not in taken), ""))
    return screen_names(tuple(logged), frozenset(s for s, kind in enumerate(kinds) if kind in CAST))


def with_one_bot(person: str, level: str) -> ScreenNames:
    """The names in practice and the daily."""
    return planned_names(("you", level), {0: person})


def named_seats(seats: Sequence[SeatInfo]) -> tuple[SeatInfo, ...]:
    bots = frozenset(s.seat for s in seats if s.presence is Presence.BOT and s.kind in CAST)
    names = screen_names(tuple(seat.name for seat in seats), bots)
    return tuple(
        seat if name == seat.name else replace(seat, name=name)
        for seat, name in zip(seats, names, strict=True)
    )


def named_step(step: Step, before: Step | None = None) -> Step:
    """`before` is the named step before it, for news of a seat that has changed hands."""
    names = screen_names(step.names, step.bots)
    changes = tuple(_named_change(change, names, before) for change in step.changes)
    if names == step.names and changes == step.changes:
        return step
    told = {str(old): str(new) for old, new in zip(step.changes, changes, strict=True)}
    news = tuple(told.get(line, line) for line in step.news)
    drawing = step.drawing and replace(step.drawing, names=names)
    return replace(step, names=names, news=news, changes=changes, drawing=drawing)


def named_steps(steps: Sequence[Step]) -> list[Step]:
    named: list[Step] = []
    for step in steps:
        named.append(named_step(step, named[-1] if named else None))
    return named


def _named_change(change: Change, names: Sequence[str], before: Step | None) -> Change:
    if isinstance(change, GaveUpSeat) and change.bots:
        return replace(change, bots=" and ".join(names[seat] for seat in change.seats))
    if isinstance(change, TookSeat) and change.replaced and before:
        return replace(change, replaced=before.names[change.seat])
    return change
