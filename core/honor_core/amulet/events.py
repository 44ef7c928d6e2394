"""Amulet's events, and the sentence that describes each."""

from collections.abc import Sequence

from honor_core.amulet.cards import Card
from honor_core.frozen import frozen
from honor_core.game import Event, Seat
from honor_core.sketch.record import RoundEvent


@frozen
class Drew:
    seat: Seat
    card: Card | None
    """None to everyone but the seat that drew it."""
    dealt: bool = False


@frozen
class Spun:
    seat: Seat
    value: int
    opening: bool = False


@frozen
class Tied:
    seats: tuple[Seat, ...]


@frozen
class WentFirst:
    seat: Seat


@frozen
class Walked:
    seat: Seat
    start: int
    end: int


@frozen
class Stopped:
    seat: Seat
    obstacle: Card
    lost: int
    """What was left of the spin: 0 for a landing by exact count."""


@frozen
class Arrived:
    """A piece reached FINISH."""

    seat: Seat


@frozen
class Played:
    seat: Seat
    card: Card
    obstacle: Card | None
    """None on FINISH."""


@frozen
class Discarded:
    seat: Seat
    card: Card


@frozen
class Reshuffled:
    cards: int


@frozen
class Challenged:
    seat: Seat
    drawer: Seat


@frozen
class Sketched(RoundEvent):
    seat: Seat
    drawer: Seat
    word: str
    won: bool
    freed: bool


@frozen
class Won:
    seat: Seat


def mask(event: Event, seat: Seat | None) -> Event:
    if isinstance(event, Drew) and event.seat != seat:
        return Drew(event.seat, None, event.dealt)
    return event


def describe(event: Event, names: Sequence[str]) -> str | None:
    match event:
        case Drew(seat, card, dealt=False):
            return f"{names[seat]} drew {card.in_words if card else 'a card'}."
        case Spun(seat, value, opening):
            return f"{names[seat]} spun {value}{' to start' if opening else ''}."
        case Tied(seats):
            *others, last = (names[seat] for seat in seats)
            return f"{', '.join(others)} and {last} tied."
        case WentFirst(seat):
            return f"{names[seat]} went first."
        case Walked(seat, _, end):
            return f"{names[seat]} moved to {end}."
        case Stopped(seat, obstacle, lost):
            return f"{names[seat]} {'stopped at' if lost else 'landed on'} {obstacle.label}."
        case Arrived(seat):
            return f"{names[seat]} reached FINISH."
        case Played(seat, Card.AMULET, Card() as obstacle):
            return f"{names[seat]} spent an Amulet on {obstacle.label}."
        case Played(seat, card):
            return f"{names[seat]} played {card.in_words}."
        case Discarded(seat, card):
            return f"{names[seat]} discarded {card.in_words}."
        case Reshuffled():
            return "The discards were shuffled into a new pile."
        case Challenged(seat, drawer):
            return f"{names[seat]} asked {names[drawer]} for a picture."
        case Sketched(seat, drawer, word, bare=True):
            return f"{names[seat]} won the round, as {names[drawer]} drew too little of '{word}'."
        case Sketched(seat, _, word, won, freed):
            told = f"{names[seat]} {'guessed' if won else 'missed'} "
            told += f"'{word}'" if word else "the word"
            return told + (", but a third miss opens the way." if freed and not won else ".")
        case Won(seat):
            return f"{names[seat]} won!"
    return None
