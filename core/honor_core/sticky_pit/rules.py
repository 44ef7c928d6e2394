"""The course of a game: who starts, an ordinary turn, and a turn in the pit.

Each step takes an answer that is already known to be legal.
"""

from collections.abc import Sequence

from honor_core.game import Event, Seat, SketchResult
from honor_core.sticky_pit import choices
from honor_core.sticky_pit import events as ev
from honor_core.sticky_pit.actions import Move, Pass
from honor_core.sticky_pit.board import SEATS, Square, opponents
from honor_core.sticky_pit.claims import settled_claim, wins
from honor_core.sticky_pit.state import Pawns, Phase, State, replaced, shifted
from honor_core.sticky_pit.traffic import Leg, drive

Outcome = tuple[State, tuple[Event, ...]]


def open_game(state: State, colours: Sequence[int | None]) -> State:
    """Whoever wears the most colours starts. Those who did not say roll for their number."""
    return _find_starter(state._replace(contenders=tuple(enumerate(colours))))[0]


def roll_to_start(state: State, roll: int) -> Outcome:
    contenders = tuple((s, roll if s == state.seat else number) for s, number in state.contenders)
    after, events = _find_starter(state._replace(contenders=contenders))
    return after, (ev.RolledToStart(state.seat, roll), *events)


def _find_starter(state: State) -> Outcome:
    for seat, number in state.contenders:
        if number is None:
            return state._replace(seat=seat), ()
    most = max(number or 0 for _, number in state.contenders)
    leaders = tuple(seat for seat, number in state.contenders if number == most)
    if len(leaders) == 1:
        return _begin_turn(state._replace(contenders=()), leaders[0]), (ev.Started(leaders[0]),)
    roll_off = state._replace(seat=leaders[0], contenders=tuple((s, None) for s in leaders))
    return roll_off, (ev.Tied(leaders, most),)


def _begin_turn(state: State, seat: Seat) -> State:
    state = state._replace(phase=Phase.ROLL, seat=seat, turn=state.turn + 1, roll=0, options=())
    if state.in_pit(seat):
        return state._replace(phase=Phase.ASK, options=choices.drawers(state))
    return state


def _end_turn(state: State) -> State:
    return _begin_turn(state, opponents(state.seat)[0])


def roll_to_move(state: State, roll: int) -> Outcome:
    after = state._replace(phase=Phase.MOVE, roll=roll, options=choices.moves_and_pass(state, roll))
    return after, (ev.Rolled(state.seat, roll),)


def move_or_pass(state: State, action: Move | Pass) -> Outcome:
    """Make the move, settle the player's claim, and see whether that wins."""
    seat, pawns = state.seat, state.pawns[state.seat]
    events: list[Event]
    if isinstance(action, Move):
        pawns = shifted(pawns, action.origin, action.target)
        events = [ev.Moved(seat, action.origin, action.target)]
    else:
        events = [ev.Passed(seat)]

    held, claim = state.claims[seat], settled_claim(state.claims, seat, pawns)
    if held is not None and held != claim:
        events.append(ev.ClaimLapsed(seat, held))
    if claim is not None and claim != held:
        events.append(ev.Claimed(seat, claim))

    phase = Phase.TRAFFIC
    if claim is not None and wins(state.goal, claim, pawns):
        phase = Phase.OVER
        events.append(ev.Won(seat, claim))
    after = state._replace(
        phase=phase,
        pawns=replaced(state.pawns, seat, pawns),
        claims=replaced(state.claims, seat, claim),
        options=(),
    )
    return after, tuple(events)


def roll_for_traffic(state: State, roll: int) -> Outcome:
    run = drive(state.traffic, roll)
    ahead = run.forward
    pawns = list(state.pawns)
    events: list[Event] = [ev.Drove(state.seat, roll, ahead.vehicle, ahead.origin, ahead.path)]
    events += _run_over(pawns, ahead)
    if run.backward:
        events.append(ev.Crashed(ahead.vehicle, ahead.path[-1]))
    for leg in run.backward:
        events.append(ev.BackedUp(leg.vehicle, leg.origin, leg.path))
        events += _run_over(pawns, leg)
    return _end_turn(state._replace(pawns=tuple(pawns), traffic=run.after)), tuple(events)


def _run_over(pawns: list[Pawns], leg: Leg) -> list[ev.PawnHit]:
    """Send every pawn on the leg to the pit, changing `pawns`."""
    hits = []
    for square in leg.path:
        for seat in SEATS:
            if square in pawns[seat]:
                pawns[seat] = shifted(pawns[seat], square, None)
                hits.append(ev.PawnHit(seat, square, leg.vehicle))
    return hits


def ask(state: State, drawer: Seat) -> Outcome:
    tried = (*state.tried[state.seat], drawer)
    after = state._replace(
        phase=Phase.SKETCH, tried=replaced(state.tried, state.seat, tried), options=()
    )
    return after, (ev.Asked(state.seat, drawer, len(tried)),)


def finish_sketch(state: State, result: SketchResult) -> Outcome:
    tried = state.tried[state.seat]
    guessed = ev.Guessed(state.seat, tried[-1], len(tried), result.word, result.won)
    if guessed.frees:
        return state._replace(phase=Phase.PLACE, options=choices.placings(state)), (guessed,)
    return _end_turn(state), (guessed,)


def place(state: State, target: Square) -> Outcome:
    seat = state.seat
    after = state._replace(
        pawns=replaced(state.pawns, seat, shifted(state.pawns[seat], None, target)),
        tried=replaced(state.tried, seat, ()),
    )
    return _end_turn(after), (ev.Placed(seat, target),)
