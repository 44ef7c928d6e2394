"""A game as JSON data: a line for each turn of `replay --json`, and the state to be hashed."""

from collections.abc import Iterable, Iterator

from honor_core.game import Transition
from honor_core.sticky_pit import events as ev
from honor_core.sticky_pit.state import Phase, State


def transcript(
    start: State, transitions: Iterable[Transition[State]]
) -> Iterator[dict[str, object]]:
    remaining = iter(transitions)
    before = start
    while before.phase is Phase.OPENING:
        if (opening := next(remaining, None)) is None:
            yield {"first": None}
            return
        before = opening.state
    yield {"first": before.seat}

    events: list[object] = []
    for transition in remaining:
        events += transition.events
        after = transition.state
        if after.turn != before.turn or after.phase is Phase.OVER:
            yield {"turn": before.turn, "seat": before.seat, **_actions(events), **_board(after)}
            before, events = after, []


def _actions(events: list[object]) -> dict[str, object]:
    line: dict[str, object] = dict.fromkeys(("roll", "move", "traffic", "sketch"))
    sketch: dict[str, object] = {}
    for event in events:
        match event:
            case ev.Rolled():
                line["roll"] = event.roll
            case ev.Moved():
                line["move"] = [str(event.origin), str(event.target)]
            case ev.Drove():
                line["traffic"] = event.roll
            case ev.Guessed():
                sketch.update(drawer=event.drawer, word=event.word, won=event.won, placed=None)
                line["sketch"] = sketch
            case ev.Placed():
                sketch["placed"] = str(event.square)
    return line


def _board(state: State) -> dict[str, object]:
    return {
        "pawns": [["pit" if p is None else str(p) for p in pawns] for pawns in state.pawns],
        "bus": str(state.traffic.bus),
        "car": str(state.traffic.car),
        "claims": list(state.claims),
        "winner": state.winner,
    }


def snapshot(state: State) -> dict[str, object]:
    """Everything but `options`, which follows from the rest."""
    return {
        "goal": state.goal.value,
        "free_passing": state.free_passing,
        "phase": state.phase.value,
        "seat": state.seat,
        "turn": state.turn,
        "roll": state.roll,
        "tried": [list(tried) for tried in state.tried],
        "contenders": [list(contender) for contender in state.contenders],
        **_board(state),
    }
