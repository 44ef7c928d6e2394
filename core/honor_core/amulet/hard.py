"""The hard bot: counts the cards, and takes the choice that leaves the fewest turns to come."""

from collections.abc import Sequence
from functools import lru_cache

from honor_core.amulet.actions import Action, Discard, Play
from honor_core.amulet.advice import Advice, advise
from honor_core.amulet.cards import OBSTACLES, Card, Heap, full_deck, without
from honor_core.amulet.expected_turns import ExpectedTurns
from honor_core.amulet.state import Phase, View
from honor_core.amulet.track import Track
from honor_core.chance import Stream

_SHARE_STEPS = 15
"""The share of Amulets far ahead is rounded to a 15th, so that solutions can be reused."""


class Hard:
    def choose(self, view: View, options: Sequence[Action], chance: Stream) -> Action:
        return counsel(view, options).action


def counsel(view: View, options: Sequence[Action]) -> Advice:
    """The best choice given the cards not yet seen, with the reason for it."""
    obstacle, medium = view.obstacle, advise(view, options)
    if view.phase is Phase.OFFER or obstacle is None or obstacle in view.hand:
        return medium
    counted = counted_turns(view)
    turns = {action: turns_after(action, view, counted) for action in options}
    best = min((medium.action, *options), key=turns.__getitem__)
    spend = Play(Card.AMULET)
    if spend not in options:
        if best == medium.action:
            return medium
        return Advice(best, "By the count of the cards, you will miss that one least.")
    if best == spend:
        saved = min(turns[action] for action in options if action != spend) - turns[spend]
        return Advice(best, f"Moving on beats waiting here by {_about(saved)}.")
    return Advice(best, f"Keeping the Amulet for later saves {_about(turns[spend] - turns[best])}.")


def counted_turns(view: View) -> ExpectedTurns:
    """The turns to come, going by the cards that the seat has not seen."""
    next_cards = _next_cards(view)
    share = min(_SHARE_STEPS // 2, max(1, round(_SHARE_STEPS * next_cards[-1] / sum(next_cards))))
    far = _far_turns(view.track, view.settings.spinner, share)
    return ExpectedTurns(view.track, view.settings.spinner, next_cards, far)


def _about(turns: float) -> str:
    return f"{turns:.1f} turns on average" if turns >= 0.05 else "a hair"


def _next_cards(view: View) -> Heap:
    """The mix of cards that the next few draws will come from."""
    unseen, deck = view.unseen, full_deck(view.settings.amulets)
    # As the pile runs low, more of those draws will come after the discards are shuffled back.
    fresh = max(0, 3 * len(view.positions) - view.pile)
    return tuple(
        max(1, view.pile * left * sum(deck) + fresh * whole * sum(unseen))
        for left, whole in zip(unseen, deck, strict=True)
    )


@lru_cache(maxsize=_SHARE_STEPS)
def _far_turns(track: Track, spinner: int, share: int) -> ExpectedTurns:
    kinds = len(OBSTACLES)
    return ExpectedTurns(track, spinner, (*(_SHARE_STEPS - share,) * kinds, share * kinds), None)


def turns_after(action: Action, view: View, expected: ExpectedTurns) -> float:
    space, hand = view.position, view.hand
    match action:
        case Play(card) if view.phase is Phase.PASS:
            return expected.after_walk(space, view.left, without(hand, card))
        case Play(card):
            return expected.after_spin(space, without(hand, card))
        case Discard(card):
            return expected.after_stop(space, without(hand, card))
    return expected.after_stop(space, hand)
