"""The real Sticky Pit table, opened on a chosen position, and a reader for its squares."""

from contextlib import asynccontextmanager
from itertools import count
from unittest.mock import patch

from honor_core.chance import seeded_roll
from honor_core.sticky_pit import GAME
from honor_core.sticky_pit.board import square
from honor_tui.sticky_pit.layout import lay_out
from tests.support.app import playing

EVERYONE = "you,you,you,you"


def seed_rolling(*rolls):
    """A seed whose first rolls are these."""
    return next(s for s in count() if all(seeded_roll(s, n, 6) == r for n, r in enumerate(rolls)))


@asynccontextmanager
async def table_at(state, *rolls, seats=EVERYONE, **options):
    """With people in every seat, the game stands still between keys."""
    with patch.object(type(GAME), "start", return_value=state):
        async with playing("sticky-pit", seats, seed=seed_rolling(*rolls), **options) as person:
            await person.next_go()
            await person.settle()
            yield person


async def go(person, *keys):
    """Press keys that answer the game, and wait for whatever it wants next."""
    steps = len(person.table.steps)
    await person.press(*keys)
    await _after(person, steps)


async def go_by_click(person, x, y):
    steps = len(person.table.steps)
    await person.pilot.click(offset=(x, y))
    await _after(person, steps)


async def _after(person, steps):
    await person.until(lambda: len(person.table.steps) > steps and person.wanted())
    await person.settle()


def state_of(person):
    return person.table.steps[-1].state


def layout_of(person):
    return lay_out(*person.board.size, empty_pit=person.board.shown.pit_is_empty)


def place_of(person, name):
    """The middle of a square, on the screen."""
    return layout_of(person).grid.middle(square(name)) + person.board.region.offset


async def click_on(person, name):
    await person.pilot.click(offset=place_of(person, name))
    await person.settle()


def shown_in(person, region):
    """The text that the terminal has in a region of the board."""
    return "\n".join(strip.text for strip in person.board.render_lines(region))


def shown_on(person, name):
    return shown_in(person, layout_of(person).grid.inside(square(name)))
