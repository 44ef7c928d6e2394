"""The medium bot's rules of thumb, each with its reason."""

from collections.abc import Sequence

from honor_core.amulet.actions import Action, Challenge, Discard, Draw, Play, Stop
from honor_core.amulet.cards import Card
from honor_core.amulet.state import View
from honor_core.frozen import frozen

KEEP_FROM = Card.DRAGON
"""From this obstacle on, a lone Amulet is kept for FINISH."""


@frozen
class Advice:
    action: Action
    reason: str


def advise(view: View, options: Sequence[Action]) -> Advice:
    challenges = [option for option in options if isinstance(option, Challenge)]
    if challenges:
        return Advice(challenges[0], "A guess is right more often than the right card comes.")
    if Draw() in options:
        return Advice(Draw(), "Nobody is free to draw, so take a card.")
    obstacle, spend = view.obstacle, Play(Card.AMULET)
    if obstacle is None:
        if spend in options:
            return Advice(spend, "An Amulet played on FINISH wins the game.")
        return _discard(view)
    if Play(obstacle) in options:
        return Advice(Play(obstacle), f"The {obstacle.label} card is good only here.")
    if spend not in options:
        return _discard(view)
    if view.hand.count(Card.AMULET) > 1:
        return Advice(spend, "You have an Amulet to spare, and FINISH needs only one.")
    if view.position < view.track.space_of(KEEP_FROM):
        return Advice(spend, "FINISH is far off, so there is time to draw another Amulet.")
    keep = Stop() if Stop() in options else _discard(view).action
    return Advice(keep, "FINISH is getting near, and only an Amulet wins there.")


def _discard(view: View) -> Advice:
    cards = [card for card in view.hand if card is not Card.AMULET]
    for card in cards:
        if view.has_passed(card):
            return Advice(Discard(card), f"{card.label} is behind you, so its card is no use.")
    for card in cards:
        if cards.count(card) > 1:
            return Advice(Discard(card), f"One {card.label} card is enough.")
    card = max(cards, key=view.track.space_of)
    return Advice(Discard(card), f"{card.label} is farthest off, so its card may come again.")
