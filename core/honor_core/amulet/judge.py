"""Each seat's chances in Amulet, from the hard bot's count of the turns that it still needs.

`chances` sees every hand. `worth` gets only a view, and averages over the hands of rivals.
"""

import json
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import combinations_with_replacement
from math import comb, prod, sqrt
from pathlib import Path
from typing import NamedTuple

from honor_core.amulet import needs, rules
from honor_core.amulet.actions import Action, Challenge, Discard, Draw, Play
from honor_core.amulet.cards import CARDS, HAND, Card, Hand, Heap, full_deck, heap_of, without
from honor_core.amulet.expected_turns import CrossoverTurns, ExpectedTurns
from honor_core.amulet.hard import counted_turns, turns_after
from honor_core.amulet.state import Phase, Settings, State, View, view_of
from honor_core.amulet.track import Track
from honor_core.game import Chances, Choice, Progress, Seat
from honor_core.race import Runner, Weights, even, race, won_by

WEIGHTS_PATH = Path(__file__).with_name("data") / "chances.json"
_HAIR = 1e-9


class _Outlook(NamedTuple):
    seat: Seat
    turns: float
    """How many it can expect to need, counting one that it is in."""
    finish: float
    """The chance that the first of them is enough."""


class AmuletJudge:
    def chances(self, state: State) -> Chances:
        state, seats = _after_best_choices(state), len(state.hands)
        if state.phase is Phase.OVER:
            return won_by(state.seat, seats)
        return race(runners(state), _weights(variant(state))) if state.turn else even(seats)

    def worth(self, view: View, options: Sequence[Action]) -> list[float]:
        if view.phase in (Phase.OFFER, Phase.WIN):
            return []
        settings, (seat, *others) = view.settings, _order(view.to_move, len(view.positions))
        table, weights = _table(settings), _weights(variant(view))
        rivals = [_unseen_outlook(view, rival, table) for rival in others]

        def chances_by(own: ExpectedTurns) -> list[float]:
            outlooks = (
                _Outlook(seat, 1 + turns_after(option, view, own), _finish_after(option, view))
                for option in options
            )
            return [race(_runners([each, *rivals]), weights)[seat] for each in outlooks]

        plain = chances_by(table)
        return plain if settings.sketch else _agreed(plain, chances_by(counted_turns(view)))

    def progress(self, state: State, seat: Seat) -> Progress:
        space = state.positions[seat]
        return Progress(
            (space,), "FINISH" if space == state.settings.track.finish else f"space {space}"
        )

    def name(self, action: Action) -> str:
        match action:
            case Play(card):
                return f"play {card.label}"
            case Discard(card):
                return f"discard {card.label}"
            case Challenge():
                return "ask for a picture"
        return "draw a card" if isinstance(action, Draw) else "stop"


def _agreed(plain: Sequence[float], counted: Sequence[float]) -> list[float]:
    """The count of the cards picks the best option, and another loses only what both say it does.

    The plain chances ignore the discards. The count overstates a shortage, which a reshuffle ends.
    """
    best = counted.index(max(counted))
    losses = (min(plain[best] - p, counted[best] - c) for p, c in zip(plain, counted, strict=True))
    return [plain[best] - max(loss, _HAIR * (index != best)) for index, loss in enumerate(losses)]


def variant(state: State | View) -> str:
    """The name of the weights that these rules use."""
    return f"{state.settings.amulets} amulets" + ", crossover" * state.settings.sketch


def runners(state: State) -> list[Runner]:
    """The race as it stands while a spin, a card or a picture is awaited."""
    settings, table, seats = state.settings, _table(state.settings), len(state.hands)
    pile = state.pile
    if sum(pile) < HAND * seats:
        # It may run out within the round.
        pile = tuple(map(sum, zip(pile, heap_of(state.discards), strict=True)))
    outlooks = []
    # A seat that is refilling its hand has had its turn.
    for seat in _order(state.seat + (state.phase is Phase.REFILL), seats):
        space, hand = state.positions[seat], state.hands[seat]
        if seat == state.seat and state.phase is Phase.SPIN:
            turns, finish = 1 + table.after_spin(space, hand), _spin_wins(settings, space, hand)
        else:
            turns, finish = table.after_stop(space, hand), _turn_wins(settings, space, hand, pile)
        outlooks.append(_Outlook(seat, turns, finish))
    return _runners(outlooks)


def _runners(outlooks: Sequence[_Outlook]) -> list[Runner]:
    # For each, the rounds to go after the coming one, if that was not enough.
    rounds = [
        max(1.0, (turns - 1) / (1 - finish) if finish < 1 else 0) + wait / len(outlooks)
        for wait, (_, turns, finish) in enumerate(outlooks)
    ]
    return [
        Runner(outlook.seat, outlook.finish, _measures(left, min(rounds)))
        for outlook, left in zip(outlooks, rounds, strict=True)
    ]


def _measures(rounds: float, least: float) -> dict[str, float]:
    """A lag is in proportion to how much the leader's own time may vary."""
    lag = (rounds - least) / sqrt(least)
    return {"root of turns": sqrt(rounds), "lag": lag, "lag up to 2.5": min(lag, 2.5)}


def _order(first: Seat, seats: int) -> list[Seat]:
    return [(first + ahead) % seats for ahead in range(seats)]


def _after_best_choices(state: State) -> State:
    while state.phase is not Phase.OFFER and isinstance(need := needs.need(state), Choice):
        view, table = view_of(state, need.seat), _table(state.settings)
        best = need.options[0]
        if len(need.options) > 1:
            turns = [turns_after(option, view, table) for option in need.options]
            best = need.options[turns.index(min(turns))]
        state, _ = rules.apply(state, best)
    return state


def _unseen_outlook(view: View, rival: Seat, table: ExpectedTurns) -> _Outlook:
    space, unseen = view.positions[rival], view.unseen
    turns = finish = 0.0
    for hand, chance in _possible_hands(unseen):
        turns += chance * table.after_stop(space, hand)
        finish += chance * _turn_wins(view.settings, space, hand, unseen)
    return _Outlook(rival, turns, min(1.0, finish))


def _possible_hands(unseen: Heap) -> Iterator[tuple[Hand, float]]:
    deals = comb(sum(unseen), HAND)
    for hand in combinations_with_replacement(CARDS, HAND):
        if ways := prod(map(comb, unseen, heap_of(hand))):
            yield hand, ways / deals


def _finish_after(action: Action, view: View) -> float:
    """The chance of winning in the turn in progress."""
    if not isinstance(action, Play):
        return 0.0
    hand = without(view.hand, action.card)
    if view.phase is Phase.PASS:
        return float(_walk_wins(view.track, view.position, view.left, hand))
    return _spin_wins(view.settings, view.position, hand)


def _turn_wins(settings: Settings, space: int, hand: Hand, pile: Heap) -> float:
    """The chance of winning in a turn that has not begun. Its cards come from `pile`."""
    track = settings.track
    if space == track.finish:
        draws = 1 + HAND - len(hand)
        return 1.0 if Card.AMULET in hand else 1 - (1 - pile[-1] / max(1, sum(pile))) ** draws
    if obstacle := track.obstacle_at(space):
        if (left := _passing(obstacle, hand)) is None:
            return 0.0
        hand = left
    return _spin_wins(settings, space, hand)


def _spin_wins(settings: Settings, space: int, hand: Hand) -> float:
    enough = range(settings.track.finish - space, settings.spinner + 1)
    return sum(_walk_wins(settings.track, space, spin, hand) for spin in enough) / settings.spinner


def _walk_wins(track: Track, space: int, steps: int, hand: Hand) -> bool:
    if space + steps < track.finish:
        return False
    while obstacle := track.obstacle_at(space := track.next_halt(space)):
        if (left := _passing(obstacle, hand)) is None:
            return False
        hand = left
    return Card.AMULET in hand


def _passing(obstacle: Card, hand: Hand) -> Hand | None:
    """The hand after paying to pass, if it can."""
    return next((without(hand, card) for card in (obstacle, Card.AMULET) if card in hand), None)


@lru_cache(maxsize=4)
def _table(settings: Settings) -> ExpectedTurns:
    kind = CrossoverTurns if settings.sketch else ExpectedTurns
    return kind(settings.track, settings.spinner, full_deck(settings.amulets), None)


@cache
def _weights(name: str) -> Weights:
    weights: Weights = json.loads(WEIGHTS_PATH.read_bytes())[name]
    return weights
