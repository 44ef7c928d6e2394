"""Past games: the person's record, a replay of each game, and going on with an unfinished one."""

import asyncio
from bisect import bisect_right
from collections.abc import Awaitable, Sequence
from contextlib import aclosing, suppress
from datetime import datetime
from functools import partial
from pathlib import Path

from honor_core._moved import keep_old_names
from honor_core.errors import Problem, UsageError
from honor_core.registry import GAMES, title_of
from honor_net.opponents import screen_names
from honor_net.plan import Pilot
from honor_net.room import Room
from honor_net.room_status import Stage
from honor_net.storage.past_games import Summary, Unreadable, scan_games
from honor_net.storage.room_file import StoredRoom, find_rooms
from honor_net.table import Table
from honor_tui.home.opponents import OpponentsPage
from honor_tui.kit.form import Row
from honor_tui.kit.keys import Key
from honor_tui.kit.lines import Line, Span, cut
from honor_tui.kit.palette import ACCENT, BAD, GOOD, PLAIN, QUIET, STRONG
from honor_tui.pages.form_page import FormPage
from honor_tui.start import OpenTable
from honor_tui.table.standings import score_line

_FIRST_ROWS = 30
_ROWS_A_REPAINT = 50
_MOST_NAMES = 4
_WITHOUT_PATHS = Problem(
    "This game's files are damaged.", "Whoever runs the server may have a backup."
)


def record(games: Sequence[Summary]) -> list[Line]:
    """Wins and games played, for each kind of game. Those on a shared keyboard don't count."""
    lines: list[Line] = []
    for game_id in GAMES:
        own = [
            g
            for g in games
            if g.game_id == game_id and g.winner is not None and len(g.my_seats) == 1
        ]
        wins = [game.my_seats[0] in (game.winner, *game.tied) for game in own]
        if wins:
            form = [("● ", GOOD) if won else ("· ", QUIET) for won in reversed(wins[:12])]
            score = f"won {sum(wins)} of {len(wins)}"
            lines.append([(f"{title_of(game_id):<14}", STRONG), f"{score:<18}", *form])
    return lines


def _label(played: float, title: str) -> Line:
    return [(f"{datetime.fromtimestamp(played):%d %b %H:%M}  ", QUIET), f"{title:<12}"]


def _order(entry: Summary | Unreadable | StoredRoom) -> tuple[bool, float]:
    """Rooms come first, and then the latest."""
    return (False, -entry.modified) if isinstance(entry, StoredRoom) else (True, -entry.played)


def _listed(names: Sequence[str], between: str = ", ") -> str:
    if len(names) <= _MOST_NAMES + 1:
        return between.join(names)
    return f"{', '.join(names[:_MOST_NAMES])} and {len(names) - _MOST_NAMES} others"


def _names(game: Summary) -> list[str]:
    """As the game's own screens have them, with each bot's level."""
    names = screen_names(game.names, game.bots)
    return [
        f"{name} ({names.opponents[seat].level})" if seat in names.opponents else name
        for seat, name in enumerate(names)
    ]


def _win(game: Summary, winners: Sequence[int]) -> Span:
    """Of those who share a win, this keyboard's player is named."""
    named = next((seat for seat in winners if seat in game.my_seats), winners[0])
    name, ink = cut(_names(game)[named], 19), GOOD if named in game.my_seats else PLAIN
    if len(winners) > 1:
        return f"{name} and {len(winners) - 1} more tied on {game.points}", ink
    if game.points is not None:
        return f"{name} won with {game.points} points", ink
    return f"{name} won in {game.turns} turns", ink


def _verb(game: Summary) -> str:
    return "hand over" if game.finished else "resume"


class PastPage(FormPage):
    def __init__(self, unfinished: bool) -> None:
        super().__init__()
        self._unfinished = unfinished
        self.sign = "RESUME" if unfinished else "PAST GAMES"
        self._games: list[Summary | Unreadable | StoredRoom] = []
        self._listed: list[Row] = []
        self._looking = True

    def on_mount(self) -> None:
        self.run_worker(self._load())

    async def _load(self) -> None:
        for room in await asyncio.to_thread(find_rooms) if self._unfinished else ():
            # A room whose next game is not in this release can't be opened.
            with suppress(UsageError):
                self._add(room, self._room_row(room))
        async with aclosing(scan_games()) as games:
            async for game in games:
                if isinstance(game, Unreadable):
                    self._add(game, self._unreadable_row(game))
                elif game.resumable or game.missed_end or not self._unfinished:
                    self._add(game, self._row(game))
        self._looking = False
        self.repaint()

    def _add(self, game: Summary | Unreadable | StoredRoom, row: Row) -> None:
        place = bisect_right(self._games, _order(game), key=_order)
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

    def _room_row(self, room: StoredRoom) -> Row:
        status = room.status
        people = _listed([person.name for person in status.people if not person.gone])
        doing = "playing" if status.stage is Stage.PLAYING else "in the lobby for"
        help = cut(f"A room, {doing} {status.game.title}: {people}", 140)
        value = [(score_line(status) or "no score yet", ACCENT)]
        label = _label(room.modified, f"{cut(status.host.name, 16)}'s room")
        return Row(label, value, help, partial(self._resume, room), "go back")

    def _unreadable_row(self, game: Unreadable) -> Row:
        # The file's name is all that can be trusted.
        game_id = next((id for id in GAMES if game.path.name.startswith(id)), None)
        label = _label(game.played, title_of(game_id) if game_id else cut(game.path.stem, 24))
        value = [("damaged" if game.damaged else "can't be opened", BAD)]
        return Row(
            label,
            value,
            "Enter says why, and what to do.",
            partial(self._explain, game),
            "what to do",
        )

    def _explain(self, game: Unreadable) -> None:
        problem = self.honor.user.explain(game.trouble, _WITHOUT_PATHS)
        self.honor.tell("That game can't be opened", str(problem))

    def _replay(self, path: Path) -> None:
        from honor_tui.replay.screen import open_replay

        open_replay(self.honor, path)

    def _row(self, game: Summary) -> Row:
        label = _label(game.played, title_of(game.game_id))
        if game.ended_early:
            result = (f"ended at turn {game.turns}, no winner", PLAIN)
        elif game.winner is None:
            result = (f"at turn {game.turns}", PLAIN)
        else:
            result = _win(game, (game.winner, *game.tied))
        help = f"{_listed(_names(game))}. {game.path if self.honor.user.can_read_files else ''}"
        value = [("network   " if game.networked else "", QUIET), result]
        if game.missed_end:
            who = _listed([game.names[seat] for seat in game.missed_end], " and ")
            help = f"{who} may have missed the end. Open the game to hand it over. {help}"
        if self._unfinished and game.finished:
            value = [("network   ", QUIET), ("over, to hand over", ACCENT)]
        if self._unfinished:
            return Row(label, value, help, partial(self._resume, game), _verb(game))
        return Row(label, value, help, partial(self._replay, game.path), "replay")

    def keys(self) -> Sequence[Key]:
        keys = list(super().keys())
        game = self._games[self.form.index] if self._games else None
        if isinstance(game, Summary) and (game.resumable or (game.finished and game.networked)):
            if not self._unfinished:
                keys.append(Key("r", _verb(game), partial(self._resume, game)))
            if game.networked and self.honor.user.can_choose_broker:
                help = "Resume with the broker on this machine, if the old one is gone"
                keys.append(
                    Key("h", f"{_verb(game)} as host", partial(self._resume, game, True), help)
                )
        elif isinstance(game, StoredRoom) and self.honor.user.can_choose_broker:
            help = "Go back with the broker on this machine, if the old one is gone"
            keys.append(Key("h", "resume as host", partial(self._resume, game, True), help))
        if not self._unfinished:
            help = "The bots, and your record against each"
            keys.append(Key("o", "opponents", lambda: self.app.push_screen(OpponentsPage()), help))
        return keys

    def _resume(self, game: Summary | StoredRoom, host: bool = False) -> None:
        def resume(password: str | None, pilot: Pilot) -> Awaitable[Table | Room]:
            return self.honor.user.resume(game.path, pilot, host=host, password=password)

        retry = resume if self.honor.user.can_choose_broker else None
        self.honor.open(OpenTable(partial(resume, None), with_password=retry))


keep_old_names(__name__, open_replay="honor_tui.replay.screen.open_replay")
