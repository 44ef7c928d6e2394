"""The boxes beside the paper: who plays, and the guesses."""

from collections.abc import Sequence

from textual.geometry import Region

from honor_core.sketch.record import Guess, Verdict
from honor_net.status import GotAlong, SeatInfo
from honor_tui.kit.journal import badge
from honor_tui.kit.lines import Line, width_of, wrap
from honor_tui.kit.palette import ACCENT, FRAME, GOOD, QUIET, STRONG
from honor_tui.kit.surface import Surface
from honor_tui.sketch.accepting import Accepting
from honor_tui.sketch.group_wording import took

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
        box.put(0, y, [badge(seat, box.right(box.width, y, role, QUIET) - 1)])


def got_along_line(got: GotAlong, width: int, points: bool) -> Line:
    """On one row if it can be. A name is never cut, since a watcher's ends in its label."""
    when = took(got.seconds) + f" +{got.points}" * points
    name = "You" if got.mine else got.name
    wordings = (f"✓ {name} got it in {when}", f"✓ {name} in {when}", f"✓ {name} {when}")
    return [(next((text for text in wordings if width_of(text) <= width), wordings[0]), GOOD)]


def paint_guesses(
    surface: Surface,
    region: Region,
    guesses: Sequence[Guess],
    empty: str,
    *,
    title: str = "Guesses",
    below: Sequence[Line] = (),
    accepting: Accepting | None = None,
) -> None:
    """The latest guesses that fit. `empty` is what the box says when there are none.

    The last rows are for the lines `below`, as far as that leaves room for a guess.
    """
    box = padded_box(surface, region, f"{title} ({len(guesses)})" if guesses else title)
    rows: list[Line] = []
    for line in reversed(below):
        if len(more := wrap(line, box.width, indent=2)) + len(rows) < box.height:
            rows[:0] = more
    for y, row in enumerate(rows, box.height - len(rows)):
        box.put(0, y, row)
    box = box.window(Region(0, 0, box.width, box.height - len(rows)))
    if not guesses:
        box.paragraph(0, 0, empty, box.width, QUIET)
    if accepting:
        accepting.paint_hint(surface, region)
    shown = guesses[-box.height :] if box.height else ()
    for y, guess in enumerate(shown):
        mark, note, ink = {
            Verdict.WRONG: (("✗ ", FRAME), "", STRONG if y == len(shown) - 1 else QUIET),
            Verdict.CLOSE: (("≈ ", ACCENT), " close", ACCENT),
            Verdict.RIGHT: (("✓ ", GOOD), " right", GOOD),
        }[guess.verdict]
        note = " accepted" if guess.accepted else note
        if accepting and (marked := accepting.mark(guess)):
            mark, ink = (f"{marked[0]} ", marked[1]), marked[1]
        if accepting and (clicked := accepting.click_on(guess)):
            box.spot(Region(0, y, box.width, 1), clicked)
        box.put(0, y, [mark, guess.text], ink, box.width - width_of(note))
        box.right(box.width, y, note, ink)
