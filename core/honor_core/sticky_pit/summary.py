"""A turn, or as much of it as has been played, in one short line."""

from collections.abc import Iterator, Sequence

from honor_core.game import Event
from honor_core.sticky_pit import events as ev
from honor_core.sticky_pit.board import DIAMOND_NAMES


def summarise(events: Sequence[Event], names: Sequence[str]) -> str | None:
    """Such as "Fox B1→E4, bus to F5." None for the opening, which is no turn."""
    match events:
        case [ev.Rolled(seat, roll)]:
            return f"{names[seat]} rolled {roll}."
        case [ev.Asked() as asked]:
            return ev.describe(asked, names)
        case [ev.Rolled(seat) | ev.Asked(seat) | ev.Moved(seat) | ev.Passed(seat), *_]:
            return f"{names[seat]} {', '.join(_clauses(events, names))}."
    return None


def _clauses(events: Sequence[Event], names: Sequence[str]) -> Iterator[str]:
    eventful = any(isinstance(event, ev.Crashed | ev.PawnHit) for event in events)
    for event in events:
        match event:
            case ev.Moved(_, origin, target):
                yield f"{origin}→{target}"
            case ev.Passed():
                yield "passed"
            case ev.ClaimLapsed(_, diamond):
                yield f"lost the {DIAMOND_NAMES[diamond]}"
            case ev.Claimed(_, diamond):
                yield f"claimed the {DIAMOND_NAMES[diamond]}"
            case ev.Won():
                yield "and won"
            case ev.Drove(_, _, vehicle, _, path) if not eventful:
                yield f"{vehicle} to {path[-1]}"
            case ev.Crashed(_, square):
                yield f"crash on {square}"
            case ev.PawnHit(seat, square, vehicle):
                yield f"{vehicle} hit {names[seat]} on {square}"
            case ev.Guessed(_, drawer, _, word, bare=True):
                yield f"won the round as {names[drawer]} drew too little of '{word}'"
            case ev.Guessed(_, drawer, attempt, word, won):
                picture = f"{names[drawer]}'s " + (f"'{word}'" if word else "picture")
                yield f"guessed {picture}" if won else f"missed {picture} ({attempt} of {ev.TRIES})"
            case ev.Placed(_, square):
                yield f"out to {square}"
