"""Where each space lies on the farm.

The track crosses three times, with two obstacles on each crossing, or five times on a narrow farm.
An obstacle's picture stands in the road just past its red space, so a piece held up faces it.
"""

from collections.abc import Sequence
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

    @property
    def numbered(self) -> list[int]:
        """The spaces that show their number: every other one, if they are too narrow for all."""
        roomy = min(space.width for space in self.spaces) >= 3 and self.scale is not SMALL
        between = range(1, self.track.finish)
        return [n for n in between if roomy or n % 2 == 0 or self.track.obstacle_at(n)]


@lru_cache(maxsize=8)
def plan_route(track: Track, scale: Scale, size: Size, wavy: bool) -> Route:
    tall = scale.sprite // 2
    bands = 3 if size.width >= SMALL.least_width else 5
    spare = max(0, size.height - bands * tall)
    sway = int(wavy and scale is not SMALL and spare >= 3)
    lead = (spare - 2 * sway + 1) // 2 if wavy else spare % 2
    if bands > 3:
        lead = spare % (bands - 1)
    pitch = tall + (spare - 2 * sway - lead) // (bands - 1)
    top = lead + sway + (tall - scale.road + 1) // 2
    margin = 1 if scale is SMALL else scale.road
    span, drop = size.width - 2 * margin, pitch - scale.road
    bend = max(1, min(track.leg - 2, drop // scale.road))
    spaces: list[Region] = []
    for band, crossing in enumerate(_crossings(track, scale, span, bend, bands)):
        x, y = margin, top + band * pitch
        for space, width in zip(crossing, _widths(track, scale, span, crossing), strict=True):
            left = size.width - x - width if band % 2 else x
            along = (left + width / 2 - margin - scale.road) / (span - 2 * scale.road)
            lift = round(sway * 1.2 * sin(4 * pi * along))
            hemmed_in = _has_picture(track, space) and pitch < tall + 2 * sway
            level = hemmed_in or space in (crossing[0], crossing[-1])
            spaces.append(Region(left, y + (0 if level else lift), width, scale.road))
            x += width + (scale.sprite if _has_picture(track, space) else 0)
        if band < bands - 1:
            corner = spaces[-1]
            rows = (corner.bottom + drop * step // bend for step in range(bend + 1))
            spaces += (Region(corner.x, a, corner.width, b - a) for a, b in pairwise(rows))
    landmarks = _landmarks(track, scale, spaces, size.width)
    sky = top - sway - 1
    return Route(track, scale, size, tuple(spaces), landmarks, sky if sky >= 3 else 0)


def _has_picture(track: Track, space: int) -> bool:
    return space > 0 and space % track.leg == 0


def _crossings(track: Track, scale: Scale, span: int, bend: int, bands: int) -> tuple[range, ...]:
    """Split the spaces among the crossings, so that the narrowest is as wide as possible."""
    turns = _turns(track, bend, bands)

    @cache
    def roominess(spaces: range) -> float:
        return _spare(track, scale, span, spaces) / len(spaces)

    @cache
    def best(start: int, band: int) -> tuple[range, ...]:
        if band == bands - 1:
            return (range(start, track.finish + 1),)
        ends = (end for end in turns[band] if end > start + 2)
        splits = (
            (range(start, end), *rest) for end in ends if (rest := best(end + bend, band + 1))
        )
        return max(splits, key=lambda split: sorted(map(roominess, split)), default=())

    return best(0, 0)


def _turns(track: Track, bend: int, bands: int) -> list[Sequence[int]]:
    """For each turn, the spaces on which it may begin. No picture stands in a turn."""
    leg = track.leg
    if bands == 3:
        return [range(legs * leg + 2, (legs + 1) * leg - bend + 1) for legs in (2, 4)]
    clear = [space for space in range(track.finish - 2) if 2 <= space % leg <= leg - bend]
    evenly = (track.finish * turn / bands for turn in range(1, bands))
    return [[space for space in clear if abs(space - even) < leg] for even in evenly]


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


def _landmarks(
    track: Track, scale: Scale, spaces: list[Region], width: int
) -> tuple[Landmark, ...]:
    pictures = {card: _picture(track.space_of(card), scale, spaces) for card in Card}
    taken = [*pictures.values(), Region(spaces[0].x, spaces[0].y - 1, len(" START "), 1)]
    landmarks = []
    for card, picture in pictures.items():
        label = f" {'FINISH' if card is Card.AMULET else card.label} "
        space = spaces[track.space_of(card)]
        level = [other for other in spaces if other.y <= space.bottom and other.bottom >= space.y]
        sign = _sign(len(label), space, picture, [*level, *taken], width)
        taken.append(sign)
        landmarks.append(Landmark(card, picture, sign, label))
    return tuple(landmarks)


def _picture(number: int, scale: Scale, spaces: list[Region]) -> Region:
    space, tall = spaces[number], scale.sprite // 2
    leftward = number + 1 < len(spaces) and spaces[number + 1].x < space.x
    x = space.x - scale.sprite if leftward else space.right
    return Region(x, space.y - (tall - scale.road + 1) // 2, scale.sprite, tall)


def _sign(length: int, space: Region, picture: Region, taken: list[Region], width: int) -> Region:
    """It hangs over the space, unless something else is there."""
    before, after = picture.x - length, picture.right
    near, far = (after, before) if picture.x < space.x else (before, after)
    places = ((x, y) for x in (near, far) for y in (space.y - 1, space.bottom))
    signs = [Region(x, y, length, 1) for x, y in places if 0 <= x <= width - length]
    return min(signs, key=lambda sign: sum(sign.intersection(other).area for other in taken))
