"""The track as a bar for each seat, and the piles as text, for a board too small for the farm."""

from collections.abc import Sequence

from textual.geometry import Region

from honor_core.amulet.cards import Card
from honor_core.amulet.state import View
from honor_tui.amulet.seats import paint_seat
from honor_tui.kit.lines import cut
from honor_tui.kit.palette import ACCENT, BAD, FRAME, QUIET, SELECTED, STRONG, Ink
from honor_tui.kit.scene import Scene
from honor_tui.kit.surface import Surface

_SEAT_WIDTH = 18
_SHORTEST_BAR = 15


def place_seat(area: Region, seat: int, seats: int) -> tuple[Region, Region]:
    """Where a seat's name and its bar go: one above the other, or side by side if rows are few."""
    if area.height > 2 * seats:
        name = Region(area.x, area.y + 1 + 2 * seat, area.width, 1)
        return name, name.translate((0, 1)).shrink((0, 1, 0, 1))
    row = Region(area.x, area.y + (area.height > seats) + seat, area.width, 1)
    has_bar = area.width > _SEAT_WIDTH + _SHORTEST_BAR
    name, bar = row.split_vertical(_SEAT_WIDTH if has_bar else area.width)
    return name, bar.shrink((0, 1, 0, 0))


def place_space(bar: Region, view: View, space: int) -> Region:
    return Region(bar.x + space * max(0, bar.width - 1) // view.track.finish, bar.y, 1, 1)


def paint_bars(surface: Surface, scene: Scene[View], positions: Sequence[int]) -> None:
    view = scene.view
    for seat, space in zip(scene.seats, positions, strict=True):
        name, bar = place_seat(surface.region, seat.seat, len(scene.seats))
        paint_seat(surface, name, seat, scene, space)
        if not bar.width:
            continue
        piece, here = scene.piece(seat.seat), place_space(bar, view, space)
        surface.fill(bar, "─", FRAME)
        surface.fill(bar._replace(width=here.x - bar.x), "━", Ink(piece.colour))
        for card in Card:
            x, y = place_space(bar, view, view.track.space_of(card)).offset
            finish = card is Card.AMULET
            surface.put(x, y, "★" if finish else "┃", ACCENT if finish else BAD)
            if seat.seat == 0 and name.y:
                label = "FINISH" if finish else card.label
                room = (bar.width - 1) // len(Card) - 1
                surface.right(x + 1, 0, cut(label, room) if room > 4 else label[:room], QUIET)
        own = seat.seat == scene.me
        surface.put(*here.offset, piece.shape, piece.ink._replace(reverse=own))


def paint_pile_counts(
    surface: Surface, pile: Region, discards: Region, view: View, due: bool
) -> None:
    surface.put(*pile.offset, f"Draw {view.pile}", SELECTED if due else STRONG, pile.width)
    surface.put(*discards.offset, f"Used {len(view.discards)}", QUIET, discards.width)
