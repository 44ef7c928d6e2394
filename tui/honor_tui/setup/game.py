"""Setting up a game: seats, pieces and house rules. Enter takes the defaults."""

from collections.abc import Iterator, Sequence
from functools import partial

from textual.geometry import Region

from honor_core.registry import find_game
from honor_net.plan import Plan
from honor_tui.kit.form import Row
from honor_tui.kit.keys import Key
from honor_tui.kit.landscape import paint_landscape, panel
from honor_tui.kit.lines import Line
from honor_tui.kit.palette import FRAME, PLAIN, QUIET, Ink
from honor_tui.kit.surface import Surface
from honor_tui.kit.tile import PICTURE_ROWS, Tile
from honor_tui.pages.form_page import FormPage
from honor_tui.pages.rules import RulesPage
from honor_tui.progress.record import record_text
from honor_tui.setup.seats import DropInSeating, Seating
from honor_tui.setup.terms import TermsDraft
from honor_tui.start import OpenTable


class SetupPage(FormPage):
    def __init__(self, tile: Tile, hosting: bool = False) -> None:
        super().__init__()
        self._tile = tile
        self._hosting = hosting
        self._game = find_game(tile.game_id)
        self._terms = TermsDraft(self._game, tile.rules)
        seating = DropInSeating if self._game.drop_in else Seating
        record = partial(record_text, self.honor.progress)
        self._seating = seating(
            self._game, self.honor.player(), hosting, not self.honor.user.can_rename, record
        )
        self.verb = "open the room" if hosting else "start"

    def heading(self) -> Line:
        doing = "Host a room" if self._hosting else "New game"
        return [f"{self._tile.title.upper()}   ", (doing, PLAIN)]

    def rows(self) -> Sequence[Row]:
        go = "Open the room" if self._hosting else "Start the game"
        help = "Enter begins. The arrows change anything on the list first."
        return [
            Row(go, "Enter", help, self.try_submit, self.verb),
            *self._seating.rows(),
            *self._rule_rows(),
        ]

    def _rule_rows(self) -> Iterator[Row]:
        yield from self._terms.rule_rows()
        if self._terms.sketches:
            yield self._terms.words_row(self.honor, partial(self.form.point_at, 0))
        if self._hosting and not self._game.drop_in:
            yield self._terms.clock_row()

    def keys(self) -> Sequence[Key]:
        rules = Key("u", "rules", lambda: self.app.push_screen(RulesPage(self._game)))
        return [*super().keys(), *([] if self.field() else [rules])]

    def _plan(self) -> Plan:
        terms, kinds = self._terms, self._seating.kinds
        players = self._seating.players or (self.honor.player(),)
        words = terms.words_in_play
        return Plan(
            self._game, kinds, players, dict(terms.rules), None, words, turn_clock=terms.clock
        )

    def submit(self) -> None:
        app, plan = self.honor, self._plan()
        app.rename(self._seating.drafts[0].name.text)
        if not self._hosting:
            from honor_net import opening

            app.open(OpenTable(partial(opening.play, plan)))
        elif not app.user.can_choose_broker:
            app.open(OpenTable(partial(app.user.host, plan)))
        else:
            from honor_tui.setup.hosting import HostPage

            app.push_screen(HostPage(plan))

    def paint(self, surface: Surface) -> None:
        paint_landscape(surface, self.look)
        scale = max(1, min(3, surface.width // 58, surface.height // 18))
        side, wide = (26, 42, 62)[scale - 1], (52, 62, 72)[scale - 1]
        height = self.form.height(surface.height - 4 * scale) + 4
        whole = surface.middle(side + wide + scale - 1, max(height, (22, 30, 38)[scale - 1]))
        about = panel(surface, Region(whole.x, whole.y, side, whole.height))
        rows = PICTURE_ROWS * scale
        self._tile.paint(about.window(Region(0, 0, about.width, rows)), self.look)
        about.put(1, rows + 1, self._tile.title, Ink(self._tile.colour, bold=True))
        y = about.paragraph(1, rows + 2, self._game.blurb, about.width - 2, QUIET)
        about.put(1, y, "─" * (about.width - 2), FRAME)
        about.paragraph(1, y + 1, self.note(), about.width - 2)
        if scale > 1:
            self._paint_line_up(about)
        inside = panel(surface, Region(whole.right - wide, whole.y, wide, whole.height))
        self.form.paint(inside.window(Region(0, 1, inside.width, inside.height - 2)))

    def _paint_line_up(self, about: Surface) -> None:
        line_up = self._seating.line_up()
        top = about.height - len(line_up) - 1
        about.put(1, top - 1, "─" * (about.width - 2), FRAME)
        about.put(1, top - 1, "At the table ", QUIET)
        for y, line in enumerate(line_up, top):
            about.put(1, y, line)
