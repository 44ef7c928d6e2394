from random import Random

from textual._compositor import ChopsUpdate, LayoutUpdate
from textual.app import App
from textual.geometry import Region
from textual.widgets import Label

from honor_tui.kit.base_app import BaseApp
from honor_tui.kit.look import Look
from honor_tui.kit.painted import Painted, _Row
from honor_tui.kit.palette import ACCENT, PLAIN
from honor_tui.terminal.app import _strips
from tests.support.app import Person


class Rows(Painted):
    word = "old"

    def paint(self, surface):
        for y in range(surface.height):
            surface.put(0, y, self.word)


class Recording(BaseApp):
    def __init__(self):
        super().__init__()
        self.sent = {}

    def compose(self):
        yield Rows()

    def _display(self, screen, renderable):
        if isinstance(renderable, LayoutUpdate | ChopsUpdate):
            self.sent |= {y: strip.text.strip() for _, y, strip in _strips(renderable)}
        super()._display(screen, renderable)


async def test_a_change_that_meets_a_partial_refresh_is_still_sent_whole():
    app = Recording()
    async with app.run_test(size=(20, 5)) as pilot:
        person, rows = Person(app, pilot), app.query_one(Rows)
        await person.until(lambda: list(app.sent.values()) == ["old"] * 5)
        await pilot.pause(0.1)
        rows.word = "new"
        rows.repaint()
        compositor = app.screen._compositor
        compositor._dirty_regions = {Region(0, 0, 20, 1), Region(0, 4, 20, 1)}
        app._display(app.screen, compositor.render_partial_update())
        await person.until(lambda: list(app.sent.values()) == ["new"] * 5)


class Clickable(Rows):
    def paint(self, surface):
        super().paint(surface)
        surface.spot(Region(0, 0, 1, 1), lambda: setattr(self, "word", "hit"))


class Plain(App):
    CSS = "Clickable { border: ascii red; padding: 0 1; width: 9; height: 4; }"

    def compose(self):
        yield Label("above")
        yield Clickable(id="rows")


async def test_in_a_plain_app_it_follows_its_siblings_and_paints_inside_its_border():
    app = Plain()
    async with app.run_test(size=(9, 5)) as pilot:
        person = Person(app, pilot)
        await person.see("| old   |")
        assert [row.rstrip() for row in person.rows[:3]] == ["above", "+-------+", "| old   |"]
        await pilot.click(offset=(2, 2))
        await person.until(lambda: person.rows[2:4] == ["| hit   |"] * 2)
        assert not app.query_one("#rows").look.light
        app.theme = "textual-light"
        assert app.query_one("#rows").look.light


def test_an_updated_row_has_the_same_segments_as_a_new_one():
    random, look = Random(1), Look()
    choices = [(glyph, ink) for glyph in "ab" for ink in (PLAIN, ACCENT)]
    cells = random.choices(choices, k=12)
    row = _Row(cells, look)
    for _ in range(500):
        cells = cells[:]
        for x in random.sample(range(12), random.randrange(4)):
            cells[x] = random.choice(choices)
        row.update(cells)
        assert list(row.strip) == list(_Row(cells, look).strip)
        assert row.strip.text == "".join(glyph for glyph, _ in cells)
