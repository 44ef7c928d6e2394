"""The home screen: the title, tiles for the games and for playing alone, and a menu."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from textual.geometry import Region

from honor_core._moved import keep_old_names
from honor_core.frozen import frozen
from honor_tui.home import actions
from honor_tui.home.layout import Layout, lay_out
from honor_tui.home.solo import SOLO_TILES, SoloTile
from honor_tui.kit.keys import Key, paint_footer
from honor_tui.kit.landscape import paint_landscape
from honor_tui.kit.lettering import paint_lettering
from honor_tui.kit.lines import Line, wrap, wrap_evenly
from honor_tui.kit.page import Section
from honor_tui.kit.palette import (
    ACCENT,
    BAD,
    FRAME,
    GOLD,
    PANEL,
    PAPER,
    PLAIN,
    QUIET,
    RED,
    SELECTED,
    Colour,
    Ink,
)
from honor_tui.kit.surface import HEAVY, ROUND, Surface
from honor_tui.kit.tile import PICTURE_ROWS, Tile
from honor_tui.registry import all_tiles
from honor_tui.shell import AppPage

if TYPE_CHECKING:
    from honor_tui.progress.file import Progress

_TITLE = "HONOR SYSTEM"
_MOTTO = " Tabletop games for the terminal: with bots, or with friends anywhere "
_GAMES, _SOLO, _DOORS = range(3)


@frozen
class MenuItem:
    key: str
    label: str
    help: str
    open: Callable[[], object]


class HomePage(AppPage):
    def __init__(self) -> None:
        super().__init__()
        self._tiles = all_tiles()
        self._row = self._column = 0
        self._progress: Progress | None = None

    def on_screen_resume(self) -> None:
        self.run_worker(self._read_progress())

    async def _read_progress(self) -> None:
        if self._progress is None:
            # Importing its reader would hold the first frame up.
            await self.honor.shown(self)
        self._progress = self.honor.progress.read()
        self.repaint()

    def _doors(self) -> list[MenuItem]:
        app = self.honor

        def item(key: str, label: str, help: str, route: Callable[..., object]) -> MenuItem:
            return MenuItem(key, label, help, partial(route, app))

        together = [
            item(
                "h",
                "Host",
                "Open a room for friends, for one game or a whole evening.",
                actions.host,
            ),
            item("j", "Join", "Find a room nearby, or paste an invite.", actions.join),
            item(
                "w", "Watch", "Follow a table by its invite, or find a public one.", actions.watch
            ),
        ]
        return [
            *(together if app.user.can_choose_broker else []),
            item(
                "r",
                "Resume",
                "Go on with a room or a game, or hand over a game's end.",
                actions.resume,
            ),
            item("g", "Past games", "Your record, and a replay of each game.", actions.past),
            item("o", "Opponents", "The bots, and your record against each.", actions.opponents),
            item("l", "Learn", "A guided first game, about three minutes long.", actions.learn),
            item("u", "Rules", "How each game is played.", actions.rules),
            item("s", "Settings", "Your name, colours, speed and the bell.", actions.settings),
            MenuItem("q", "Back", "To the server's tables.", self.back)
            if app.user.has_lobby
            else MenuItem("q", "Quit", "Games are saved after every move.", app.exit),
        ]

    def _grid(self) -> list[Sequence[Tile | SoloTile | MenuItem]]:
        doors = self._doors()
        half = (len(doors) + 1) // 2
        return [self._tiles, SOLO_TILES, doors[:half], doors[half:]]

    @property
    def _current(self) -> Tile | SoloTile | MenuItem:
        return self._grid()[self._row][self._column]

    def keys(self) -> Sequence[Key]:
        current = self._current
        if isinstance(current, MenuItem):
            verb = current.label.lower()
        else:
            verb = f"play {current.title}" if isinstance(current, Tile) else current.title.lower()
        solo = {tile.key: tile for tile in SOLO_TILES}
        return [
            Key("enter space", verb, self._open, "Open what is chosen", "Enter"),
            Key("left right up down tab shift+tab", "choose", self._move, "", "←→↑↓", named=True),
            Key(
                " ".join(solo),
                "",
                lambda key: solo[key].open(self.honor),
                "The daily, puzzles, or practice at Pictionary.",
                footer=False,
                named=True,
            ),
            *(
                Key(item.key, item.label, item.open, item.help, footer=False)
                for item in self._doors()
            ),
            Key("escape", "back", self.back)
            if self.honor.user.has_lobby
            else Key("escape", "quit", partial(actions.confirm_quit, self.honor)),
        ]

    def help(self) -> Sequence[Section]:
        return [
            (
                "New here?",
                "Enter always takes the suggested action, on every screen and in every game. "
                "Keep pressing it and you will be playing. The mouse works too.",
            )
        ]

    def _move(self, key: str) -> None:
        grid = self._grid()
        if key in ("up", "down"):
            left, before = self._row, len(grid[self._row])
            self._row = (self._row + (1 if key == "down" else -1)) % len(grid)
            after = len(grid[self._row])
            # The rows of tiles line up, and so do those of the menu.
            alike = (self._row < _DOORS) == (left < _DOORS)
            self._column = min(self._column, after - 1) if alike else self._column * after // before
            return
        places = [(row, column) for row, items in enumerate(grid) for column in range(len(items))]
        place = places.index((self._row, self._column)) + (1 if key in ("right", "tab") else -1)
        self._row, self._column = places[place % len(places)]

    def _open(self, place: tuple[int, int] | None = None) -> None:
        self._row, self._column = place or (self._row, self._column)
        current = self._current
        if isinstance(current, Tile):
            actions.play(self.honor, current)
        elif isinstance(current, SoloTile):
            current.open(self.honor)
        else:
            current.open()

    def paint_page(self, surface: Surface) -> None:
        body = surface.window(Region(0, 0, surface.width, surface.height - 1))
        paint_landscape(body, self.look)
        note_rows = min(2, len(wrap(self._problem(), body.width - 2)))
        layout = lay_out(_TITLE, body.width, body.height, note_rows, self.look.pixels)
        self._paint_title(body, layout)
        fitting = max(1, (body.width + layout.pitch - layout.width) // layout.pitch)
        self._paint_tiles(body, layout, fitting)
        self._paint_solo(body, layout)
        self._paint_doors(body, layout)
        for down, row in enumerate(wrap(self._note(fitting), body.width - 2), layout.note):
            body.centre(down, [" ", *row, " "] if layout.scale > 1 else row)
        paint_footer(surface, self.all_keys())

    def _paint_title(self, body: Surface, layout: Layout) -> None:
        motto = layout.motto
        if self.look.ascii and not layout.sign_has_a_row:
            # Letters of whole cells would run into the tiles.
            body.centre(
                layout.title + 1,
                f"   {' '.join(_TITLE)}   ",
                Ink(GOLD, PAPER, bold=True, reverse=True),
            )
            motto = layout.title + 3
        else:
            paint_lettering(body, layout.title, _TITLE, layout.letters, self.look, GOLD, RED)
        if motto is not None:
            body.centre(motto, _MOTTO, QUIET)

    def _problem(self) -> str:
        app = self.honor
        if app.settings_problem and app.user.can_read_files:
            return app.settings_problem
        return app.progress.brief_problem if self._progress else ""

    def _note(self, fitting: int) -> Line:
        app, current = self.honor, self._current
        if not isinstance(current, Tile):
            return [(current.help, PLAIN)]
        if problem := self._problem():
            return [(problem, BAD)]
        if self._column >= fitting:
            players = f" {current.players} players." if current.players else ""
            return [(current.blurb + players, PLAIN)]
        if not app.settings.offered:
            return ["First time here? ", ("Enter", ACCENT), " offers a three-minute guided game."]
        friends = "share the keyboard" if current.one_keyboard else "press H to host it for friends"
        if not (current.one_keyboard or app.user.can_choose_broker):
            return [f"Play {current.title} against bots."]
        return [f"Play {current.title} against bots, or {friends}."]

    def _frame(
        self, body: Surface, region: Region, place: tuple[int, int], title: str, colour: Colour
    ) -> Surface:
        chosen = (self._row, self._column) == place
        body.clear(region)
        edge = Ink(colour) if chosen else FRAME
        inside = body.box(region, "", edge, HEAVY if chosen else ROUND, PANEL)
        body.window(region).centre(0, f" {title} ", Ink(colour, PAPER, bold=True, reverse=chosen))
        body.spot(region, partial(self._open, place))
        return inside

    def _paint_tiles(self, body: Surface, layout: Layout, fitting: int) -> None:
        width, pitch, scale = layout.width, layout.pitch, layout.scale
        shown = self._tiles[:fitting]
        x = (body.width - pitch * len(shown) + pitch - width) // 2
        for index, tile in enumerate(shown):
            region = Region(x + index * pitch, layout.tiles, width, layout.tile_rows)
            inside = self._frame(body, region, (_GAMES, index), tile.title, tile.colour)
            rows = PICTURE_ROWS * scale
            tile.paint(inside.window(Region(0, 0, inside.width, rows)), self.look)
            for down, row in enumerate(
                wrap_evenly(tile.blurb, inside.width - 2), rows + scale // 3
            ):
                inside.centre(down, row)
            if tile.players:
                body.window(region).centre(region.height - 1, f" {tile.players} players ", QUIET)
        if len(shown) < len(self._tiles):
            above = Region(x, layout.tiles - 1, pitch * len(shown) - pitch + width, 1)
            self._paint_sign(body.window(above), len(shown), layout.sign_has_a_row)

    def _paint_solo(self, body: Surface, layout: Layout) -> None:
        width, pitch = layout.width, layout.pitch
        x = (body.width - pitch * len(SOLO_TILES) + pitch - width) // 2
        for index, tile in enumerate(SOLO_TILES):
            region = Region(x + index * pitch, layout.solo, width, layout.solo_rows)
            inside = self._frame(body, region, (_SOLO, index), tile.title, tile.colour)
            body.put(region.x + 1, region.y, f" {tile.key.upper()} ", ACCENT)
            tile.paint(inside, self.look, self._progress)

    def _paint_sign(self, row: Surface, first: int, named: bool) -> None:
        """It stands for each tile that does not fit. Scrolling would cost a slow link too much."""
        chosen = self._row == _GAMES and self._column >= first
        index = self._column if chosen else first
        label = self._tiles[index].title if named or chosen else "more"
        inks = (SELECTED, SELECTED) if chosen else (QUIET, ACCENT)
        x = row.right(row.width, 0, [(f" {label}", inks[0]), (" ▸ ", inks[1])])
        row.spot(Region(x, 0, row.width - x, 1), partial(self._open, (_GAMES, index)))

    def _paint_doors(self, body: Surface, layout: Layout) -> None:
        rows = self._grid()[_DOORS:]
        y, gap, pitch = layout.doors, layout.door_gap, layout.span // len(rows[0])
        x = (body.width - pitch * len(rows[0]) + 1) // 2
        if not (self.look.shades and self.look.pixels):
            # The landscape is then tufts of punctuation, which would read as part of the words.
            body.clear(Region(0, y, body.width, layout.note + 1 - y))
        for row, doors in enumerate(rows, _DOORS):
            for column, item in enumerate(doors):
                assert isinstance(item, MenuItem)
                region = Region(x + column * pitch, y + (row - _DOORS) * (1 + gap), pitch - 1, 1)
                chosen = (self._row, self._column) == (row, column)
                body.fill(region, " ", SELECTED if chosen else Ink(bg=PANEL))
                label: Line = [(item.key.upper(), SELECTED if chosen else ACCENT), f" {item.label}"]
                body.put(region.x + 1, region.y, label, SELECTED if chosen else PLAIN)
                body.spot(region, partial(self._open, (row, column)))


keep_old_names(__name__)
