"""The bar that shows how far a replay has come. A click on it jumps there."""

from collections.abc import Callable
from functools import partial

from textual.geometry import Region

from honor_core._moved import keep_old_names
from honor_tui.kit.palette import ACCENT, BAD, FRAME, GOLD, QUIET, VIOLET, Ink
from honor_tui.kit.surface import Surface
from honor_tui.replay.positions import Positions


def paint_timeline(
    surface: Surface, positions: Positions, place: int, playing: bool, jump: Callable[[int], object]
) -> None:
    left = surface.put(0, 0, *(("Playing ", ACCENT) if playing else ("Paused  ", QUIET)))
    span = max(1, surface.width - left - 1)

    def column(stop: int) -> int:
        return left + round(span * stop / max(1, positions.last))

    here = column(place)
    surface.put(left, 0, [("━" * (here - left), Ink(GOLD)), ("─" * (span + 1), FRAME)])
    for along in range(span + 1):
        surface.spot(
            Region(left + along, 0, 1, 1), partial(jump, round(positions.last * along / span))
        )
    for picture in positions.pictures:
        surface.put(column(picture), 0, "▪", Ink(VIOLET))
        surface.spot(Region(column(picture), 0, 1, 1), partial(jump, picture))
    for marked in positions.marked.values():
        surface.put(column(marked), 0, "!", BAD)
        surface.spot(Region(column(marked), 0, 1, 1), partial(jump, marked))
    surface.put(here, 0, "●", ACCENT)


keep_old_names(__name__)
