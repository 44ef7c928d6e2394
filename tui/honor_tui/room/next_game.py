"""The host's form for a room's next game: which, with how many seats, and by what rules."""

from collections.abc import Iterator, Sequence

from honor_core.game import AnyGame
from honor_core.house_rules import Rules
from honor_core.registry import find_game
from honor_core.seats import OPEN, nearest_count
from honor_net.room import Room
from honor_tui.kit.form import Row, cycle
from honor_tui.kit.keys import Key
from honor_tui.kit.lines import Line
from honor_tui.kit.palette import PLAIN
from honor_tui.pages.form_page import FormPage
from honor_tui.registry import all_tiles
from honor_tui.room.wording import tile_of
from honor_tui.setup.terms import TermsDraft


def change_game(room: Room, game: AnyGame, rules: Rules) -> None:
    """Seats that the new game adds go to the people in line before they go to bots."""
    had, waiting = len(room.status.seats), len(room.status.line)
    count = nearest_count(game, room.status.usual_seats)
    room.change_game(game, rules)
    for seat in range(had, min(count, had + waiting)):
        room.fill(seat, OPEN)


class NextGamePage(FormPage):
    verb = "done"
    sign = "NEXT GAME"

    def __init__(self, room: Room) -> None:
        super().__init__()
        status = room.status
        self._room = room
        self._tile = tile_of(status)
        self._terms = TermsDraft(status.game, status.rules, status.turn_clock)
        self._count = len(status.seats)
        self._terms.words = self._words_before = status.words

    def heading(self) -> Line:
        return [f"{self._tile.title.upper()}   ", ("The next game", PLAIN)]

    def rows(self) -> Sequence[Row]:
        help = "Back to the lobby, with these changes."
        return [*self._rows(), Row("Done", "Enter", help, self.try_submit, self.verb)]

    def _rows(self) -> Iterator[Row]:
        terms = self._terms
        yield Row("Game", self._tile.title, self._tile.blurb, change=self._change_game)
        if len(terms.game.seat_counts) > 1 and not terms.game.drop_in:
            help = "A new seat goes to the first in line. Empty seats are the first to go."
            yield Row("Seats", str(self._count), help, change=self._change_count)
        yield from terms.rule_rows()
        if terms.sketches:
            yield terms.words_row(self.honor, lambda: self.form.point_at(len(self.rows())))
        if not terms.game.drop_in:
            yield terms.clock_row()

    def keys(self) -> Sequence[Key]:
        return [*super().keys(), Key("escape", "cancel", self.back)]

    def _change_game(self, by: int) -> None:
        tiles = all_tiles()
        self._tile = cycle(tiles, self._tile, by) if self._tile in tiles else tiles[0]
        self._terms.choose(find_game(self._tile.game_id), self._tile.rules)
        self._count = nearest_count(self._terms.game, self._room.status.usual_seats)

    def _change_count(self, by: int) -> None:
        self._count = cycle(self._terms.game.seat_counts, self._count, by)

    def submit(self) -> None:
        room, terms = self._room, self._terms
        if terms.words != self._words_before:
            room.change_words(terms.words)
        change_game(room, terms.game, terms.rules)
        if not terms.game.drop_in:
            room.change_seat_count(self._count)
        room.change_turn_clock(terms.clock)
        self.back()
