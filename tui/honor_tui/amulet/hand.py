"""The hand along the tray, with the buttons of a choice in its empty fourth place."""

from collections.abc import Callable, Sequence
from functools import partial

from textual.geometry import Region

from honor_core.amulet.actions import Action, Challenge, Draw
from honor_core.amulet.cards import Card
from honor_core.amulet.state import View
from honor_tui.amulet.cards import Face, paint_back, paint_card, paint_outline
from honor_tui.amulet.layout import Layout
from honor_tui.amulet.picks import Pick
from honor_tui.kit.board import Scene
from honor_tui.kit.journal import badge
from honor_tui.kit.look import Look
from honor_tui.kit.palette import ACCENT, QUIET, SELECTED, STRONG
from honor_tui.kit.surface import Surface


def paint_hand(
    surface: Surface, layout: Layout, scene: Scene[View], look: Look, chosen: int | None
) -> None:
    """Someone who may see no hand sees the backs of the one in play."""
    view = scene.view
    owner = view.to_move if view.seat is None else view.seat
    held = view.hand_sizes[owner]
    for slot in range(held, len(layout.slots)):
        paint_outline(surface, layout.slots[slot])
    if held < len(layout.slots):
        alone = view.seat is not None and sum(seat.mine for seat in scene.seats) == 1
        caption = surface.window(layout.slots[-1].shrink((1, 1, 1, 1)))
        middle = caption.height // 2
        caption.centre(middle - 1, "Your" if alone else [badge(scene.seats[owner])], QUIET)
        caption.centre(middle, "hand", QUIET)
    # The chosen card goes last, to lie on top of its neighbours.
    for slot in sorted(range(held), key=lambda slot: slot == chosen):
        if view.seat is None:
            paint_back(surface, layout.slots[slot], look)
        else:
            card = view.hand[slot]
            face = Face(
                card, str(slot + 1), _use(view, card), view.has_passed(card), slot == chosen
            )
            paint_card(surface, layout.slots[slot], face, look)


def _use(view: View, card: Card) -> str:
    if card is Card.AMULET:
        return "wins"
    if view.has_passed(card):
        return "past"
    return "here" if card is view.obstacle else f"at {view.track.space_of(card)}"


def paint_buttons(
    surface: Surface,
    region: Region,
    scene: Scene[View],
    picks: Sequence[Pick],
    cursor: int,
    clicked: Callable[[int], None],
) -> None:
    buttons = [index for index, pick in enumerate(picks) if pick.slot is None]
    if not buttons:
        return
    surface.fill(region)
    inside = surface.box(region, ink=ACCENT if cursor in buttons else QUIET)
    step = 2 if inside.height >= 2 * len(buttons) - 1 else 1
    top = (inside.height - step * (len(buttons) - 1) - 1) // 2
    for row, index in enumerate(buttons):
        y, ink = top + step * row, SELECTED if index == cursor else STRONG
        inside.put(0, y, " " * inside.width, ink)
        inside.centre(y, _caption(picks[index].action, scene), ink)
        area = inside.region if len(buttons) == 1 else Region(0, y, inside.width, 1)
        inside.spot(area, partial(clicked, index))


def _caption(action: Action, scene: Scene[View]) -> str:
    if isinstance(action, Challenge):
        return badge(scene.seats[action.drawer])[0]
    return "Draw" if isinstance(action, Draw) else "Stop"
