"""What a person can point at during a choice: the cards in the hand, then a few buttons."""

from honor_core.amulet.actions import Action, Discard, Play
from honor_core.amulet.state import Phase, View
from honor_core.frozen import frozen


@frozen
class Pick:
    action: Action
    legal: bool
    slot: int | None = None
    """The card's place in the hand, or None for a button."""


def picks_for(view: View, options: tuple[Action, ...]) -> list[Pick]:
    """Every card is a pick, so that trying the wrong one can be told why."""
    picks = []
    for slot, card in enumerate(view.hand):
        discarding = view.phase is Phase.DISCARD and Play(card) not in options
        action = Discard(card) if discarding else Play(card)
        picks.append(Pick(action, action in options, slot))
    return picks + [Pick(o, True) for o in options if not isinstance(o, Play | Discard)]
