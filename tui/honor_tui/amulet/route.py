"""Where each space lies on the farm.

The track crosses three times, with two obstacles on each crossing. An obstacle's picture stands
in the road just past its red space, so a piece that is held up faces it.
"""

from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import pairwise
from math import pi, sin

from textual.geometry import Region, Size

from honor_core.amulet.cards import Card
from honor_core.amulet.track import Track
from honor_core.frozen import frozen
from honor_tui.amulet.layout import SMALL, Scale

_NARROWEST = 2
"""Two columns and two rows hold four pieces."""


@frozen
class Landmark:
    card: Card
    picture: Region
    sign: Region
    label: str


@dataclass(frozen=True, slots=True, eq=False)
class Route:
    track: Track
    scale: Scale
    size: Size
    spaces: tuple[Region, ...]
    landmarks: tuple[Landmark, ...]
    horizon: int
    """How many rows of sky there is room for."""


@lru_cache(maxsize=8)
def plan_route(track: Track, scale: Scale, size: Size, wavy: bool) -> Route:
    tall = scale.sprite // 2
    spare = max(0, size.height - 3 * tall)
    sway = int(wavy and scale is not SMALL and spare >= 3)
    lead = (spare - 2 * sway + 1) // 2 if wavy else spare % 2
    pitch = tall + (spare - 2 * sway - lead) // 2
    top = lead + sway + (tall - scale.road + 1) // 2
    margin = 1 if scale is SMALL else scale.road
    span, drop = size.width - 2 * margin, pitch - scale.road
    bend = max(1, min(track.leg - 2, drop // scale.road))
    spaces: list[Region] = []
    for band, crossing in enumerate(_crossings(track, scale, span, bend)):
        x, y = margin, top + band * pitch
        for space, width in zip(crossing, _widths(track, scale, span, crossing), strict=True):
            left = size.width - x - width if band == 1 else x
            along = (left + width / 2 - margin - scale.road) / (span - 2 * scale.road)
            lift = round(sway * 1.2 * sin(4 * pi * along))
            hemmed_in = _has_picture(track, space) and pitch < tall + 2 * sway
            level = hemmed_in or space in (crossing[0], crossing[-1])
            spaces.append(Region(left, y + (0 if level else lift), width, scale.road))
            x += width + (scale.sprite if _has_picture(track, space) else 0)
        if band < 2:
            corner = spaces[-1]
            rows = (corner.bottom + drop * step // bend for step in range(bend + 1))
            spaces += (Region(corner.x, a, corner.width, b - a) for a, b in pairwise(rows))
    landmarks = tuple(_landmark(card, track, scale, spaces) for card in Card)
    sky = top - sway - 1
    return Route(track, scale, size, tuple(spaces), landmarks, sky if sky >= 3 else 0)


def _has_picture(track: Track, space: int) -> bool:
    return space > 0 and space % track.leg == 0


def _crossings(track: Track, scale: Scale, span: int, bend: int) -> tuple[range, ...]:
    """Split the spaces among the three crossings, so that the narrowest is as wide as possible."""
    leg = track.leg
    splits = (
        (range(first), range(first + bend, second), range(second + bend, track.finish + 1))
        for first in range(2 * leg + 2, 3 * leg - bend + 1)
        for second in range(4 * leg + 2, 5 * leg - bend + 1)
    )

    @cache
    def roominess(spaces: range) -> float:
        return _spare(track, scale, span, spaces) / len(spaces)

    return max(splits, key=lambda split: sorted(map(roominess, split)))


def _corners(track: Track, crossing: range) -> set[int]:
    return {crossing[0], crossing[-1]} - {0, track.finish}


def _spare(track: Track, scale: Scale, span: int, crossing: range) -> int:
    """The columns left once every space of a crossing has the least that it needs."""
    pictures = sum(_has_picture(track, space) for space in crossing) * scale.sprite
    corners = len(_corners(track, crossing)) * (2 * scale.road - _NARROWEST)
    return span - pictures - corners - len(crossing) * _NARROWEST


def _share(track: Track, space: int) -> int:
    """Pieces gather on the obstacles and FINISH, and most of all on START."""
    return 1 if space % track.leg else 2 if space else 4


def _widths(track: Track, scale: Scale, span: int, crossing: range) -> list[int]:
    corners = _corners(track, crossing)
    shares = [0 if space in corners else _share(track, space) for space in crossing]
    spare, total = _spare(track, scale, span, crossing), sum(shares)
    widths, before = [], 0
    for share in shares:
        extra = spare * (before + share) // total - spare * before // total
        widths.append(_NARROWEST + extra if share else 2 * scale.road)
        before += share
    return widths


def _landmark(card: Card, track: Track, scale: Scale, spaces: list[Region]) -> Landmark:
    number = track.space_of(card)
    space, tall = spaces[number], scale.sprite // 2
    leftward = card in (Card.OWL, Card.DRAGON)
    x = space.x - scale.sprite if leftward else space.right
    picture = Region(x, space.y - (tall - scale.road + 1) // 2, scale.sprite, tall)
    label = f" {'FINISH' if card is Card.AMULET else card.label} "
    # The sign hangs over the space, unless the track comes down there.
    before, after = picture.x - len(label), picture.right
    near, far = (after, before) if leftward else (before, after)
    places = ((near, space.y - 1), (near, space.bottom), (far, space.y - 1))
    signs = [Region(x, y, len(label), 1) for x, y in places if x >= 0]
    level = [other for other in spaces if other.y <= space.bottom and other.bottom >= space.y]
    sign = min(signs, key=lambda sign: sum(sign.intersection(other).area for other in level))
    return Landmark(card, picture, sign, label)
