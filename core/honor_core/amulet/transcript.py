"""A game as the lines of `honor replay --json`."""

from collections.abc import Container, Iterable, Iterator

from honor_core.amulet.events import Discarded, Drew, Played, Sketched, Spun
from honor_core.amulet.state import Phase, State
from honor_core.game import Event, Seat, Transition

Line = dict[str, object]


def transcript(
    start: State, transitions: Iterable[Transition[State]], hidden: Container[Seat] = ()
) -> Iterator[Line]:
    """Each card that a `hidden` seat holds or draws is None."""
    remaining = iter(transitions)
    state = start
    while not state.turn and (transition := next(remaining, None)):
        state = transition.state
    yield {"first": state.seat if state.turn else None, "hands": _hands(state, hidden)}
    events: list[Event] = []
    for transition in remaining:
        events += transition.events
        if transition.state.turn > state.turn or transition.state.phase is Phase.OVER:
            yield _turn(state, events, transition.state, hidden)
            state, events = transition.state, []


def _turn(before: State, events: list[Event], after: State, hidden: Container[Seat]) -> Line:
    line: Line = {
        "turn": before.turn,
        "seat": before.seat,
        "spin": next((e.value for e in events if isinstance(e, Spun)), None),
        "drew": [None if e.seat in hidden else str(e.card) for e in events if isinstance(e, Drew)],
        "played": [str(e.card) for e in events if isinstance(e, Played)],
        "discarded": next((str(e.card) for e in events if isinstance(e, Discarded)), None),
    }
    if before.settings.sketch:
        rounds = (e for e in events if isinstance(e, Sketched))
        told = ({"drawer": e.drawer, "word": e.word, "won": e.won} for e in rounds)
        line["sketch"] = next(told, None)
    return line | {
        "positions": list(after.positions),
        "hands": _hands(after, hidden),
        "winner": after.seat if after.phase is Phase.OVER else None,
    }


def _hands(state: State, hidden: Container[Seat]) -> list[list[str | None]]:
    return [
        [None if seat in hidden else str(card) for card in hand]
        for seat, hand in enumerate(state.hands)
    ]
