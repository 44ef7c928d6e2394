"""The end of a game: the winner's name in large letters, everyone's luck, and what to do next."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from time import monotonic

from textual import events
from textual.geometry import Region
from textual.widget import Widget

from honor_core.game import Over
from honor_net.luck import Luck, luck
from honor_net.room_status import Stage
from honor_net.steps import Step, drawings_in
from honor_tui.kit.form import Form, Row
from honor_tui.kit.journal import badge, piece_of
from honor_tui.kit.keys import Key, dispatch
from honor_tui.kit.landscape import paint_landscape, panel
from honor_tui.kit.lettering import fitting_scale, lettering_height, paint_lettering
from honor_tui.kit.lines import Line, wrap
from honor_tui.kit.motion import FRAME_SECONDS
from honor_tui.kit.page import Section
from honor_tui.kit.palette import ACCENT, FRAME, GOLD, GREEN, MUTED, PLAIN, QUIET, RED, Ink
from honor_tui.kit.surface import Surface
from honor_tui.registry import all_tiles
from honor_tui.start import OpenTable
from honor_tui.table.base_page import BaseTablePage
from honor_tui.table.confetti import CONFETTI_SECONDS, paint_confetti, paint_trophy
from honor_tui.table.context import TableContext
from honor_tui.table.leaving import confirm_leaving
from honor_tui.table.standings import Standing, paint_standings, standings

PAUSE_SECONDS = 0.6
_BAR = 5
_LUCK: Section = (
    "Luck",
    "Each player's average roll, beside what fair dice would give. The bar is that gap in "
    "standard errors: it passes halfway in about one game in five, by chance alone.",
)


class ResultsPage(BaseTablePage):
    def __init__(self, context: TableContext, last: Step) -> None:
        super().__init__(context)
        self.form = Form(self._rows)
        self._last = last
        need = last.need
        self._winner = self.table.status.seats[need.winner] if isinstance(need, Over) else None
        self._luck = luck(self.table.steps)
        self._shows_luck = False
        """In a room, in place of the score."""
        self._drawings = drawings_in(self.table.steps)
        self._began = self._last_enter = monotonic()

    def widgets(self) -> Iterable[Widget]:
        return [self.form]

    def on_mount(self) -> None:
        if self.look.motion:
            frames = round(CONFETTI_SECONDS / (2 * FRAME_SECONDS)) + 2
            self.set_interval(2 * FRAME_SECONDS, self.repaint, repeat=frames)

    @property
    def _gone(self) -> float:
        falling = self.look.motion and not self._last.ended_early
        return monotonic() - self._began if falling else CONFETTI_SECONDS

    def press(self, event: events.Key) -> None:
        if self.chatting:
            super().press(event)
            return
        # T opens the chat even during the confetti, or the letters after it would go to the menu.
        if dispatch(self.chat_keys(), event):
            return
        # The Enters that were hurrying the last moves along must not start a rematch.
        hurrying = event.key == "enter" and monotonic() - self._last_enter < PAUSE_SECONDS
        self._last_enter = monotonic() if hurrying else float("-inf")
        if self._gone < CONFETTI_SECONDS:
            self._began -= CONFETTI_SECONDS
        elif not hurrying:
            super().press(event)

    def heading(self) -> Line:
        ending = "Game over" if self._last.over else "End of the guide"
        return [f"{self.table.game.title.upper()}   ", (ending, PLAIN)]

    def _rows(self) -> list[Row]:
        return list(self._choices())

    def _choices(self) -> Iterator[Row]:
        app, table, room = self.honor, self.table, self.context.room
        if self.context.guide:
            yield Row("Play a real game", run=self._set_up_game, verb="play")
        elif room:
            if room.status.stage is not Stage.CLOSED:
                yield Row("To the lobby", run=app.show_lobby, verb="lobby")
            else:
                yield Row("Home", "room closed", run=app.show_lobby, verb="home")
        elif table.status.my_seats:
            asked = f"{len(table.status.rematch)} ready" if table.status.rematch else ""
            rematch = partial(
                app.open, OpenTable(lambda _: table.rematch(), "Setting the table again")
            )
            yield Row("Rematch", asked, run=rematch, verb="rematch")
        if self._drawings:
            gallery = partial(self.open_gallery, self._drawings)
            yield Row("Gallery", str(len(self._drawings)), run=gallery, verb="gallery")
        if table.save:
            yield Row("Replay", run=partial(self._replay, table.save), verb="replay")
        yield Row("See the board", run=self.back)
        if room is None:
            yield Row("Home", run=app.go_home)
        elif room.status.stage is not Stage.CLOSED:
            yield Row("Leave the room", run=partial(confirm_leaving, app, room))
        yield Row("Quit", run=app.exit)

    def _set_up_game(self) -> None:
        from honor_tui.setup.game import SetupPage

        tile = next(tile for tile in all_tiles() if tile.game_id == self.table.game.id)
        self.app.push_screen(SetupPage(tile))

    def _replay(self, save: Path) -> None:
        from honor_tui.replay.screen import open_replay

        open_replay(self.honor, save)

    def keys(self) -> Sequence[Key]:
        keys = [*self.form.keys(), *self.chat_keys()]
        if self.context.room:
            other = "score" if self._shows_luck else "luck"
            keys.append(Key("l", other, self._swap_panel, "The room's score, or everyone's luck"))
        return [*keys, Key("escape", "board", self.back)]

    def _swap_panel(self) -> None:
        self._shows_luck = not self._shows_luck

    def help(self) -> Sequence[Section]:
        return [_LUCK, *super().help()]

    def _summary(self) -> Line:
        status = self.table.status
        if self.context.guide:
            return self.context.guide.farewell
        others = [status.names[seat] for seat in status.rematch if seat not in status.my_seats]
        if others and not self.context.room:
            return [(f"{', '.join(others)} would like a rematch.", ACCENT)]
        won = sum(drawing.record.guessed for drawing in self._drawings)
        pictures = f" Pictures guessed: {won} of {len(self._drawings)}." if self._drawings else ""
        if self._winner is None:
            return [f"The host ended the game on turn {self._last.turn}. Nobody wins.{pictures}"]
        return [badge(self._winner), f" won in {self._last.turn} turns.{pictures}"]

    def paint(self, surface: Surface) -> None:
        look, winner, ended_early = self.look, self._winner, self._last.ended_early
        paint_landscape(surface, look)
        scale = max(1, min(3, surface.width // 58, surface.height // 18))
        cheers, colour = (["no winner"], MUTED) if ended_early else (["well done!"], GREEN)
        if winner:
            cheers = [f"{winner.name} wins!", f"{winner.name}!", "victory!"]
            colour = piece_of(winner).colour
        title = lettering_height(scale)
        cheer, letters = next(
            (text, size)
            for text in map(str.upper, cheers)
            if (size := fitting_scale(text, surface.width, title))
        )
        panels = (8, 13, 15)[scale - 1]
        trophy = 0 if ended_early else (5, 10, 15)[scale - 1]
        y = max(0, (surface.height - title - trophy - panels - 4) // 2)
        if not ended_early:
            sky = surface.window(Region(0, 0, surface.width, y + title + trophy))
            paint_confetti(sky, self._gone)
        paint_lettering(surface, y, cheer, letters, look, colour, colour.towards(GOLD, 0.6))
        y += title
        if trophy:
            paint_trophy(surface.window(Region(0, y, surface.width, trophy)), look, colour)
        y += trophy
        rows = wrap(self._summary(), min(100, surface.width - 4))[:3]
        for down, row in enumerate(rows, y + (len(rows) < 3)):
            surface.centre(down, [" ", *row, " "])
        width = (78, 96, 110)[scale - 1]
        x, menu = (surface.width - width) // 2, width // 3
        left = Region(x, y + 3, width - menu, panels)
        if self.context.room and not self._shows_luck:
            listed = standings(self.context.room.status, self.table.status.seats)
            _paint_score(panel(surface, left, "The room's score"), listed)
        else:
            self._paint_luck(panel(surface, left, "Luck"), scale > 1)
        inside = panel(surface, Region(x + width - menu, y + 3, menu, panels), "What next?")
        self.form.paint(inside)
        spare = max(1, min(4, surface.height - (y + 3 + panels)))
        # Unread chat that the last rows can't hold goes over the trophy, and not over the menu.
        unread = self.networked and self.chat_view.unread_rows(surface.width - 2)
        boxed = unread > spare - bool(self.banner()) and not self.chatting
        self.paint_talk(surface, echo=not boxed, rows=spare)
        if boxed:
            self.chat_view.paint_unread(surface, Region(x, 0, width, y + (len(rows) < 3)))

    def _paint_luck(self, inside: Surface, airy: bool) -> None:
        name = inside.width - 35
        inside.right(inside.width - 1, int(airy), "rolls  mean  fair  unlucky lucky", QUIET)
        for seat, own in zip(self.table.status.seats, self._luck, strict=False):
            y = (seat.seat + 1) * (1 + airy) + airy
            inside.put(1, y, [badge(seat)], width=name)
            mean = f"{own.mean:.2f}" if own.rolls else "-"
            expected = f"{own.expected:.2f}" if own.rolls else "-"
            inside.put(name + 2, y, [f"{own.rolls:>5} {mean:>5} ", (f"{expected:>5}", QUIET)])
            inside.right(inside.width - 1, y, _bar(own))


def _paint_score(inside: Surface, listed: Sequence[Standing]) -> None:
    """In two columns, if one is not enough."""
    rows = inside.height
    if len(listed) <= rows:
        paint_standings(inside.window(inside.middle(inside.width - 8, len(listed))), listed)
        return
    half = inside.width // 2
    paint_standings(inside.window(Region(1, 0, half - 2, rows)), listed[:rows])
    paint_standings(inside.window(Region(half + 1, 0, half - 2, rows)), listed[rows:])


def _bar(own: Luck) -> Line:
    """A bar of how lucky the rolls were. Each cell is half a standard error."""
    cells = min(_BAR, round(abs(own.z) * 2))
    below, above = (cells, 0) if own.z < 0 else (0, cells)
    return [
        ("·" * (_BAR - below), FRAME),
        ("■" * below, Ink(RED)),
        ("│", QUIET),
        ("■" * above, Ink(GREEN)),
        ("·" * (_BAR - above), FRAME),
    ]
