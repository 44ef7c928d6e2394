"""Past games: the person's record, a replay of each game, and going on with an unfinished one."""

import asyncio
from collections.abc import Awaitable, Sequence
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from honor_core.errors import HonorError
from honor_core.registry import GAMES, title_of
from honor_net import opening
from honor_net.archive import load_game
from honor_net.plan import Pilot
from honor_net.shelf import Summary, list_games
from honor_net.table import Table
from honor_tui.home.sheet import FormPage
from honor_tui.kit.form import Row
from honor_tui.kit.keys import Key
from honor_tui.kit.lines import Line, cut
from honor_tui.kit.palette import ACCENT, GOOD, PLAIN, QUIET, STRONG
from honor_tui.start import OpenTable

if TYPE_CHECKING:
    from honor_tui.app import HonorApp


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


class PastPage(FormPage):
    def __init__(self, unfinished: bool) -> None:
        super().__init__()
        self._unfinished = unfinished
        self.sign = "RESUME" if unfinished else "PAST GAMES"
        self._games: list[Summary] = []
        self._listed = [Row("Looking…")]

    def on_mount(self) -> None:
        self.run_worker(self._load())

    async def _load(self) -> None:
        games = await asyncio.to_thread(list_games)
        self._games = [game for game in games if game.resumable or not self._unfinished]
        nothing = "No game is waiting to be finished." if self._unfinished else "No games yet."
        back = Row("Back", help=f"{nothing} Each one is saved as you play.", run=self.back)
        self._listed = [self._row(game) for game in self._games] or [back]
        self.repaint()

    def heading(self) -> Line:
        return "RESUME A GAME" if self._unfinished else "PAST GAMES"

    def above(self) -> Sequence[Line]:
        if self._unfinished:
            return [[("Every game is saved after each move.", STRONG)]]
        return [[("Your record", ACCENT)], *(record(self._games) or ["No finished game yet."])]

    def rows(self) -> Sequence[Row]:
        return self._listed

    def _row(self, game: Summary) -> Row:
        when = datetime.fromtimestamp(game.played).strftime("%d %b %H:%M")
        label: Line = [(f"{when}  ", QUIET), f"{title_of(game.game_id):<12}"]
        if game.winner is None:
            result = (f"at turn {game.turns}", PLAIN)
        else:
            ink = GOOD if game.winner in game.my_seats else PLAIN
            result = (f"{cut(game.names[game.winner], 16)} won in {game.turns} turns", ink)
        help = f"{', '.join(game.names)}. {'' if self.honor.guest else game.path}"
        value = [("network   " if game.networked else "", QUIET), result]
        if self._unfinished:
            return Row(label, value, help, partial(self._resume, game), "resume")
        return Row(label, value, help, partial(open_replay, self.honor, game.path), "replay")

    def keys(self) -> Sequence[Key]:
        keys = list(super().keys())
        game = self._games[self.form.index] if self._games else None
        if game and game.resumable:
            if not self._unfinished:
                keys.append(Key("r", "resume", partial(self._resume, game)))
            if game.networked and not self.honor.guest:
                help = "Resume with the broker on this machine, if the old one is gone"
                keys.append(Key("h", "resume as host", partial(self._resume, game, True), help))
        return keys

    def _resume(self, game: Summary, host: bool = False) -> None:
        def resume(password: str | None, pilot: Pilot) -> Awaitable[Table]:
            return opening.resume(game.path, pilot, host=host, password=password)

        app = self.honor
        if app.guest:
            app.open(OpenTable(partial(app.guest.resume, game.path)))
        else:
            app.open(OpenTable(partial(resume, None), with_password=resume))
