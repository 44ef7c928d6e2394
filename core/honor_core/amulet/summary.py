"""A turn, or as much of it as has been played, in one short line."""

from collections.abc import Iterator, Sequence

from honor_core.amulet import events as ev
from honor_core.amulet.cards import Card
from honor_core.game import Event


def summarise(events: Sequence[Event], names: Sequence[str]) -> str | None:
    """Such as "Fox spun 4, played Owl, to 26." None for the opening, which is no turn."""
    match events:
        case [ev.Drew(dealt=True) | ev.Spun(opening=True), *_]:
            return None
        case [ev.Challenged() as challenged]:
            return ev.describe(challenged, names)
    seat = next((event.seat for event in events if hasattr(event, "seat")), None)
    clauses = ", ".join(_clauses(events, names))
    return f"{names[seat]} {clauses}." if seat is not None and clauses else None


def _clauses(events: Sequence[Event], names: Sequence[str]) -> Iterator[str]:
    """A walk is told only by where it ends, and a card that the reader can't see only by itself."""
    ends = [event for event in events if isinstance(event, ev.Walked | ev.Stopped | ev.Arrived)]
    for event in events:
        match event:
            case ev.Drew(_, Card() as card):
                yield f"drew {card.in_words}"
            case ev.Drew() if len(events) == 1:
                yield "drew a card"
            case ev.Spun(_, value):
                yield f"spun {value}"
            case ev.Walked(_, _, end) if event is ends[-1]:
                yield f"to {end}"
            case ev.Stopped(_, obstacle, lost):
                yield f"{'stopped at' if lost else 'landed on'} {obstacle.label}"
            case ev.Arrived():
                yield "reached FINISH"
            case ev.Played(_, Card.AMULET, Card() as obstacle):
                yield f"spent an Amulet on {obstacle.label}"
            case ev.Played(_, card):
                yield f"played {card.in_words}"
            case ev.Discarded(_, card):
                yield f"discarded {card.in_words}"
            case ev.Reshuffled():
                yield "shuffled the discards"
            case ev.Sketched(_, drawer, word, bare=True):
                yield f"won the round as {names[drawer]} drew too little of '{word}'"
            case ev.Sketched(_, drawer, word, won, freed):
                picture = f"{names[drawer]}'s " + (f"'{word}'" if word else "picture")
                third = " but was let past" if freed and not won else ""
                yield f"{'guessed' if won else 'missed'} {picture}{third}"
            case ev.Won():
                yield "and won"
