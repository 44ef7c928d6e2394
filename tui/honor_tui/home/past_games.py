"""Past games: the person's record, a replay of each game, and going on with an unfinished one."""

from bisect import bisect_right
from collections.abc import Awaitable, Sequence
from contextlib import aclosing
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from honor_core.errors import HonorError
from honor_core.registry import GAMES, title_of
from honor_net import opening
from honor_net.plan import Pilot
from honor_net.storage.past_games import Summary, Unreadable, scan_games
from honor_net.storage.saved_game import load_game
from honor_net.table import Table
from honor_tui.kit.form import Row
from honor_tui.kit.keys import Key
from honor_tui.kit.lines import Line, cut
from honor_tui.kit.palette import ACCENT, BAD, GOOD, PLAIN, QUIET, STRONG
from honor_tui.pages.form_page import FormPage
from honor_tui.start import OpenTable

if TYPE_CHECKING:
    from honor_tui.app import HonorApp

_FIRST_ROWS = 30
_ROWS_A_REPAINT = 50
_FOR_GUESTS = "This game's files are damaged.\nWhoever runs the server may have a backup."


def open_replay(app: "HonorApp", path: Path) -> None:
    from honor_tui.replay.screen import ReplayScreen

    try:
        app.push_screen(ReplayScreen(load_game(path), may_save=not app.guest))
    except HonorError as error:
        app.tell("That game can't be replayed", app.retell(str(error)))


def record(games: Sequence[Summary]) -> list[Line]:
    """Games won and played, for each game. One against oneself at one keyboard doesn't count."""
    lines: list[Line] = []
    for game_id in GAMES:
        own = [g for g in games if g.game_id == game_id and g.finished and len(g.my_seats) == 1]
        wins = [game.winner in game.my_seats for game in own]
        if wins:
            form = [("● ", GOOD) if won else ("· ", QUIET) for won in reversed(wins[:12])]
            score = f"won {sum(wins)} of {len(wins)}"
            lines.append([(f"{title_of(game_id):<14}", STRONG), f"{score:<18}", *form])
    return lines


def _label(played: float, title: str) -> Line:
    return [(f"{datetime.fromtimestamp(played):%d %b %H:%M}  ", QUIET), f"{title:<12}"]


def _verb(game: Summary) -> str:
    return "hand over" if game.finished else "resume"


class PastPage(FormPage):
    def __init__(self, unfinished: bool) -> None:
        super().__init__()
        self._unfinished = unfinished
        self.sign = "RESUME" if unfinished else "PAST GAMES"
        self._games: list[Summary | Unreadable] = []
        self._listed: list[Row] = []
        self._looking = True

    def on_mount(self) -> None:
        self.run_worker(self._load())

    async def _load(self) -> None:
        async with aclosing(scan_games()) as games:
            async for game in games:
                if isinstance(game, Unreadable):
                    self._add(game, self._unreadable_row(game))
                elif game.resumable or game.missed_end or not self._unfinished:
                    self._add(game, self._row(game))
        self._looking = False
        self.repaint()

    def _add(self, game: Summary | Unreadable, row: Row) -> None:
        place = bisect_right(self._games, -game.played, key=lambda other: -other.played)
        if place < len(self._games) and place <= (cursor := self.form.index) and cursor:
            self.form.point_at(cursor + 1)
        self._games.insert(place, game)
        self._listed.insert(place, row)
        if place < _FIRST_ROWS or len(self._games) % _ROWS_A_REPAINT == 0:
            self.repaint()

    def heading(self) -> Line:
        return "RESUME A GAME" if self._unfinished else "PAST GAMES"

    def above(self) -> Sequence[Line]:
        more = ("  Looking through older games…" if self._looking and self._games else "", QUIET)
        if self._unfinished:
            return [[("Every game is saved after each move.", STRONG), more]]
        scores = record([game for game in self._games if isinstance(game, Summary)])
        none = "" if self._looking else "No finished game yet."
        return [[("Your record", ACCENT), more], *(scores or [none])]

    def rows(self) -> Sequence[Row]:
        if self._listed or self._looking:
            return self._listed or [Row("Looking…")]
        nothing = "No game is waiting to be finished." if self._unfinished else "No games yet."
        return [Row("Back", help=f"{nothing} Each one is saved as you play.", run=self.back)]

    def _unreadable_row(self, game: Unreadable) -> Row:
        # The file's name is all that can be trusted.
        game_id = next((id for id in GAMES if game.path.name.startswith(id)), None)
        label = _label(game.played, title_of(game_id) if game_id else cut(game.path.stem, 24))
        damaged = "damaged" in game.problem.replace(str(game.path), "")
        text = _FOR_GUESTS if self.honor.guest else game.problem
        explain = partial(self.honor.tell, "That game can't be opened", text)
        value = [("damaged" if damaged else "can't be opened", BAD)]
        return Row(label, value, text.splitlines()[-1], explain, "what to do")

    def _row(self, game: Summary) -> Row:
        label = _label(game.played, title_of(game.game_id))
        if game.winner is None:
            result = (f"at turn {game.turns}", PLAIN)
        else:
            ink = GOOD if game.winner in game.my_seats else PLAIN
            result = (f"{cut(game.names[game.winner], 16)} won in {game.turns} turns", ink)
        help = f"{', '.join(game.names)}. {'' if self.honor.guest else game.path}"
        value = [("network   " if game.networked else "", QUIET), result]
        if game.missed_end:
            who = " and ".join(game.names[seat] for seat in game.missed_end)
            help = f"{who} may have missed the end. Open the game to hand it over. {help}"
        if self._unfinished and game.finished:
            value = [("network   ", QUIET), ("over, to hand over", ACCENT)]
        if self._unfinished:
            return Row(label, value, help, partial(self._resume, game), _verb(game))
        return Row(label, value, help, partial(open_replay, self.honor, game.path), "replay")

    def keys(self) -> Sequence[Key]:
        keys = list(super().keys())
        game = self._games[self.form.index] if self._games else None
        if isinstance(game, Summary) and (game.resumable or (game.finished and game.networked)):
            if not self._unfinished:
                keys.append(Key("r", _verb(game), partial(self._resume, game)))
            if game.networked and not self.honor.guest:
                help = "Resume with the broker on this machine, if the old one is gone"
                keys.append(
                    Key("h", f"{_verb(game)} as host", partial(self._resume, game, True), help)
                )
        return keys

    def _resume(self, game: Summary, host: bool = False) -> None:
        def resume(password: str | None, pilot: Pilot) -> Awaitable[Table]:
            return opening.resume(game.path, pilot, host=host, password=password)

        app = self.honor
        if app.guest:
            app.open(OpenTable(partial(app.guest.resume, game.path)))
        else:
            app.open(OpenTable(partial(resume, None), with_password=resume))
