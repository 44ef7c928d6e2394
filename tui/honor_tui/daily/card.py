"""The daily's score card: its seven parts, the last seven days, the streak and the best score."""

from collections.abc import Sequence
from datetime import date, timedelta

from textual.geometry import Region

from honor_tui.daily.attempt import PARTS
from honor_tui.daily.pool import EACH
from honor_tui.kit import icons
from honor_tui.kit.lines import Line, Span, width_of, wrap_within
from honor_tui.kit.look import Look
from honor_tui.kit.palette import ACCENT, BAD, FRAME, GOLD, GOOD, GREEN, PANEL, QUIET, STRONG, Ink
from honor_tui.kit.surface import HEAVY, ROUND, Surface
from honor_tui.progress.dailies import Dailies

_KINDS = (("Guess", icons.FRAMED), ("Draw", icons.PENCIL), ("Puzzle", icons.PAWN))
_NARROWEST = 10
_WEEKDAYS = ("Mo", "Tu", "We", "Th", "Fr", "Sa", "Su")
_MONTHS = (
    *("January", "February", "March", "April", "May", "June", "July"),
    *("August", "September", "October", "November", "December"),
)


def spelled(day: date) -> str:
    return f"{day.day} {_MONTHS[day.month - 1]} {day.year}"


def part_rows(surface: Surface) -> int:
    """The height of the parts' boxes: an icon, a caption and the edges."""
    large = surface.height >= 32 and surface.width >= 2 + PARTS * (2 * icons.ICON_WIDTH + 2)
    return icons.ICON_ROWS * (1 + large) + 3


def paint_parts(
    surface: Surface, y: int, parts: Sequence[int], answers: Sequence[str], look: Look
) -> None:
    """A box for each part. `answers` are shown in those that are played, if there are any."""
    rows = part_rows(surface)
    widths = _widths(min(3 * rows - 5, (surface.width - 2) // PARTS), answers)
    x = (surface.width - sum(widths)) // 2
    for place, width in enumerate(widths):
        region = Region(x + sum(widths[:place]), y, width, rows)
        title, icon = _KINDS[place // EACH]
        surface.clear(region)
        is_next = place == len(parts)
        won = place < len(parts) and parts[place] > 0
        edge = ACCENT if is_next else Ink(GREEN) if won else FRAME
        inside = surface.box(region, "", edge, HEAVY if is_next else ROUND, PANEL)
        surface.window(region).centre(0, f" {title} ", ACCENT if is_next else QUIET)
        if place < len(parts):
            _paint_played(inside, icon, parts[place], answers[place] if answers else "", look)
        else:
            icon.paint(inside.window(Region(0, 0, inside.width, inside.height - 1)), look, GOLD)
            inside.centre(inside.height - 1, "next" * is_next, ACCENT)


def _widths(usual: int, answers: Sequence[str]) -> list[int]:
    """A box with a long word borrows from the others, as far as they can spare it."""
    widths = [usual] * PARTS
    needs = [max(_NARROWEST, 2 + max(map(width_of, answer.split()))) for answer in answers]
    while spare := [width - need for width, need in zip(widths, needs, strict=False)]:
        if min(spare) >= 0 or max(spare) <= 0:
            break
        widths[spare.index(min(spare))] += 1
        widths[spare.index(max(spare))] -= 1
    return widths


def _paint_played(inside: Surface, icon: icons.Icon, points: int, answer: str, look: Look) -> None:
    y = 1
    if inside.height > 2 * icons.ICON_ROWS:
        icon.paint(inside.window(Region(0, 0, inside.width, icons.ICON_ROWS)), look, GOLD)
        y += icons.ICON_ROWS
    inside.centre(y, [("✓ ", GOOD) if points else ("✗ ", BAD), (str(points), STRONG)])
    for down, row in enumerate(wrap_within(answer, inside.width, inside.height - y - 1), y + 1):
        inside.centre(down, row)


def week(dailies: Dailies, today: date) -> Line:
    """A star for each of the last seven days that was played on the day."""
    line: list[Span] = []
    for day in (today - timedelta(back) for back in range(6, -1, -1)):
        played = day in dailies.results and dailies.results[day].on_the_day
        line.append((f" {_WEEKDAYS[day.weekday()]} ", STRONG if day == today else QUIET))
        line.append(("★ ", Ink(GOLD, bold=True)) if played else ("· ", QUIET))
    return line


def records(dailies: Dailies, today: date) -> Line:
    figures = {
        "Streak": dailies.streak(today),
        "Longest": dailies.longest_streak,
        "Best score": dailies.best,
        "Played": len(dailies.results),
    }
    return [
        span for name, n in figures.items() for span in ((f"  {name} ", QUIET), (f"{n}  ", STRONG))
    ]
