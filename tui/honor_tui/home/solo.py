"""The small tiles under the games: the daily, puzzles and practice, each with how it stands."""

from collections.abc import Callable, Sequence
from datetime import date
from typing import TYPE_CHECKING

from textual.geometry import Region

from honor_core.frozen import frozen
from honor_tui.home import actions
from honor_tui.kit import icons
from honor_tui.kit.lines import Line, wrap_evenly
from honor_tui.kit.look import Look
from honor_tui.kit.palette import ACCENT, GOLD, GOOD, GREEN, QUIET, RED, STRONG, Colour, Ink
from honor_tui.kit.surface import Surface
from honor_tui.shell import Shell

if TYPE_CHECKING:
    from honor_tui.progress.file import Progress


@frozen
class SoloTile:
    key: str
    title: str
    colour: Colour
    blurb: str
    """At most two rows of 15 cells."""
    help: str
    open: Callable[[Shell], object]
    standing: "Callable[[Progress], Sequence[Line]]"
    """Up to three rows. The blurb gives way to them."""
    icon: icons.Icon

    def paint(self, inside: Surface, look: Look, progress: "Progress | None") -> None:
        """`progress` is None in the first frame, which does not wait for it."""
        zoom = min(2, inside.height // icons.ICON_ROWS)
        left = icons.ICON_WIDTH * zoom + 2 * zoom * (inside.width > 30)
        self.icon.paint(inside.window(Region(0, 0, left, inside.height)), look, self.colour)
        text = inside.window(Region(left, 0, inside.width - left, inside.height))
        standing = list(self.standing(progress)) if progress else [""]
        blurb = wrap_evenly(self.blurb, text.width - 2)
        if len(blurb) + len(standing) > text.height:
            blurb = [] if len(standing) > 1 or text.height < icons.ICON_ROWS else blurb
        gap = [""] * (len(blurb) + len(standing) < text.height - 1)
        rows = [*blurb, *(gap if blurb else ()), *standing]
        for y, row in enumerate(rows, max(0, text.height - len(rows)) // 2):
            text.centre(y, row)


def _daily(progress: "Progress") -> Sequence[Line]:
    dailies, today = progress.dailies, date.today()
    if result := dailies.results.get(today):
        state: Line = [("✓ Done: ", GOOD), (str(result.score), STRONG)]
    else:
        state = [("Go on with it" if today in dailies.begun else "New today!", ACCENT)]
    if not dailies.results:
        return [state]
    streak = dailies.streak(today)
    days: Line = [("★ ", Ink(GOLD)), (f"{streak}-day streak", STRONG)]
    return [
        state,
        days if streak else [("No streak yet", QUIET)],
        [(f"Best {dailies.best}", QUIET)],
    ]


def _puzzles(progress: "Progress") -> Sequence[Line]:
    puzzles = progress.puzzles
    if not puzzles.solved:
        return [[(f"Level {puzzles.grade}", QUIET)]]
    return [[(f"Lv {puzzles.grade}", STRONG), (f", {len(puzzles.solved)} solved", QUIET)]]


def _practice(progress: "Progress") -> Sequence[Line]:
    words = len({*progress.practice.guessed, *progress.practice.had_guessed})
    if not words:
        return [[("Pictionary", QUIET)]]
    return [[(str(words), STRONG), (f" word{'s' * (words > 1)} won", QUIET)]]


SOLO_TILES = (
    SoloTile(
        "d",
        "Daily",
        GOLD,
        "Six pictures and a puzzle.",
        "The same for everyone today: guess three, draw three, and solve a puzzle.",
        actions.daily,
        _daily,
        icons.SUNRISE,
    ),
    SoloTile(
        "z",
        "Puzzles",
        GREEN,
        "Can you find the best move?",
        "Sticky Pit positions with one best move. They get harder as you solve them.",
        actions.puzzles,
        _puzzles,
        icons.PAWN,
    ),
    SoloTile(
        "p",
        "Practice",
        RED,
        "Draw for a bot, or guess.",
        "Pictionary with a bot: draw, or guess.",
        actions.practice,
        _practice,
        icons.PENCIL,
    ),
)
