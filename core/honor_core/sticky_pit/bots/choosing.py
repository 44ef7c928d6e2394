"""What every level shares: put a cost on each option, and take one of the cheapest."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from honor_core.chance import Stream
from honor_core.sticky_pit.actions import Action, Move, Place
from honor_core.sticky_pit.state import Pawns, Phase, View, shifted


class CheapestBot(ABC):
    def choose(self, view: View, options: Sequence[Action], chance: Stream) -> Action:
        # Nothing on the board says who draws well, so any drawer will do.
        if len(options) > 1 and view.phase is not Phase.ASK:
            costs = self.costs(view, options)
            least = min(costs)
            options = [option for option, cost in zip(options, costs, strict=True) if cost == least]
        return options[0] if len(options) == 1 else chance.choice(options)

    @abstractmethod
    def costs(self, view: View, options: Sequence[Action]) -> list[int]:
        """A cost for each move, pass or placing. Integers, so that every machine agrees."""


def pawns_after(view: View, action: Action) -> Pawns:
    pawns = view.pawns[view.seat]
    if isinstance(action, Move):
        return shifted(pawns, action.origin, action.target)
    if isinstance(action, Place):
        return shifted(pawns, None, action.target)
    return pawns


def totals(view: View, options: Sequence[Action], by_square: Sequence[int]) -> list[int]:
    """For each option, the sum of a table over the squares that it leaves the pawns on."""
    now = sum(by_square[pawn] for pawn in view.on_board(view.seat))
    return [
        now + by_square[option.target] - by_square[option.origin]
        if isinstance(option, Move)
        else now + (by_square[option.target] if isinstance(option, Place) else 0)
        for option in options
    ]
