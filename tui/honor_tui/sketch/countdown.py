"""The timer: a bar, a number, and a mark at each moment when a letter appears."""

from math import ceil

from honor_core.sketch.hints import REVEALS
from honor_tui.kit.palette import BAD, FRAME, GOLD, GREEN, QUIET, RED, STRONG, Ink
from honor_tui.kit.surface import Surface

WARNING = 10
"""The last seconds, which get a warning."""


def paint_countdown(surface: Surface, left: int, total: int, hints: bool) -> None:
    urgent = left <= WARNING
    label = f" Hurry! {left:2} s " if urgent else f"{left} s "
    surface.right(surface.width, 0, label, BAD._replace(reverse=True) if urgent else STRONG)
    length = surface.width - 6
    full = ceil(length * left / total)
    bar = Ink(RED if urgent else GOLD if left * 3 <= total else GREEN)
    end = surface.width - len(label) - 1 if urgent else length
    surface.put(0, 0, [("█" * full, bar), ("░" * (end - full), FRAME)])
    for moment in REVEALS if hints else ():
        if left > total * (1 - moment):
            surface.put(int(length * (1 - moment)), 0, "a", bar._replace(reverse=True))


def seconds_to_letter(left: int, total: int) -> int | None:
    """How long until the hint next grows."""
    waits = (ceil(left - total * (1 - moment)) for moment in REVEALS)
    return next((wait for wait in waits if wait > 0), None)


def paint_waiting(surface: Surface, total: int) -> None:
    surface.put(0, 0, "░" * (surface.width - 6), FRAME)
    surface.right(surface.width, 0, f"{total} s ", QUIET)
