"""The home screen: the title, a tile for each game, and everything else one key away."""

from collections.abc import Callable, Sequence
from functools import partial

from textual.geometry import Region

from honor_core._moved import keep_old_names
from honor_core.frozen import frozen
from honor_tui.home import actions
from honor_tui.kit.keys import Key, paint_footer
from honor_tui.kit.landscape import paint_landscape
from honor_tui.kit.lettering import fitting_scale, lettering_height, paint_lettering
from honor_tui.kit.lines import Line, wrap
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
    Ink,
)
from honor_tui.kit.surface import HEAVY, ROUND, Surface
from honor_tui.kit.tile import PICTURE_ROWS, Tile
from honor_tui.registry import all_tiles
from honor_tui.shell import AppPage

_TITLE = "HONOR SYSTEM"
_PER_ROW = 5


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
            item("l", "Learn", "A guided first game, about three minutes long.", actions.learn),
            item("p", "Practice", "Pictionary with a bot: draw, or guess.", actions.practice),
            item("u", "Rules", "How each game is played.", actions.rules),
            item("s", "Settings", "Your name, colours, speed and the bell.", actions.settings),
            MenuItem("q", "Back", "To the server's tables.", self.back)
            if app.user.has_lobby
            else MenuItem("q", "Quit", "Games are saved after every move.", app.exit),
        ]

    def _grid(self) -> list[Sequence[Tile | MenuItem]]:
        doors = self._doors()
        return [self._tiles, doors[:_PER_ROW], doors[_PER_ROW:]]

    @property
    def _current(self) -> Tile | MenuItem:
        return self._grid()[self._row][self._column]

    def keys(self) -> Sequence[Key]:
        current = self._current
        verb = f"play {current.title}" if isinstance(current, Tile) else current.label.lower()
        return [
            Key("enter space", verb, self._open, "Open what is chosen", "Enter"),
            Key("left right up down tab shift+tab", "choose", self._move, "", "←→↑↓", named=True),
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
            before = len(grid[self._row])
            self._row = (self._row + (1 if key == "down" else -1)) % len(grid)
            self._column = self._column * len(grid[self._row]) // before
            return
        places = [(row, column) for row, items in enumerate(grid) for column in range(len(items))]
        place = places.index((self._row, self._column)) + (1 if key in ("right", "tab") else -1)
        self._row, self._column = places[place % len(places)]

    def _open(self, place: tuple[int, int] | None = None) -> None:
        self._row, self._column = place or (self._row, self._column)
        current = self._current
        if isinstance(current, Tile):
            actions.play(self.honor, current)
        else:
            current.open()

    def paint_page(self, surface: Surface) -> None:
        body = surface.window(Region(0, 0, surface.width, surface.height - 1))
        paint_landscape(body, self.look)
        scale = max(1, min(3, (body.width - 8) // 56, (body.height + 1) // 19))
        letters = min(scale, fitting_scale(_TITLE, body.width, body.height))
        title = lettering_height(letters)
        gap = int(scale > 1)
        tile = PICTURE_ROWS * scale + 4 + (scale > 2)
        needed = title + tile + 7 + 2 * gap
        y = max(0, (body.height - needed) // 3)
        paint_lettering(body, y, _TITLE, letters, self.look, GOLD, RED)
        y += title
        body.centre(
            y, " Tabletop games for the terminal: with bots, or with friends anywhere ", QUIET
        )
        y += 2
        width = (26, 38, 58)[scale - 1]
        self._paint_tiles(body, y, width, tile, scale)
        y += tile + 1
        self._paint_doors(body, y, (15, 20, 26)[scale - 1], gap)
        for down, row in enumerate(wrap(self._note(), body.width - 2), y + 3 + gap):
            body.centre(down, [" ", *row, " "] if scale > 1 else row)
        paint_footer(surface, self.all_keys())

    def _note(self) -> Line:
        app, current = self.honor, self._current
        if isinstance(current, MenuItem):
            return [(current.help, PLAIN)]
        if app.settings_problem and app.user.can_read_files:
            return [(app.settings_problem, BAD)]
        if not app.settings.offered:
            return ["First time here? ", ("Enter", ACCENT), " offers a three-minute guided game."]
        friends = "share the keyboard" if current.one_keyboard else "press H to host it for friends"
        if not (current.one_keyboard or app.user.can_choose_broker):
            return [f"Play {current.title} against bots."]
        return [f"Play {current.title} against bots, or {friends}."]

    def _paint_tiles(self, body: Surface, y: int, width: int, height: int, scale: int) -> None:
        pitch = width + (0, 1, 3)[scale - 1]
        fitting = max(1, (body.width + pitch - width) // pitch)
        first = max(0, self._column - fitting + 1) if self._row == 0 else 0
        shown = self._tiles[first : first + fitting]
        x = (body.width - pitch * len(shown) + pitch - width) // 2
        signs = body.window(Region(x, y + height, pitch * len(shown) - pitch + width, 1))
        self._paint_signs(signs, first - 1, first + len(shown))
        for index, tile in enumerate(shown, first):
            region = Region(x + (index - first) * pitch, y, width, height)
            chosen = (self._row, self._column) == (0, index)
            name = Ink(tile.colour, PAPER, bold=True, reverse=chosen)
            body.clear(region)
            edge = Ink(tile.colour) if chosen else FRAME
            inside = body.box(region, "", edge, HEAVY if chosen else ROUND, PANEL)
            body.window(region).centre(0, f" {tile.title} ", name)
            rows = PICTURE_ROWS * scale
            tile.paint(inside.window(Region(0, 0, inside.width, rows)), self.look)
            for down, row in enumerate(
                wrap(tile.blurb, min(46, inside.width - 2)), rows + scale // 3
            ):
                inside.centre(down, row)
            body.spot(region, partial(self._open, (0, index)))

    def _paint_signs(self, row: Surface, before: int, after: int) -> None:
        """Name the nearest tile that is out of sight on each side."""
        if before >= 0:
            end = row.put(0, 0, [(" ◂ ", ACCENT), (f"{self._tiles[before].title} ", QUIET)])
            row.spot(Region(0, 0, end, 1), partial(self._open, (0, before)))
        if after < len(self._tiles):
            x = row.right(row.width, 0, [(f" {self._tiles[after].title}", QUIET), (" ▸ ", ACCENT)])
            row.spot(Region(x, 0, row.width - x, 1), partial(self._open, (0, after)))

    def _paint_doors(self, body: Surface, y: int, pitch: int, gap: int) -> None:
        for row, doors in enumerate(self._grid()[1:], 1):
            x = (body.width - pitch * len(doors) + 1) // 2
            for column, item in enumerate(doors):
                assert isinstance(item, MenuItem)
                region = Region(x + column * pitch, y + (row - 1) * (1 + gap), pitch - 1, 1)
                chosen = (self._row, self._column) == (row, column)
                body.fill(region, " ", SELECTED if chosen else Ink(bg=PANEL))
                label: Line = [(item.key.upper(), SELECTED if chosen else ACCENT), f" {item.label}"]
                body.put(region.x + 1, region.y, label, SELECTED if chosen else PLAIN)
                body.spot(region, partial(self._open, (row, column)))


keep_old_names(__name__)
