"""Every seat's place and points, in as many columns as it takes."""

from collections.abc import Sequence

from textual.geometry import Region

from honor_core.sketch.scoring import places
from honor_net.opponents import opponent_at
from honor_net.status import SeatInfo
from honor_tui.kit.journal import piece_of, seat_label
from honor_tui.kit.palette import ACCENT, GOOD, PLAIN, QUIET, STRONG, Ink
from honor_tui.kit.surface import Surface

__all__ = ["NARROWEST_COLUMN", "paint_scoreboard"]

NARROWEST_COLUMN = 22
_WIDEST_COLUMN = 44
_GAP = 2


def paint_scoreboard(
    surface: Surface, seats: Sequence[SeatInfo], scores: Sequence[int], gained: Sequence[int] = ()
) -> None:
    """The best first. A name of this keyboard's is underlined."""
    place_of = places(scores)
    order = sorted(range(len(scores)), key=place_of.__getitem__)
    columns = -(-len(order) // max(1, surface.height))
    rows = -(-len(order) // columns)
    pitch = min(_WIDEST_COLUMN, (surface.width + _GAP) // columns)
    left = (surface.width + _GAP - pitch * columns) // 2
    digits = len(str(len(order)))
    gains = len(f" +{max(gained)}") if any(gained) else 0
    room = pitch - _GAP - gains - len(f"{len(order)} ●  {max(scores, default=0)}")
    for index, seat in enumerate(order):
        column, y = divmod(index, rows)
        row = surface.window(Region(left + column * pitch, y, pitch - _GAP, 1))
        leads, piece = place_of[seat] == 1 and scores[seat] > 0, piece_of(seats[seat])
        if gains and gained[seat]:
            row.right(row.width, 0, f"+{gained[seat]}", GOOD)
        end = row.right(row.width - gains, 0, str(scores[seat]), ACCENT if leads else PLAIN)
        name = Ink(piece.colour, bold=True, underline=seats[seat].mine)
        place = (f"{place_of[seat]:>{digits}} ", STRONG if leads else QUIET)
        label = seat_label(seats[seat], room) if opponent_at(seats[seat]) else seats[seat].name
        row.put(0, 0, [place, (f"{piece.shape} ", piece.ink), (label, name)], width=end - 1)
