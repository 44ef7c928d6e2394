"""The words under the board: how things stand, and what each key would do."""

from collections.abc import Sequence

from honor_core.amulet.actions import Action, Challenge, Discard, Draw, Play, Stop
from honor_core.amulet.cards import CARDS, HAND, Card
from honor_core.amulet.rules import TRIES
from honor_core.amulet.state import Phase, View
from honor_tui.kit.lines import cut

_NAME = 14


def situation(view: View) -> str:
    """How things stand, for the person whose move it is."""
    obstacle = view.obstacle
    place = obstacle.label if obstacle else "FINISH"
    lacking = f"No {place} card, but {_amulets(view)}."
    match view.phase:
        case Phase.OPENING if 0 in view.opening or _tied(view):
            return "A tie for the highest spin. Those who tied spin again."
        case Phase.OPENING:
            return "Everyone spins once, and the highest goes first."
        case Phase.SPIN:
            return _road_ahead(view)
        case Phase.LEAVE:
            return f"{place} blocks the way, and you hold the card that gets you past."
        case Phase.PASS if obstacle in view.hand:
            return f"You reach {place} with {view.left} to go, and you hold its card."
        case Phase.PASS:
            return f"You reach {place} with {view.left} to go. {lacking}"
        case Phase.OFFER:
            attempt = len(view.tried[view.to_move]) + 1
            return f"No {place} card. Guess a picture to pass (try {attempt} of {TRIES}), or draw."
        case Phase.DRAW if obstacle:
            return f"{place} blocks the way, and you have no {place} card."
        case Phase.DRAW:
            return "You are on FINISH. All that you need now is an Amulet."
        case Phase.DISCARD if obstacle and Card.AMULET in view.hand:
            return f"You drew {view.hand[-1].in_words}. {lacking}"
        case Phase.DISCARD:
            return f"You drew {view.hand[-1].in_words}, which is no help here. Discard one."
        case Phase.WIN:
            return "You are on FINISH, with an Amulet in your hand!"
        case Phase.REFILL:
            return f"Your move is over. Fill your hand back up to {HAND} cards."
    return ""


def _tied(view: View) -> bool:
    """The opening spins were tied, and have been cleared for another round."""
    return view.spin is not None and not any(view.opening)


def _amulets(view: View) -> str:
    count = view.hand.count(Card.AMULET)
    return "you have one Amulet" if count == 1 else f"you have {count} Amulets"


def _road_ahead(view: View) -> str:
    halt = view.track.next_halt(view.position)
    obstacle, distance = view.track.obstacle_at(halt), halt - view.position
    ahead = f"is {distance} space{'s' * (distance > 1)} ahead"
    if obstacle is None:
        holding = _amulets(view) if Card.AMULET in view.hand else "you need an Amulet"
        return f"FINISH {ahead}, and {holding}."
    holding = "you hold its card" if obstacle in view.hand else "you don't have its card"
    return f"{obstacle.label} {ahead}, and {holding}."


def deed(view: View, action: Action, names: Sequence[str]) -> str:
    """An action, as it follows "Enter:"."""
    onward = f"move {view.left} more" if view.phase is Phase.PASS else "spin"
    match action:
        case Play(Card.AMULET) if view.phase is Phase.WIN:
            return "play the Amulet and win"
        case Play(Card.AMULET):
            return f"spend an Amulet and {onward}"
        case Play(card):
            return f"play {card.label} and {onward}"
        case Discard(card):
            return f"discard {card.label} and wait"
        case Stop():
            return "stop here and keep it"
        case Draw():
            return "draw a card"
        case Challenge(drawer):
            return f"guess what {cut(names[drawer], _NAME)} draws"


def doing(view: View, name: str) -> str:
    """What another player is doing."""
    name = cut(name, 2 * _NAME)
    obstacle = view.track.obstacle_at(view.positions[view.to_move])
    place = obstacle.label if obstacle else "FINISH"
    match view.phase:
        case Phase.DEAL:
            return "Three cards each."
        case Phase.OPENING:
            return f"{name} spins to see who goes first."
        case Phase.SPIN:
            return f"{name} spins."
        case Phase.REFILL:
            return f"{name} draws back up to {HAND} cards."
        case Phase.PASS:
            return f"{name} reaches {place} with {view.left} to go."
        case Phase.OVER:
            return f"{name} played an Amulet on FINISH, and wins!"
    if obstacle is None:
        return f"{name} is on FINISH. An Amulet would end the game."
    return f"{name} is held up by {place}."


def brief(action: Action) -> str:
    """An action in a word or two, to go before the reason for it."""
    match action:
        case Play(card):
            return f"Play {card.label}"
        case Discard(card):
            return f"Discard {card.label}"
        case Challenge():
            return "Pictionary"
    return str(action).capitalize()


def odds(view: View) -> str:
    """The hint when there is nothing to choose: the chance that the roll helps, if it can."""
    if view.phase is Phase.DRAW:
        wanted, unseen = view.obstacle or Card.AMULET, view.unseen
        count = unseen[CARDS.index(wanted)]
        return f"Draw: {count} of the {sum(unseen)} unseen cards would help."
    if view.phase is Phase.SPIN:
        halt = view.track.next_halt(view.position)
        obstacle, sides = view.track.obstacle_at(halt), view.settings.spinner
        reaching = max(0, sides - (halt - view.position) + 1)
        place = obstacle.label if obstacle else "FINISH"
        return f"Spin: {reaching or 'none'} of the {sides} numbers would reach {place}."
    return ""
