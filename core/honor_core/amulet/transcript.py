"""A game as the lines of `honor replay --json`."""

from collections.abc import Iterable, Iterator

from honor_core.amulet.events import Discarded, Drew, Played, Sketched, Spun
from honor_core.amulet.state import Phase, State
from honor_core.game import Event, Transition

Line = dict[str, object]


def transcript(start: State, transitions: Iterable[Transition[State]]) -> Iterator[Line]:
    remaining = iter(transitions)
    state = start
    while not state.turn and (transition := next(remaining, None)):
        state = transition.state
    yield {"first": state.seat if state.turn else None, "hands": _hands(state)}
    events: list[Event] = []
    for transition in remaining:
        events += transition.events
        if transition.state.turn > state.turn or transition.state.phase is Phase.OVER:
            yield _turn(state, events, transition.state)
            state, events = transition.state, []


def _turn(before: State, events: list[Event], after: State) -> Line:
    line: Line = {
        "turn": before.turn,
        "seat": before.seat,
        "spin": next((e.value for e in events if isinstance(e, Spun)), None),
        "drew": [str(e.card) for e in events if isinstance(e, Drew)],
        "played": [str(e.card) for e in events if isinstance(e, Played)],
        "discarded": next((str(e.card) for e in events if isinstance(e, Discarded)), None),
    }
    if before.settings.sketch:
        rounds = (e for e in events if isinstance(e, Sketched))
        told = ({"drawer": e.drawer, "word": e.word, "won": e.won} for e in rounds)
        line["sketch"] = next(told, None)
    return line | {
        "positions": list(after.positions),
        "hands": _hands(after),
        "winner": after.seat if after.phase is Phase.OVER else None,
    }


def _hands(state: State) -> list[list[str]]:
    return [[str(card) for card in hand] for hand in state.hands]
