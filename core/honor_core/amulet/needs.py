"""What the rules ask for in each phase, and why any other choice is refused."""

from honor_core.amulet.actions import Action, Challenge, Discard, Draw, Play, Stop
from honor_core.amulet.cards import Card
from honor_core.amulet.state import Phase, State, View
from honor_core.game import Choice, Over, Roll, Seat, Sketch

SPIN = "spin"
CARD = "card"


def need(state: State) -> Choice[Action] | Roll | Sketch | Over:
    seat = state.seat
    match state.phase:
        case Phase.OPENING | Phase.SPIN:
            return Roll(seat, state.settings.spinner, SPIN)
        case Phase.DEAL | Phase.DRAW | Phase.REFILL:
            return Roll(seat, sum(state.pile), CARD, state.drawing or state.phase is Phase.DEAL)
        case Phase.SKETCH:
            assert state.drawer is not None
            return Sketch(seat, state.drawer, len(state.tried[seat]) + 1)
        case Phase.OVER:
            return Over(seat)
    return Choice(seat, _options(state))


def _options(state: State) -> tuple[Action, ...]:
    if state.phase is Phase.OFFER:
        return (Draw(), *map(Challenge, _drawers(state)))
    if state.phase is Phase.WIN:
        return (Play(Card.AMULET),)
    hand, obstacle = state.hand, state.obstacle
    plays = tuple(Play(card) for card in (obstacle, Card.AMULET) if card and card in hand)
    if state.phase is Phase.DISCARD:
        return (*plays, *map(Discard, dict.fromkeys(hand)))
    return plays if obstacle in hand else (*plays, Stop())


def _drawers(state: State) -> list[Seat]:
    opponents = [seat for seat in range(len(state.hands)) if seat != state.seat]
    return [seat for seat in opponents if seat not in state.tried[state.seat]] or opponents


def refusal(view: View, action: Action) -> str:
    """The rule against an action that is not among the options of the seat to move."""
    obstacle = view.obstacle
    if isinstance(action, Play | Discard) and action.card not in view.hand:
        return f"Only a card in the hand can be used, and this hand has no {action.card.label}."
    if view.phase is Phase.WIN:
        return "An Amulet held on FINISH must be played. It wins the game."
    if view.phase is Phase.OFFER:
        if not isinstance(action, Challenge):
            return "Without the obstacle's card, first draw a card or play Pictionary."
        if view.seat is not None and action.drawer in view.tried[view.seat]:
            return "The drawer must be an opponent not yet tried at this obstacle."
        return "The drawer must be an opponent."
    if isinstance(action, Challenge | Draw):
        if not view.settings.sketch and isinstance(action, Challenge):
            return "Pictionary is played only with the house rule sketch=on."
        return "A card or a picture is asked for only at the start of a turn on an obstacle."
    if obstacle is None:
        return "Only an Amulet can be played on FINISH. Discard one of the four cards."
    if isinstance(action, Play):
        return f"Only the {obstacle.label} card or an Amulet gets you past this obstacle."
    if obstacle in view.hand:
        return f"The {obstacle.label} card can't be kept here: play it, or an Amulet in its place."
    if view.phase is Phase.PASS:
        return "Nothing is discarded in the middle of a move. Spend the Amulet, or stop."
    return "A turn can't end with four cards in the hand. Discard one."
