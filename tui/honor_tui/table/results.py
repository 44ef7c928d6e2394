"""The end of a game: the winner in large letters, the game's story or points, and what is next."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from time import monotonic

from textual import events
from textual.geometry import Region
from textual.widget import Widget

from honor_core.review import Mistake, placings
from honor_net.luck import luck
from honor_net.reviewing import review_in_background, rounds_in
from honor_net.room_status import Stage
from honor_net.steps import Step, drawings_in
from honor_tui.kit.form import Form, Row
from honor_tui.kit.journal import as_named, piece_of
from honor_tui.kit.keys import Key, dispatch
from honor_tui.kit.landscape import paint_landscape, panel
from honor_tui.kit.lettering import fitting_scale, lettering_height, paint_lettering
from honor_tui.kit.lines import Line, Span, spans, wrap
from honor_tui.kit.look import Look
from honor_tui.kit.motion import FRAME_SECONDS
from honor_tui.kit.page import Section
from honor_tui.kit.palette import ACCENT, GOLD, GREEN, MUTED, PLAIN, Colour, Ink
from honor_tui.kit.story import Story
from honor_tui.kit.surface import Surface
from honor_tui.registry import all_tiles
from honor_tui.start import OpenTable
from honor_tui.table.base_page import BaseTablePage
from honor_tui.table.confetti import CONFETTI_SECONDS, paint_confetti, paint_trophy
from honor_tui.table.context import TableContext
from honor_tui.table.endings import ending, is_left_to_a_bot, winners
from honor_tui.table.leaving import confirm_leaving
from honor_tui.table.podium import PODIUM_ROWS, paint_podium
from honor_tui.table.rounds_panel import paint_rounds
from honor_tui.table.standings import (
    paint_standings,
    paint_standings_in_columns,
    side_points_line,
    standings,
)
from honor_tui.table.story_panels import paint_chances, paint_mistakes, paint_placings, paint_swings

PAUSE_SECONDS = 0.6
_STORY: Sequence[Section] = (
    (
        "Chances",
        "Each player's graph is their chance of winning after each turn. It is an estimate from "
        "games between bots, and it sees every hand.",
    ),
    (
        "Luck",
        "What all the rolls, spins and draws added to a player's chance, or took from it, against "
        "an average one. A high roll is lucky only if it helped.",
    ),
    (
        "Costliest choices",
        "Yours, and other players' if you have fewer than three. Each is judged by what its "
        "player could see, and its number is under the graph at its turn.",
    ),
)
_SIDE_POINTS: Section = (
    "Side points",
    "They come from guessing along in another player's round, and from drawing a picture that "
    "someone gets. The room's score shows them with a plus, and they break its ties.",
)
_POINTS: Section = (
    "Points",
    "Each round's leader stands out. Equal scores share a place, and each of those who share "
    "the first gets a point in the room.",
)


class ResultsPage(BaseTablePage):
    def __init__(self, context: TableContext, last: Step) -> None:
        super().__init__(context)
        self.form = Form(self._rows)
        self._last = last
        self._seats = as_named(self.table.status.seats, last.names)
        self._winners = winners(last, self._seats)
        self._celebrates = any(seat.mine and not is_left_to_a_bot(seat) for seat in self._winners)
        self._steps = tuple(self.table.steps)
        self._placings = placings(last.game, last.state, len(self._seats))
        self._rolls = luck(self._steps)
        self._judged = last.game.judge() is not None
        self.story: Story | None = None
        """None until it has been worked out."""
        self._rounds = rounds_in(self._steps)
        self._round = len(self._rounds) - 1
        self._shows_room = False
        """The room's score, in place of the game's own points or story."""
        self._drawings = drawings_in(self.table.steps)
        self._began = self._last_enter = monotonic()

    def widgets(self) -> Iterable[Widget]:
        return [self.form]

    def on_mount(self) -> None:
        if self._judged:
            self.run_worker(self._tell_story())
        if self.look.motion and not self._celebrates and not self._last.ended_early:
            # A winner's first key only ends the confetti. A loser's Enter waits as long.
            self._last_enter += CONFETTI_SECONDS - PAUSE_SECONDS
        if self.look.motion and self._celebrates:
            frames = round(CONFETTI_SECONDS / (2 * FRAME_SECONDS)) + 2
            self.set_interval(2 * FRAME_SECONDS, self.repaint, repeat=frames)

    async def _tell_story(self) -> None:
        if review := await review_in_background(self._steps):
            self.story = Story.of(review, self._steps, self._seats)
            self.repaint()

    @property
    def _gone(self) -> float:
        falling = self.look.motion and self._celebrates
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
            yield Row("Replay", run=self._replay, verb="replay")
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

    def _replay(self, begin_at: Mistake | None = None) -> None:
        from honor_tui.replay.screen import open_replay

        if save := self.table.save:
            open_replay(self.honor, save, self.story.mistakes if self.story else (), begin_at)

    def keys(self) -> Sequence[Key]:
        keys = [*self.form.keys(), *self.chat_keys()]
        if (mistakes := self.story.mistakes if self.story else ()) and self.table.save:
            keys.append(
                Key(
                    " ".join(map(str, range(1, len(mistakes) + 1))),
                    "choice",
                    lambda key: self._replay(mistakes[int(key) - 1]),
                    "Open the replay at one of the costliest choices",
                    f"1-{len(mistakes)}".removesuffix("-1"),
                    named=True,
                )
            )
        if len(self._rounds) > 1 and not self._shows_room:
            about = "The points after another round"
            keys.append(Key("left right", "round", self._turn_round, about, "←→", named=True))
        if self.context.room:
            own, room = ("points", "room's score") if self._last.scores else ("story", "score")
            about = f"All of the room's score, or the game's {own}"
            keys.append(Key("l", own if self._shows_room else room, self._swap_panel, about))
        return [*keys, Key("escape", "board", self.back)]

    def _turn_round(self, key: str) -> None:
        self._round = (self._round + (1 if key == "right" else -1)) % len(self._rounds)

    def _swap_panel(self) -> None:
        self._shows_room = not self._shows_room

    def help(self) -> Sequence[Section]:
        if self._last.scores:
            return [_POINTS]
        return [
            *(_STORY if self._judged else ()),
            *[_SIDE_POINTS] * bool(self.context.room),
            *super().help(),
        ]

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
        look, scores = self.look, self._last.scores
        paint_landscape(surface, look)
        scale = max(1, min(3, surface.width // 58, surface.height // 17))
        rows = self._summary_rows(min(100, surface.width - 4))
        if scores:
            panels, told = max(8, -(-len(scores) // 2) + 2), len(rows) + 2 * (scale > 1)
            if scale > 1:
                panels = max(panels, min(len(scores) + 3, surface.height // 3))
            spare = surface.height - panels - told - 1
            title, podium = _share(spare, scale, not self._last.ended_early)
        else:
            told, podium = len(rows) + 2 * (scale > 2), 0
            title, panels = _share_with_story(surface.height - told - 1 - (scale > 1), scale)
        y = max(0, (surface.height - title - podium - panels - told - bool(scores)) // 2)
        if self._celebrates:
            sky = y + title + podium if scores else y + title + told + panels * (scale > 1)
            paint_confetti(surface.window(Region(0, 0, surface.width, sky)), self._gone)
        cheers, colour = self._cheers()
        _paint_cheer(surface.window(Region(0, y, surface.width, title)), cheers, colour, look)
        if podium:
            stage = surface.window(Region(0, y + title, surface.width, podium))
            paint_podium(stage, self._seats, scores, look)
        y += title + podium
        first = y + (len(rows) + 1 < told)
        for down, row in enumerate(rows, first):
            surface.centre(down, [" ", *row, " "])
        width = min(
            surface.width, (80, 96, 110)[scale - 1] if scores else (100, 116, 164)[scale - 1]
        )
        area = Region((surface.width - width) // 2, y + told, width, panels)
        left, right = area.split_vertical(width - (24, 26, 34)[scale - 1])
        self._paint_game(surface.window(left))
        self._paint_side(surface.window(right), colour)
        spare = max(1, min(4, surface.height - area.bottom))
        # Unread chat that the last rows can't hold gets a box, which never covers the menu.
        unread = self.networked and self.chat_view.unread_rows(surface.width - 2)
        boxed = unread > spare - bool(self.banner()) and not self.chatting
        self.paint_talk(surface, echo=not boxed, rows=spare)
        if boxed:
            space = Region(area.x, 0, width, first) if scores else area.split_horizontal(-7)[1]
            self.chat_view.paint_unread(surface, space)

    def _paint_game(self, area: Surface) -> None:
        if self.context.room and self._shows_room:
            listed = standings(self.context.room.status, self.table.status.seats)
            inside = panel(area, area.region, "The room's score")
            margin = 4 if len(listed) <= inside.height else 1
            space = inside.middle(inside.width - 2 * margin, len(listed))
            paint_standings_in_columns(inside.window(space), listed)
        elif self._last.scores:
            paint_rounds(area, self._seats, self._rounds, self._round)
        elif self._judged:
            above, below = area.region.split_horizontal(-7 if area.height > 30 else -5)
            seats, story = self._seats, self.story
            paint_chances(area.window(above), self._placings, seats, self._rolls, story, self.look)
            opener = self._replay if self.table.save else None
            paint_mistakes(area.window(below), self._last.game, story, opener)
        else:
            paint_placings(area, self._placings, self._seats, self._rolls)

    def _paint_side(self, area: Surface, colour: Colour) -> None:
        """The menu, and under it the room's score, a winner's cup, or how one seat's game went."""
        room, choices = self.context.room, len(self._rows())
        if self._last.scores or not (room or self._celebrates or self._judged):
            self.form.paint(panel(area, area.region, "What next?"))
            return
        airy = area.height > 2 * choices + 8
        menu, rest = area.region.split_horizontal(2 * choices + 1 if airy else choices + 2)
        self.form.paint(panel(area, menu, "What next?"))
        if room:
            inside = panel(area, rest, "The room's score")
            paint_standings(inside, standings(room.status, self.table.status.seats))
        elif not self._celebrates:
            first = self._seats[self._placings[0].seat]
            own = next((seat for seat in self._seats if seat.mine), first)
            paint_swings(area.window(rest), own, self.story)
        else:
            inside = panel(area, rest)
            size = max(1, min(inside.width // 15, inside.height // 5))
            paint_trophy(inside.window(inside.middle(inside.width, 5 * size)), self.look, colour)


def _paint_cheer(area: Surface, cheers: Sequence[str], colour: Colour, look: Look) -> None:
    """The first that fits in large letters, or else the first in small ones."""
    # The smallest letters can do without their top row, which is blank unless they are ASCII.
    blank = int(area.height == lettering_height(1) - 1 and not look.ascii)
    for text in map(str.upper, cheers):
        if scale := fitting_scale(text, area.width, area.height + blank):
            paint_lettering(area, -blank, text, scale, look, colour, colour.towards(GOLD, 0.6))
            return
    area.centre(area.height // 2, f" {cheers[0].upper()} ", Ink(colour, bold=True, reverse=True))


def _share_with_story(rows: int, scale: int) -> tuple[int, int]:
    """The rows for the large letters and for the panels. The letters are the first to give way."""
    least, most = ((15, 19), (23, 31), (33, 37))[scale - 1]
    heights = (lettering_height(size) for size in range(scale, 0, -1))
    title = next((height for height in heights if height + least <= rows), rows - least)
    return max(0, title), min(most, rows - max(0, title))


def _share(rows: int, scale: int, podium: bool) -> tuple[int, int]:
    """The rows for the large letters and for the podium. The letters are the first to give way."""
    for size in range(scale, 0, -1):
        for letters in range(size, max(0, size - 2), -1):
            title, steps = lettering_height(letters) + (size > 1), PODIUM_ROWS * size * podium
            if title + steps <= rows:
                return title, steps
    return 0, min(rows, PODIUM_ROWS) * podium
