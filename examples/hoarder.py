"""An Amulet bot. From this folder: honor sim amulet --seats hoarder:Hoarder,easy"""

from collections.abc import Sequence

from honor_core.amulet.actions import Action, Discard, Play
from honor_core.amulet.cards import Card
from honor_core.amulet.state import View
from honor_core.chance import Stream


class Hoarder:
    """Keeps its last Amulet from half-way on, and discards useless cards first."""

    def choose(self, view: View, options: Sequence[Action], chance: Stream) -> Action:
        spare = view.hand.count(Card.AMULET) > 1 or view.position < view.track.finish / 2

        def score(action: Action) -> int:
            match action:
                case Play(Card.AMULET):
                    return 3 if spare else -1
                case Play():
                    return 4
                case Discard(card):
                    return -2 if card is Card.AMULET else 2 if view.has_passed(card) else 1
            return 0

        return max(options, key=score)
