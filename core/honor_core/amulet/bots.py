"""The easy and medium bots."""

from collections.abc import Sequence

from honor_core.amulet.actions import Action, Discard, Play
from honor_core.amulet.advice import advise
from honor_core.amulet.state import View
from honor_core.chance import Stream


class Easy:
    """Passes an obstacle whenever it can. Discards a useless card first, or else any card."""

    def choose(self, view: View, options: Sequence[Action], chance: Stream) -> Action:
        # The obstacle's own card is listed before the Amulet.
        if isinstance(options[0], Play):
            return options[0]
        dead = [o for o in options if isinstance(o, Discard) and view.has_passed(o.card)]
        return chance.choice(dead or options)


class Medium:
    """Follows rules of thumb, and keeps its last Amulet over the second half of the track."""

    def choose(self, view: View, options: Sequence[Action], chance: Stream) -> Action:
        return advise(view, options).action
