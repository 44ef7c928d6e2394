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

_GRADES = 15
"""The share of Amulets far ahead is rounded to a 15th, so that few outlooks are ever solved."""


class Hard:
    def choose(self, view: View, options: Sequence[Action], chance: Stream) -> Action:
        return counsel(view, options).action


def counsel(view: View, options: Sequence[Action]) -> Advice:
    """The best choice by the count of the cards, and why."""
    obstacle, thumb = view.obstacle, advise(view, options)
    if view.phase is Phase.OFFER or obstacle is None or obstacle in view.hand:
        return thumb
    coming = _coming(view)
    share = min(_GRADES // 2, max(1, round(_GRADES * coming[-1] / sum(coming))))
    far = _far_outlook(view.track, view.settings.spinner, share)
    near = ExpectedTurns(view.track, view.settings.spinner, coming, far)
    turns = {action: _turns_after(action, view, near) for action in options}
    best = min((thumb.action, *options), key=turns.__getitem__)
    spend = Play(Card.AMULET)
    if spend not in options:
        if best == thumb.action:
            return thumb
        return Advice(best, "By the count of the cards, you will miss that one least.")
    if best == spend:
        saved = min(turns[action] for action in options if action != spend) - turns[spend]
        return Advice(best, f"Moving on beats waiting here by {_about(saved)}.")
    return Advice(best, f"Keeping the Amulet for later saves {_about(turns[spend] - turns[best])}.")


def _about(turns: float) -> str:
    return f"{turns:.1f} turns on average" if turns >= 0.05 else "a hair"


def _coming(view: View) -> Heap:
    """The mix of cards that the next few draws will come from."""
    unseen, deck = view.unseen, full_deck(view.settings.amulets)
    # As the pile runs low, more of those draws will come after the discards are shuffled back.
    fresh = max(0, 3 * len(view.positions) - view.pile)
    return tuple(
        max(1, view.pile * left * sum(deck) + fresh * whole * sum(unseen))
        for left, whole in zip(unseen, deck, strict=True)
    )


@lru_cache(maxsize=_GRADES)
def _far_outlook(track: Track, spinner: int, share: int) -> ExpectedTurns:
    kinds = len(OBSTACLES)
    return ExpectedTurns(track, spinner, (*(_GRADES - share,) * kinds, share * kinds), None)


def _turns_after(action: Action, view: View, expected: ExpectedTurns) -> float:
    space, hand = view.position, view.hand
    match action:
        case Play(card) if view.phase is Phase.PASS:
            return expected.after_walk(space, view.left, without(hand, card))
        case Play(card):
            return expected.after_spin(space, without(hand, card))
        case Discard(card):
            return expected.after_stop(space, without(hand, card))
    return expected.after_stop(space, hand)
