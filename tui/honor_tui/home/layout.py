"""Where the parts of the home screen go. Spare rows become gaps, in order of need."""

from honor_core.frozen import frozen
from honor_tui.kit.icons import ICON_ROWS
from honor_tui.kit.lettering import fitting_scale, lettering_height
from honor_tui.kit.tile import PICTURE_ROWS

_DOOR_ROWS = 2
_EXTRAS = (
    ("above tiles", 1),
    ("above title", 1),
    ("motto", 1),
    ("above solo", 1),
    ("above doors", 1),
    ("above note", 1),
    ("between doors", 1),
    ("large icons", ICON_ROWS),
)


@frozen
class Layout:
    """Each part's first row, and the sizes."""

    scale: int
    letters: int
    title: int
    motto: int | None
    tiles: int
    tile_rows: int
    sign_has_a_row: bool
    """If not, it is short, and stands beside the title."""
    solo: int
    solo_rows: int
    doors: int
    door_gap: int
    note: int

    @property
    def width(self) -> int:
        return (26, 38, 58)[self.scale - 1]

    @property
    def pitch(self) -> int:
        return self.width + (0, 1, 3)[self.scale - 1]

    @property
    def span(self) -> int:
        """The width of three tiles."""
        return 2 * self.pitch + self.width


def lay_out(title: str, width: int, height: int, note_rows: int, pixels: bool) -> Layout:
    scale = max(1, min(3, (width - 8) // 56, (height + 1) // 17))
    letters = min(scale, fitting_scale(title, width, height))
    # Line art does not grow, and would be lost on the largest tiles.
    scale = scale if pixels else min(scale, 2)
    title_rows = lettering_height(letters)
    tile_rows = PICTURE_ROWS * scale + 4 + (scale > 2)
    solo_rows = ICON_ROWS + 2
    spare = height - title_rows - tile_rows - solo_rows - _DOOR_ROWS - note_rows
    solo_rows += min(0, spare)
    extra = {}
    for name, rows in _EXTRAS:
        extra[name] = (
            rows if rows <= spare and (name != "large icons" or (pixels and scale > 1)) else 0
        )
        spare -= extra[name]
    solo_rows += extra["large icons"]
    top = extra["above title"] + max(0, spare) // 3
    motto = top + title_rows
    tiles = motto + extra["motto"] + extra["above tiles"]
    solo = tiles + tile_rows + extra["above solo"]
    doors = solo + solo_rows + extra["above doors"]
    return Layout(
        scale=scale,
        letters=letters,
        title=top,
        motto=motto if extra["motto"] else None,
        tiles=tiles,
        tile_rows=tile_rows,
        sign_has_a_row=bool(extra["above tiles"]),
        solo=solo,
        solo_rows=solo_rows,
        doors=doors,
        door_gap=extra["between doors"],
        note=doors + _DOOR_ROWS + extra["between doors"] + extra["above note"],
    )
