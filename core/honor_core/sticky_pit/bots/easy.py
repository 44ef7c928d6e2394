"""Easy heads straight for the nearest goal, and never looks at the traffic."""

from collections.abc import Sequence

from honor_core.sticky_pit.actions import Action
from honor_core.sticky_pit.board import STEPS
from honor_core.sticky_pit.bots.choosing import CheapestBot, totals
from honor_core.sticky_pit.claims import destinations
from honor_core.sticky_pit.state import View


class Easy(CheapestBot):
    def costs(self, view: View, options: Sequence[Action]) -> list[int]:
        by_diamond = [
            totals(view, options, STEPS[view.goal][diamond])
            for diamond in destinations(view.claims, view.seat)
        ]
        return list(map(min, zip(*by_diamond, strict=True)))


BOT = Easy()
