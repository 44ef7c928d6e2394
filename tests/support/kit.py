"""Runs one page of the kit, with no game behind it."""

from contextlib import asynccontextmanager

from textual import events
from textual.keys import _character_to_key, key_to_character

from honor_tui.kit.base_app import BaseApp
from honor_tui.kit.page import Page
from tests.support.app import Person


class OneField(Page):
    """A field 20 columns wide, at column 4 of the screen's row 3."""

    def __init__(self, field):
        super().__init__()
        self.line = field

    def field(self):
        return self.line

    def paint(self, surface):
        self.line.paint(surface, 4, 2, 20)


@asynccontextmanager
async def showing(page, look=None, size=(80, 24)):
    app = BaseApp(look)
    async with app.run_test(size=size) as pilot:
        await app.push_screen(page)
        person = Person(app, pilot)
        await person.settle()
        yield person


def burst(person, *keys):
    """Send keys with no pause between them, as a slow link delivers them."""
    for key in keys:
        name = _character_to_key(key) if len(key) == 1 else key
        person.app.post_message(events.Key(name, key if len(key) == 1 else key_to_character(key)))
