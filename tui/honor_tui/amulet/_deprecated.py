"""Functions of release 1.0, as wrappers round what replaced them."""

from collections.abc import Callable, Sequence

from textual.geometry import Region

from honor_core.amulet.state import View
from honor_tui.amulet.hand import button_labels, hand_of, paint_button_box, paint_cards
from honor_tui.amulet.layout import Layout
from honor_tui.amulet.picks import Pick
from honor_tui.kit.look import Look
from honor_tui.kit.scene import Scene
from honor_tui.kit.surface import Surface


def paint_hand(
    surface: Surface, layout: Layout, scene: Scene[View], look: Look, chosen: int | None
) -> None:
    paint_cards(surface.window(layout.hand), hand_of(scene, cursor=chosen), look)


def paint_buttons(
    surface: Surface,
    region: Region,
    scene: Scene[View],
    picks: Sequence[Pick],
    cursor: int,
    clicked: Callable[[int], None],
) -> None:
    places = (index for index, pick in enumerate(picks) if pick.slot is None)
    buttons = dict(zip(places, button_labels(scene, picks), strict=True))
    paint_button_box(surface, region, buttons, cursor, clicked)
