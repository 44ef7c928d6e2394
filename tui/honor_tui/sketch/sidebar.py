"""The boxes beside the paper: who plays, and the guesses."""

from collections.abc import Sequence

from textual.geometry import Region

from honor_core.sketch.record import Guess, Verdict
from honor_net.status import SeatInfo
from honor_tui.kit.journal import badge
from honor_tui.kit.lines import Line, width_of
from honor_tui.kit.palette import ACCENT, FRAME, GOOD, QUIET, STRONG
from honor_tui.kit.surface import Surface

PLAYERS_HEIGHT = 4
_GUESSES_KEPT = 3


def padded_box(surface: Surface, region: Region, title: Line) -> Surface:
    inside = surface.box(region, title)
    return inside.window(Region(1, 0, inside.width - 2, inside.height))


def chat_height(room: int, wanted: int, guesses: int) -> int:
    """The chat has half of the room, or more if it wants, as long as the last guesses show."""
    return max(room // 2, min(wanted, room - 2 - max(1, min(guesses, _GUESSES_KEPT))))


def paint_players(surface: Surface, region: Region, drawer: SeatInfo, guesser: SeatInfo) -> None:
    box = padded_box(surface, region, "Players")
    for y, (seat, role) in enumerate(((drawer, "draws"), (guesser, "guesses"))):
        box.put(0, y, [badge(seat)], width=box.right(box.width, y, role, QUIET) - 1)


def paint_guesses(surface: Surface, region: Region, guesses: Sequence[Guess], empty: str) -> None:
    """The latest guesses that fit. `empty` is what the box says when there are none."""
    box = padded_box(surface, region, f"Guesses ({len(guesses)})" if guesses else "Guesses")
    if not guesses:
        box.paragraph(0, 0, empty, box.width, QUIET)
    shown = guesses[-box.height :] if box.height else ()
    for y, guess in enumerate(shown):
        mark, note, ink = {
            Verdict.WRONG: (("✗ ", FRAME), "", STRONG if y == len(shown) - 1 else QUIET),
            Verdict.CLOSE: (("≈ ", ACCENT), " close", ACCENT),
            Verdict.RIGHT: (("✓ ", GOOD), " right", GOOD),
        }[guess.verdict]
        box.put(0, y, [mark, guess.text], ink, box.width - width_of(note))
        box.right(box.width, y, note, ink)
