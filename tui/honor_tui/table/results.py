"""The end of a game: the winner in large letters, everyone's luck or points, and what is next."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from time import monotonic

from textual import events
from textual.geometry import Region
from textual.widget import Widget

from honor_net.luck import Luck, luck
from honor_net.room_status import Stage
from honor_net.steps import Step, drawings_in
from honor_tui.kit.form import Form, Row
from honor_tui.kit.journal import as_named, badge, piece_of
from honor_tui.kit.keys import Key, dispatch
from honor_tui.kit.landscape import paint_landscape, panel
from honor_tui.kit.lettering import fitting_scale, lettering_height, paint_lettering
from honor_tui.kit.lines import Line, Span, spans, wrap
from honor_tui.kit.motion import FRAME_SECONDS
from honor_tui.kit.page import Section
from honor_tui.kit.palette import ACCENT, FRAME, GOLD, GREEN, MUTED, PLAIN, QUIET, RED, Colour, Ink
from honor_tui.kit.scoreboard import paint_scoreboard
from honor_tui.kit.surface import Surface
from honor_tui.registry import all_tiles
from honor_tui.start import OpenTable
from honor_tui.table.base_page import BaseTablePage
from honor_tui.table.confetti import CONFETTI_SECONDS, paint_confetti, paint_trophy
from honor_tui.table.context import TableContext
from honor_tui.table.endings import ending, is_left_to_a_bot, winners
from honor_tui.table.leaving import confirm_leaving
from honor_tui.table.podium import PODIUM_ROWS, paint_podium
from honor_tui.table.standings import paint_standings_in_columns, side_points_line, standings

PAUSE_SECONDS = 0.6
_BAR = 5
_LUCK: Section = (
    "Luck",
    "Each player's average roll, beside what fair dice would give. The bar is that gap in "
    "standard errors: it passes halfway in about one game in five, by chance alone.",
)
_SIDE_POINTS: Section = (
    "Side points",
    "They come from guessing along in another player's round, and from drawing a picture that "
    "someone gets. The room's score shows them with a plus, and they break its ties.",
)
_POINTS: Section = (
    "Points",
    "Equal scores share a place, and each of those who share the first gets a point in the room.",
)


class ResultsPage(BaseTablePage):
    def __init__(self, context: TableContext, last: Step) -> None:
        super().__init__(context)
        self.form = Form(self._rows)
        self._last = last
        self._seats = as_named(self.table.status.seats, last.names)
        self._winners = winners(last, self._seats)
        self._luck = luck(self.table.steps)
        self._shows_room = bool(context.room) and not last.scores
        """The room's score, in place of the game's own points or luck."""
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
        title = "Game over" if self._last.over else "End of the guide"
        return [f"{self.table.game.title.upper()}   ", (title, PLAIN)]

    def _rows(self) -> list[Row]:
        return list(self._choices())

    def _choices(self) -> Iterator[Row]:
        app, table, room = self.honor, self.table, self.context.room
        gallery = Row("Gallery", str(len(self._drawings)), run=self._open_gallery, verb="gallery")
        if self._gallery_leads:
            yield gallery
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
        if self._drawings and not self._gallery_leads:
            yield gallery
        if table.save:
            yield Row("Replay", run=partial(self._replay, table.save), verb="replay")
        yield Row("See the board", run=self.back)
        if room is None:
            yield Row("Home", run=app.go_home)
        elif room.status.stage is not Stage.CLOSED:
            yield Row("Leave the room", run=partial(confirm_leaving, app, room))
        yield Row("Quit", run=app.exit)

    @property
    def _gallery_leads(self) -> bool:
        """Where the pictures are the whole game, Enter shows them first, and then goes on."""
        return bool(self._drawings and self._last.scores and not self.context.guide)

    def _open_gallery(self) -> None:
        if self._gallery_leads:
            self.form.point_at(1)
        self.open_gallery(self._drawings)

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
            own, room = ("points", "room's score") if self._last.scores else ("luck", "score")
            about = f"The room's score, or everyone's {own}"
            keys.append(Key("l", own if self._shows_room else room, self._swap_panel, about))
        return [*keys, Key("escape", "board", self.back)]

    def _swap_panel(self) -> None:
        self._shows_room = not self._shows_room

    def help(self) -> Sequence[Section]:
        if self._last.scores:
            return [_POINTS]
        return [_LUCK, *[_SIDE_POINTS] * bool(self.context.room), *super().help()]

    def _summary(self) -> Line:
        status = self.table.status
        if self.context.guide:
            return self.context.guide.farewell
        others = [status.names[seat] for seat in status.rematch if seat not in status.my_seats]
        if others and not self.context.room:
            return [(f"{', '.join(others)} would like a rematch.", ACCENT)]
        return ending(self._last, self._seats, self._drawings)

    def _summary_rows(self, width: int) -> list[list[Span]]:
        room = self.context.room
        side = side_points_line(room.status, width) if room else ""
        rows = wrap(self._summary(), width)[: 2 if side else 3]
        return [*rows, list(spans(side))] if side else rows

    def _cheers(self) -> tuple[list[str], Colour]:
        """What the large letters may say, the best first."""
        match self._winners:
            case []:
                return (["no winner"], MUTED) if self._last.ended_early else (["well done!"], GREEN)
            case [only] if is_left_to_a_bot(only):
                return ["a bot wins!", "a bot!"], piece_of(only).colour
            case [only]:
                return [f"{only.name} wins!", f"{only.name}!", "victory!"], piece_of(only).colour
        return ["a shared win!", "a tie!"], GOLD

    def paint(self, surface: Surface) -> None:
        look, scores, ended_early = self.look, self._last.scores, self._last.ended_early
        paint_landscape(surface, look)
        scale = max(1, min(3, surface.width // 58, surface.height // 18))
        rows = self._summary_rows(min(100, surface.width - 4))
        title, panels, told = lettering_height(scale), (8, 13, 15)[scale - 1], 3
        prize = 0 if ended_early else (5, 10, 15)[scale - 1]
        if scores:
            panels, told = max(8, -(-len(scores) // 2) + 2), len(rows) + 2 * (scale > 1)
            title, prize = _share(surface.height - panels - told - 1, scale, not ended_early)
        y = max(0, (surface.height - title - prize - panels - told - 1) // 2)
        if not ended_early:
            sky = surface.window(Region(0, 0, surface.width, y + title + prize))
            paint_confetti(sky, self._gone)
        cheers, colour = self._cheers()
        sizes = (
            (text, fitting_scale(text, surface.width, title)) for text in map(str.upper, cheers)
        )
        if lettered := next((each for each in sizes if each[1]), None):
            paint_lettering(surface, y, *lettered, look, colour, colour.towards(GOLD, 0.6))
        stage = surface.window(Region(0, y + title, surface.width, prize))
        if prize and scores:
            paint_podium(stage, self._seats, scores, look)
        elif prize:
            paint_trophy(stage, look, colour)
        y += title + prize
        first = y + (len(rows) < told)
        for down, row in enumerate(rows, first):
            surface.centre(down, [" ", *row, " "])
        width = (78, 96, 110)[scale - 1]
        area = Region((surface.width - width) // 2, y + told, width, panels)
        self._paint_panels(surface, area, scale)
        spare = max(1, min(4, surface.height - area.bottom))
        # Unread chat that the last rows can't hold goes over the trophy, and not over the menu.
        unread = self.networked and self.chat_view.unread_rows(surface.width - 2)
        boxed = unread > spare - bool(self.banner()) and not self.chatting
        self.paint_talk(surface, echo=not boxed, rows=spare)
        if boxed:
            self.chat_view.paint_unread(surface, Region(area.x, 0, width, first))

    def _paint_panels(self, surface: Surface, area: Region, scale: int) -> None:
        left, menu = area.split_vertical(area.width - area.width // 3)
        if self.context.room and self._shows_room:
            listed = standings(self.context.room.status, self.table.status.seats)
            inside = panel(surface, left, "The room's score")
            margin = 4 if len(listed) <= inside.height else 1
            space = inside.middle(inside.width - 2 * margin, len(listed))
            paint_standings_in_columns(inside.window(space), listed)
        elif scores := self._last.scores:
            inside = panel(surface, left, "Points")
            rows = len(scores) if len(scores) <= inside.height else -(-len(scores) // 2)
            space = inside.middle(inside.width - 2, rows)
            paint_scoreboard(inside.window(space), self._seats, scores)
        else:
            self._paint_luck(panel(surface, left, "Luck"), scale > 1)
        self.form.paint(panel(surface, menu, "What next?"))

    def _paint_luck(self, inside: Surface, airy: bool) -> None:
        name = inside.width - 35
        inside.right(inside.width - 1, int(airy), "rolls  mean  fair  unlucky lucky", QUIET)
        for seat, own in zip(self.table.status.seats, self._luck, strict=False):
            y = (seat.seat + 1) * (1 + airy) + airy
            inside.put(1, y, [badge(seat, name)])
            mean = f"{own.mean:.2f}" if own.rolls else "-"
            expected = f"{own.expected:.2f}" if own.rolls else "-"
            inside.put(name + 2, y, [f"{own.rolls:>5} {mean:>5} ", (f"{expected:>5}", QUIET)])
            inside.right(inside.width - 1, y, _bar(own))


def _share(rows: int, scale: int, podium: bool) -> tuple[int, int]:
    """The rows for the large letters and for the podium. The letters are the first to give way."""
    for size in range(scale, 0, -1):
        for letters in range(size, max(0, size - 2), -1):
            title, steps = lettering_height(letters) + (size > 1), PODIUM_ROWS * size * podium
            if title + steps <= rows:
                return title, steps
    return 0, min(rows, PODIUM_ROWS) * podium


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
