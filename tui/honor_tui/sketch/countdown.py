"""The timer: a bar, a number, and a mark at each moment when a letter appears."""

from math import ceil

from honor_core.sketch.hints import REVEALS
from honor_tui.kit.palette import BAD, FRAME, GOLD, GREEN, QUIET, RED, STRONG, Ink
from honor_tui.kit.surface import Surface

WARNING = 10
"""The last seconds, which get a warning."""


def paint_bar(surface: Surface, length: int, fraction: float, ink: Ink, thin: bool) -> None:
    """A thin bar is part of the paper's frame."""
    on, off = "━─" if thin else "█░"
    full = ceil(length * fraction)
    surface.put(0, 0, [(on * full, ink), (off * (length - full), FRAME)])


def paint_countdown(surface: Surface, left: int, total: int, hints: bool, thin: bool) -> None:
    length = surface.width - 7
    urgent = left <= WARNING
    ink = Ink(RED if urgent else GOLD if left * 3 <= total else GREEN, bold=True)
    paint_bar(surface, length, left / total, ink, thin)
    for moment in REVEALS if hints else ():
        if left > total * (1 - moment):
            notch = ("╋", ink) if thin else ("│", ink._replace(reverse=True))
            surface.put(int(length * (1 - moment)), 0, [notch])
    if urgent:
        surface.right(surface.width, 0, f" Hurry! {left:2} s ", BAD._replace(reverse=True))
    else:
        surface.right(surface.width, 0, f" {left:3} s ", STRONG)


def paint_waiting(surface: Surface, total: int, thin: bool) -> None:
    paint_bar(surface, surface.width - 7, 0, FRAME, thin)
    surface.right(surface.width, 0, f" {total:3} s ", QUIET)


def seconds_to_letter(left: int, total: int) -> int | None:
    """How long until the hint next grows."""
    waits = (ceil(left - total * (1 - moment)) for moment in REVEALS)
    return next((wait for wait in waits if wait > 0), None)
