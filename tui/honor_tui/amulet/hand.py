"""Paints a hand of cards. The buttons of a choice go in its empty last place."""

from collections.abc import Callable, Sequence
from functools import partial

from textual.geometry import Region, Size

from honor_core._moved import keep_old_names
from honor_core.amulet.actions import Action, Challenge, Draw
from honor_core.amulet.cards import Card
from honor_core.amulet.state import View
from honor_core.frozen import frozen
from honor_net.opponents import opponent_at
from honor_net.status import SeatInfo
from honor_tui.amulet.cards import Face, paint_back, paint_card, paint_outline
from honor_tui.amulet.layout import SLOTS, place_cards
from honor_tui.amulet.picks import Pick
from honor_tui.amulet.portraits import HUES
from honor_tui.kit.board_painter import paint_too_small
from honor_tui.kit.journal import badge, piece_of, seat_label
from honor_tui.kit.lines import Line, Span
from honor_tui.kit.look import Look
from honor_tui.kit.palette import ACCENT, QUIET, SELECTED, STRONG, Ink
from honor_tui.kit.scene import Scene
from honor_tui.kit.surface import Surface

__all__ = ["HandView", "paint_cards"]

Clicked = Callable[[int], object]

_NARROWEST_ITEM = 5
_CAPTION = 8


@frozen
class HandView:
    cards: Sequence[Card | None]
    """None is a card that lies face down."""
    cursor: int | None = None
    """The highlighted item. The cards count first, and then the buttons."""
    notes: Sequence[str] = ()
    """A word or two for the foot of each card."""
    spent: Sequence[int] = ()
    """The places of the cards that are greyed."""
    buttons: Sequence[str] = ()
    owner: Line = "Your"
    """Goes before "hand" in the last place, while that is empty."""

    def note(self, index: int) -> str:
        return self.notes[index] if index < len(self.notes) else ""


def _card_badge(seat: SeatInfo) -> Span:
    """A bot's level must fit on the smallest card, so it goes without its shape."""
    return (seat_label(seat, _CAPTION), piece_of(seat).ink) if opponent_at(seat) else badge(seat)


def hand_of(scene: Scene[View], picks: Sequence[Pick] = (), cursor: int | None = None) -> HandView:
    """The viewer's hand. Someone who may see no hand sees the backs of the one in play."""
    view = scene.view
    if view.seat is None:
        backs = (None,) * view.hand_sizes[view.to_move]
        return HandView(backs, owner=[_card_badge(scene.seats[view.to_move])])
    alone = sum(seat.mine for seat in scene.seats) == 1
    return HandView(
        view.hand,
        cursor,
        notes=tuple(_note(view, card) for card in view.hand),
        spent=tuple(index for index, card in enumerate(view.hand) if view.has_passed(card)),
        buttons=button_labels(scene, picks),
        owner="Your" if alone else [_card_badge(scene.seats[view.seat])],
    )


def button_labels(scene: Scene[View], picks: Sequence[Pick]) -> tuple[str, ...]:
    return tuple(_button_label(pick.action, scene) for pick in picks if pick.slot is None)


def _button_label(action: Action, scene: Scene[View]) -> str:
    if isinstance(action, Challenge):
        return _card_badge(scene.seats[action.drawer])[0]
    return "Draw" if isinstance(action, Draw) else "Stop"


def _note(view: View, card: Card) -> str:
    if card is Card.AMULET:
        return "wins"
    if view.has_passed(card):
        return "past"
    if card is view.obstacle or view.seat is None:
        return "here"
    return f"{view.track.space_of(card) - view.positions[view.seat]} ahead"


def paint_cards(
    surface: Surface, hand: HandView, look: Look, clicked: Clicked = lambda _: None
) -> None:
    """Paint a hand as pictures, or as a list where those do not fit.

    `clicked` gets the number of a card or a button, counted as `HandView.cursor` is.
    """
    held = len(hand.cards)
    slots = place_cards(Size(surface.width, surface.height), max(SLOTS, held + bool(hand.buttons)))
    if not slots or len(hand.buttons) > slots[-1].height - 2:
        _paint_list(surface, hand, clicked, numbered=not look.touch)
        return
    for slot in slots[held:]:
        paint_outline(surface, slot)
    if held < len(slots):
        caption = surface.window(slots[-1].shrink((1, 1, 1, 1)))
        caption.centre(caption.height // 2 - 1, hand.owner, QUIET)
        caption.centre(caption.height // 2, "hand", QUIET)
    # The highlighted card goes last, to lie on top of its neighbours.
    for index in sorted(range(held), key=lambda index: index == hand.cursor):
        if (card := hand.cards[index]) is None:
            paint_back(surface, slots[index], look)
        else:
            spent, chosen = index in hand.spent, index == hand.cursor
            face = Face(card, "" if look.touch else str(index + 1), hand.note(index), spent, chosen)
            paint_card(surface, slots[index], face, look)
        surface.spot(slots[index], partial(clicked, index))
    # A row each is too little for a finger, and a touch screen has the painter's actions.
    if len(hand.buttons) == 1 or not look.touch:
        buttons = dict(enumerate(hand.buttons, held))
        paint_button_box(surface, slots[-1], buttons, hand.cursor, clicked)


def paint_button_box(
    surface: Surface, region: Region, buttons: dict[int, str], cursor: int | None, clicked: Clicked
) -> None:
    if not buttons:
        return
    surface.fill(region)
    inside = surface.box(region, ink=ACCENT if cursor in buttons else QUIET)
    step = 2 if inside.height >= 2 * len(buttons) - 1 else 1
    top = (inside.height - step * (len(buttons) - 1) - 1) // 2
    for row, (index, label) in enumerate(buttons.items()):
        y, ink = top + step * row, SELECTED if index == cursor else STRONG
        inside.put(0, y, " " * inside.width, ink)
        inside.centre(y, label, ink)
        area = inside.region if len(buttons) == 1 else Region(0, y, inside.width, 1)
        inside.spot(area, partial(clicked, index))


def _paint_list(surface: Surface, hand: HandView, clicked: Clicked, numbered: bool) -> None:
    """A line of text for each card and button, in as few columns as the height allows."""
    items: list[tuple[str, Ink, str]] = []
    for index, card in enumerate(hand.cards):
        ink = QUIET if card is None or index in hand.spent else Ink(HUES[card], bold=True)
        key = f"{index + 1} " * numbered
        items.append((key + (card.label if card else "?"), ink, hand.note(index)))
    items += [(label, STRONG, "") for label in hand.buttons]
    if not items or not surface.height:
        return
    width = surface.width // -(-len(items) // surface.height)
    if width < _NARROWEST_ITEM:
        paint_too_small(surface, _NARROWEST_ITEM, len(items))
        return
    for index, (text, ink, note) in enumerate(items):
        column, y = divmod(index, surface.height)
        end = surface.put(
            column * width, y, text, SELECTED if index == hand.cursor else ink, width - 1
        )
        if end + len(note) + 1 < (column + 1) * width:
            surface.put(end + 1, y, note, QUIET)
        surface.spot(Region(column * width, y, width, 1), partial(clicked, index))


keep_old_names(
    __name__,
    paint_hand="honor_tui.amulet._deprecated.paint_hand",
    paint_buttons="honor_tui.amulet._deprecated.paint_buttons",
)
