"""The choices before practice: a role, a bot, the time and the hints."""

from collections.abc import Callable
from functools import cache, partial

from textual.geometry import Region

from honor_core.game import LEVELS
from honor_core.house_rules import TIMER
from honor_core.sketch.canvas import Canvas
from honor_core.sketch.marks import Mark, Tool
from honor_net.opponents import CAST
from honor_tui.kit.form import cycle
from honor_tui.kit.keys import Key
from honor_tui.kit.look import Look
from honor_tui.kit.palette import ACCENT, FRAME, PLAIN, QUIET, SELECTED, STRONG
from honor_tui.kit.surface import HEAVY, ROUND, Surface
from honor_tui.progress.practice import Practice
from honor_tui.sketch import score
from honor_tui.sketch.banner import paint_title
from honor_tui.sketch.layout import arrange
from honor_tui.sketch.picture import render
from honor_tui.sketch.sidebar import padded_box

ROLES = {"both": "Take turns", "draw": "You draw", "guess": "You guess"}
_WELCOME = "Draw for a bot, or guess what it draws"
_NOTES = (
    "The bot draws and guesses, from the picture alone.",
    "A harder bot has harder words, guesses sooner, and gives more points.",
    f"{TIMER.help} Less time gives more points.",
    "Blanks for the word, and then two letters. No hints gives more points.",
)


class PracticeMenu:
    def __init__(
        self, role: str, level: str, seconds: int, hints: bool, start: Callable[[], None]
    ) -> None:
        self.role, self.level, self.seconds, self.hints = role, level, seconds, hints
        self._start = start
        self._row = 0

    def keys(self) -> list[Key]:
        return [
            Key("enter", "start", self._start),
            Key("up down", "choose", self._move, named=True),
            Key("left right", "change", self._press, named=True),
        ]

    def _move(self, key: str) -> None:
        self._row = (self._row + (1 if key == "down" else -1)) % len(_NOTES)

    def _press(self, key: str) -> None:
        self._change(self._row, 1 if key == "right" else -1)

    def _change(self, row: int, by: int) -> None:
        self._row = row
        if row == 0:
            self.role = cycle(list(ROLES), self.role, by)
        elif row == 1:
            self.level = cycle(LEVELS, self.level, by)
        elif row == 2:
            times = sorted({self.seconds, *map(int, TIMER.values[:: TIMER.step])})
            self.seconds = cycle(times, self.seconds, by)
        else:
            self.hints = not self.hints

    def paint(
        self,
        surface: Surface,
        look: Look,
        kept: Practice | None = None,
        open_bests: Callable[[], object] = lambda: None,
    ) -> None:
        places = arrange(surface.width, surface.height)
        paint_title(surface.window(places.banner), "Pictionary", look, [(_WELCOME, STRONG)])
        surface.box(places.frame)
        surface.paste(*places.paper.offset, render(_sample_picture(), places.zoom, look))
        side = Region(places.side.x, places.frame.y, places.side.width, places.frame.height)
        rows = {
            "Role": ROLES[self.role],
            "Bot": CAST[self.level][0].title,
            "Time": f"{self.seconds} s",
            "Hints": "On" if self.hints else "Off",
        }
        tall = 3 + (side.height >= 24) + (side.height >= 32)
        for row, (label, value) in enumerate(rows.items()):
            option = Region(side.x, side.y + row * tall, side.width, 3)
            chosen = row == self._row
            ink, edges = (ACCENT, HEAVY) if chosen else (FRAME, ROUND)
            inside = surface.box(option, label, ink, edges)
            inside.centre(0, value, STRONG if chosen else PLAIN)
            inside.put(1, 0, "◂", ACCENT if chosen else QUIET)
            inside.right(inside.width - 1, 0, "▸", ACCENT if chosen else QUIET)
            surface.spot(option, partial(self._change, row, 1))
            surface.spot(option.crop_size((5, 3)), partial(self._change, row, -1))
        button = Region(side.x, side.bottom - 3, side.width, 3)
        summary = Region(side.x, side.y + len(rows) * tall, side.width, 5)
        _paint_kept(padded_box(surface, summary, "So far"), kept or Practice())
        surface.spot(summary, open_bests)
        percent = score.percent(self.level, self.seconds, self.hints)
        padded_box(surface, button, ["Points: ", (f"{percent}%", ACCENT)]).centre(
            0, "  Enter: start  ", SELECTED
        )
        surface.spot(button, self._start)
        surface.put(*places.prompt.offset, _NOTES[self._row], QUIET)


def _paint_kept(box: Surface, kept: Practice) -> None:
    rows = {
        "Best score": kept.bests.score,
        "Words you got": len(kept.guessed),
        "Words bot got": len(kept.had_guessed),
    }
    for y, (label, number) in enumerate(rows.items()):
        box.put(0, y, label, QUIET)
        box.right(box.width, y, str(number), STRONG)


@cache
def _sample_picture() -> bytes:
    """A picture made with the player's own tools."""
    marks = (
        Mark(Tool.PEN, ((0, 27), (8, 25), (18, 26), (34, 28), (46, 25), (55, 26)), 5),
        Mark(Tool.FILL, ((0, 35),), 5),
        Mark(Tool.ELLIPSE, ((43, 4), (50, 11)), 3),
        Mark(Tool.FILL, ((46, 7),), 4),
        *(
            Mark(Tool.LINE, ray, 3)
            for ray in (
                ((39, 7), (41, 7)),
                ((52, 8), (54, 8)),
                ((46, 1), (46, 2)),
                ((47, 13), (47, 14)),
                ((41, 2), (42, 3)),
                ((52, 2), (51, 3)),
                ((41, 13), (42, 12)),
                ((52, 13), (51, 12)),
            )
        ),
        *(Mark(Tool.LINE, ((17, y), (37, y)), 4) for y in range(16, 30)),
        Mark(Tool.BOX, ((17, 16), (37, 30))),
        Mark(Tool.PEN, ((14, 16), (27, 3), (40, 16), (14, 16))),
        Mark(Tool.FILL, ((27, 10),), 2),
        Mark(Tool.BOX, ((20, 21), (25, 30))),
        Mark(Tool.FILL, ((22, 24),), 8),
        Mark(Tool.BOX, ((28, 20), (34, 26))),
        Mark(Tool.FILL, ((30, 22),), 6),
        Mark(Tool.LINE, ((31, 20), (31, 26))),
        Mark(Tool.LINE, ((28, 23), (34, 23))),
        Mark(Tool.LINE, ((6, 20), (6, 28)), 8, 2),
        Mark(Tool.ELLIPSE, ((2, 7), (11, 19)), 5),
        Mark(Tool.FILL, ((6, 12),), 5),
        *(Mark(Tool.PEN, (apple,), 2) for apple in ((5, 11), (8, 13), (5, 15))),
        *(Mark(Tool.PEN, (flower,), 7, 2) for flower in ((43, 30), (48, 28), (51, 32), (10, 31))),
    )
    return bytes(Canvas(marks).pixels)
