"""Amulet's rules: how each answer changes the state.

Each function takes a state and the list of events so far, adds what happens, and returns the
state at the next need.
"""

from dataclasses import replace
from typing import TypeVar

from honor_core.amulet import events as told
from honor_core.amulet.actions import Action, Challenge, Discard, Draw, Play, Stop
from honor_core.amulet.cards import HAND, Card, full_deck, heap_of, take, without
from honor_core.amulet.needs import SPIN, need, refusal
from honor_core.amulet.state import Phase, Settings, State, view_of
from honor_core.errors import IllegalAnswerError
from honor_core.game import Choice, Event, Roll, Seat, Sketch, SketchResult

TRIES = 3
"""After this many lost rounds of Pictionary, a player passes the obstacle anyway."""

T = TypeVar("T")


def start(settings: Settings, seats: int) -> State:
    return State(
        settings,
        positions=(0,) * seats,
        hands=((),) * seats,
        pile=full_deck(settings.amulets),
        discards=(),
        tried=((),) * seats,
        opening=(None,) * seats,
    )


def apply(state: State, answer: Action | int | SketchResult) -> tuple[State, tuple[Event, ...]]:
    events: list[Event] = []
    match need(state):
        case Roll(_, sides, kind):
            if type(answer) is not int or not 1 <= answer <= sides:
                raise IllegalAnswerError(f"A {kind} is due now: a number from 1 to {sides}.")
            state = (_spin if kind == SPIN else _draw)(state, answer, events)
        case Choice(seat, options):
            if not isinstance(answer, Action):
                raise IllegalAnswerError("A choice is due now, and this is not one.")
            if answer not in options:
                raise IllegalAnswerError(refusal(view_of(state, seat), answer))
            state = _choose(state, options[options.index(answer)], events)
        case Sketch(_, drawer):
            if not isinstance(answer, SketchResult):
                raise IllegalAnswerError("A round of Pictionary must be played first.")
            state = _sketch(state, drawer, answer, events)
        case _:
            raise IllegalAnswerError("The game is over.")
    return state, tuple(events)


def _with(items: tuple[T, ...], seat: Seat, item: T) -> tuple[T, ...]:
    return (*items[:seat], item, *items[seat + 1 :])


def _spin(state: State, value: int, events: list[Event]) -> State:
    opening = state.phase is Phase.OPENING
    events.append(told.Spun(state.seat, value, opening))
    state = replace(state, spin=value)
    return _spin_for_first(state, value, events) if opening else _walk(state, value, events)


def _spin_for_first(state: State, value: int, events: list[Event]) -> State:
    spins = _with(state.opening, state.seat, value)
    if None in spins:
        return replace(state, opening=spins, seat=spins.index(None))
    highest = max(spin or 0 for spin in spins)
    leaders = tuple(seat for seat, spin in enumerate(spins) if spin == highest)
    if len(leaders) > 1:
        events.append(told.Tied(leaders))
        again = tuple(None if spin == highest else 0 for spin in spins)
        return replace(state, opening=again, seat=leaders[0])
    events.append(told.WentFirst(leaders[0]))
    return _begin_turn(replace(state, opening=spins), leaders[0], events)


def _begin_turn(state: State, seat: Seat, events: list[Event]) -> State:
    track, space, hand = state.settings.track, state.positions[seat], state.hands[seat]
    obstacle = track.obstacle_at(space)
    if space == track.finish:
        phase = Phase.WIN if Card.AMULET in hand else Phase.DRAW
    elif obstacle is None:
        phase = Phase.SPIN
    elif obstacle in hand:
        phase = Phase.LEAVE
    else:
        phase = Phase.OFFER if state.settings.sketch else Phase.DRAW
    state = replace(state, phase=phase, seat=seat, turn=state.turn + 1, drawing=False)
    return _stock_pile(state, events) if phase is Phase.DRAW else state


def _end_turn(state: State, events: list[Event], drawing: bool = False) -> State:
    if len(state.hand) < HAND:
        return _stock_pile(replace(state, phase=Phase.REFILL, drawing=drawing), events)
    return _begin_turn(state, (state.seat + 1) % len(state.hands), events)


def _stock_pile(state: State, events: list[Event]) -> State:
    """A card is needed: if the pile is empty, the discards become the new one."""
    if any(state.pile):
        return state
    events.append(told.Reshuffled(len(state.discards)))
    return replace(state, pile=heap_of(state.discards), discards=())


def _draw(state: State, number: int, events: list[Event]) -> State:
    card, pile = take(state.pile, number)
    events.append(told.Drew(state.seat, card, dealt=state.phase is Phase.DEAL))
    state = replace(state, pile=pile, hands=_with(state.hands, state.seat, (*state.hand, card)))
    if state.phase is Phase.DEAL:
        phase = Phase.OPENING if len(state.hands[-1]) == HAND else Phase.DEAL
        return replace(state, phase=phase, seat=(state.seat + 1) % len(state.hands))
    if state.phase is Phase.REFILL:
        return _end_turn(state, events, drawing=True)
    if state.obstacle is None:
        return replace(state, phase=Phase.WIN if card is Card.AMULET else Phase.DISCARD)
    return replace(state, phase=Phase.LEAVE if card is state.obstacle else Phase.DISCARD)


def _walk(state: State, steps: int, events: list[Event]) -> State:
    """Move as far as the next obstacle or FINISH, and set the phase that follows."""
    seat, track = state.seat, state.settings.track
    space = state.positions[seat]
    end = min(space + steps, track.next_halt(space))
    left = space + steps - end
    events.append(told.Walked(seat, space, end))
    state = replace(
        state,
        positions=_with(state.positions, seat, end),
        tried=_with(state.tried, seat, ()),
        left=0,
    )
    if end == track.finish:
        events.append(told.Arrived(seat))
        if Card.AMULET in state.hand:
            return replace(state, phase=Phase.WIN)
    elif obstacle := state.obstacle:
        if left and (obstacle in state.hand or Card.AMULET in state.hand):
            return replace(state, phase=Phase.PASS, left=left)
        events.append(told.Stopped(seat, obstacle, left))
    return _end_turn(state, events)


def _choose(state: State, action: Action, events: list[Event]) -> State:
    seat, obstacle = state.seat, state.obstacle
    match action:
        case Play(card):
            events.append(told.Played(seat, card, obstacle))
            state = _lay_down(state, card)
            if state.phase is Phase.WIN:
                events.append(told.Won(seat))
                return replace(state, phase=Phase.OVER)
            if state.phase is Phase.PASS:
                return _walk(state, state.left, events)
            return replace(state, phase=Phase.SPIN)
        case Discard(card):
            events.append(told.Discarded(seat, card))
            return _end_turn(_lay_down(state, card), events)
        case Stop():
            assert obstacle is not None
            events.append(told.Stopped(seat, obstacle, state.left))
            return _end_turn(replace(state, left=0), events)
        case Draw():
            return _stock_pile(replace(state, phase=Phase.DRAW, drawing=True), events)
        case Challenge(drawer):
            events.append(told.Challenged(seat, drawer))
            return replace(state, phase=Phase.SKETCH, drawer=drawer)


def _lay_down(state: State, card: Card) -> State:
    hands = _with(state.hands, state.seat, without(state.hand, card))
    return replace(state, hands=hands, discards=(*state.discards, card))


def _sketch(state: State, drawer: Seat, result: SketchResult, events: list[Event]) -> State:
    tried = (*state.tried[state.seat], drawer)
    freed = result.won or len(tried) == TRIES
    events.append(told.Sketched(state.seat, drawer, result.word, result.won, freed))
    if freed:
        return replace(state, phase=Phase.SPIN, drawer=None)
    state = replace(state, tried=_with(state.tried, state.seat, tried), drawer=None)
    return _end_turn(state, events)
