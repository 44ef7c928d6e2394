"""Paints a timer as a bar and a number on a `Surface` of any size. It needs no running app."""

from math import ceil

from textual.geometry import Region

from honor_core.frozen import frozen
from honor_core.sketch.hints import REVEALS
from honor_core.sketch.round import SECONDS_AFTER_FIRST
from honor_tui.kit.look import Look
from honor_tui.kit.palette import ACCENT, BAD, FRAME, GOLD, GREEN, QUIET, RED, STRONG, Ink
from honor_tui.kit.surface import Surface

__all__ = ["WARNING", "CountdownView", "paint_bar", "paint_timer"]

WARNING = 10
"""With this many seconds left or fewer, the timer turns red."""
_LABEL_WIDTH = 7


@frozen
class CountdownView:
    seconds: int = 60
    remaining: int | None = None
    """None until the timer starts."""
    hints: bool = False
    """The bar has a notch at each time when Pictionary reveals a letter."""
    thin: bool = False
    """The bar is a line, which can be part of a frame."""
    cut: int = 0
    """Seconds that were taken off the clock, which the bar shows struck out."""
    warning: int = WARNING


def paint_timer(surface: Surface, view: CountdownView, look: Look) -> None:
    """Paint the middle row. Its glyphs and inks suit every look."""
    row = surface.window(Region(0, (surface.height - 1) // 2, surface.width, 1))
    if view.remaining is None:
        paint_waiting(row, view.seconds, view.thin)
    else:
        paint_countdown(
            row, view.remaining, view.seconds, view.hints, view.thin, view.cut, view.warning
        )


def paint_bar(surface: Surface, length: int, fraction: float, ink: Ink, thin: bool) -> None:
    on, off = "━─" if thin else "█░"
    full = ceil(length * fraction)
    surface.put(0, 0, [(on * full, ink), (off * (length - full), FRAME)])


def paint_countdown(
    surface: Surface,
    left: int,
    total: int,
    hints: bool,
    thin: bool,
    cut: int = 0,
    warning: int = WARNING,
) -> None:
    length = surface.width - _LABEL_WIDTH
    urgent = left <= warning
    ink = Ink(RED if urgent else GOLD if left * 3 <= total else GREEN, bold=True)
    paint_bar(surface, length, left / total if total else 0, ink, thin)
    if cut:
        # It stays where the bar was cut, so a tick repaints none of it.
        start = ceil(length * SECONDS_AFTER_FIRST / total)
        surface.put(start, 0, "×" * min(length - start, ceil(length * cut / total)), FRAME)
    for moment in REVEALS if hints and length > 0 and not cut else ():
        if left > total * (1 - moment):
            notch = ("╋", ink) if thin else ("│", ink._replace(reverse=True))
            surface.put(int(length * (1 - moment)), 0, [notch])
    if urgent:
        _paint_label(surface, left, BAD._replace(reverse=True), f" Hurry! {left:2} s ")
    elif cut:
        _paint_label(surface, left, ACCENT, f" Cut short: {left:2} s ")
    else:
        _paint_label(surface, left, STRONG)


def paint_waiting(surface: Surface, total: int, thin: bool) -> None:
    paint_bar(surface, surface.width - _LABEL_WIDTH, 0, FRAME, thin)
    _paint_label(surface, total, QUIET)


def _paint_label(surface: Surface, seconds: int, ink: Ink, *preferred: str) -> None:
    """The first wording that fits. A number with digits cut off would mislead."""
    labels = (*preferred, f" {seconds:3} s ", str(seconds))
    label = next((label for label in labels if len(label) <= surface.width), "…")
    surface.right(surface.width, 0, label, ink)
