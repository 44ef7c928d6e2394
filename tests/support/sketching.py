"""Pictionary through the real screens: practice on a simulated clock, the mouse, and the paper."""

from contextlib import asynccontextmanager

from textual import events

from honor_core.sketch.canvas import Canvas
from honor_core.sketch.marks import HEIGHT, WIDTH
from honor_core.sketch.record import Ending, Record
from honor_net.status import Presence, SeatInfo
from honor_net.steps import Drawing
from honor_tui.sketch.inks import PAINTS
from honor_tui.sketch.practice_screen import PracticeScreen
from honor_tui.start import ShowPage
from tests.support.app import running

LONG_STEPS_HOUSE = "g left space e c left left down down right right up up space"
DOOR = "g g g down down down down left space up up left left down down"
LEFT, RIGHT = 1, 3


class Clock:
    now = 1000.0

    def __call__(self):
        return self.now


@asynccontextmanager
async def practising(role, *, seed=1, rules=None, level="medium", **options):
    clock = Clock()

    def page():
        return PracticeScreen("Fox", role=role, seed=seed, rules=rules, level=level, clock=clock)

    async with running(ShowPage(page), **options) as person:
        await person.reach("PracticeScreen")

        async def wait(seconds):
            for _ in range(round(2 * seconds)):
                clock.now += 0.5
                person.page.advance()
            person.page.panel.repaint()
            await person.settle()

        person.wait = wait
        yield person


@asynccontextmanager
async def drawing_in_practice(word="house", **options):
    """Blank paper, with the cursor at (28, 16) and a step of four."""
    async with practising("draw", **options) as person:
        await person.press(*word, "enter")
        await person.see("pen down")
        yield person


async def keys(person, names):
    await person.press(*names.split())


async def mouse(person, kind, x, y, button=LEFT):
    """One report from the terminal, about a cell of the screen."""
    person.app.post_message(kind(None, x, y, 0, 0, button, False, False, False))
    await person.settle()


def cell(person, point):
    x, y = person.page.panel.places.cell_of(point)
    return x, y + 1


async def drag(person, *points, button=LEFT):
    """From pixel to pixel, with no report of the cells between."""
    await mouse(person, events.MouseDown, *cell(person, points[0]), button)
    for point in points[1:]:
        await mouse(person, events.MouseMove, *cell(person, point), button)
    await mouse(person, events.MouseUp, *cell(person, points[-1]), button)


async def click(person, text):
    x, y = await person.find(text)
    for kind in events.MouseDown, events.MouseUp:
        await mouse(person, kind, x, y)


def inked(marks):
    """Each inked pixel of a picture, with its ink."""
    pixels = Canvas(marks).pixels
    return {(at % WIDTH, at // WIDTH): ink for at, ink in enumerate(pixels) if ink}


def on_screen(person):
    """The same, read back from the colours of an 80x24 screen. The cursor's pixels are None."""
    inks = {paint.colour.dark: ink for ink, paint in enumerate(PAINTS)}
    left, top = cell(person, (0, 0))
    strips = person.page._compositor.render_strips()[top : top + HEIGHT // 2]
    pixels = {}
    for row, strip in enumerate(strips):
        cells = [(g, part.style) for part in strip.crop(left, left + WIDTH) for g in part.text]
        for x, (glyph, style) in enumerate(cells):
            for half, block in enumerate("▀▄"):
                colour = style.color if glyph == block else style.bgcolor
                pixels[x, 2 * row + half] = inks.get(colour.triplet.hex)
    return {point: ink for point, ink in pixels.items() if ink != 0}


def shows(person, picture):
    """Whether the screen has this picture wherever the cursor does not cover it."""
    seen = on_screen(person)
    covered = {point for point, ink in seen.items() if ink is None}
    assert len(covered) <= 24
    return all(seen.get(p) == picture.get(p) for p in {*seen, *picture} - covered)


def seats_named(*names, mine=()):
    return tuple(
        SeatInfo(seat, name, "person", seat, None, Presence.HERE, seat in mine)
        for seat, name in enumerate(names)
    )


def drawing_of(word, marks, guesses=(), ending=Ending.GUESSED, live=True):
    return Drawing(0, 1, Record(word, tuple(marks), tuple(guesses), ending, 12.0), live)
