"""The list of this machine's saved games.

Reading a save means checking every signature in it. So saves are read newest first, one at a
time, and what the list needs is cached. The cache can be thrown away at any time.
"""

import asyncio
import os
from collections.abc import AsyncGenerator, Iterable, Iterator
from contextlib import closing, suppress
from pathlib import Path

import msgspec

from honor_core.errors import Problem
from honor_core.frozen import frozen
from honor_core.game import Seat
from honor_net.errors import DamagedFileError, SaveError
from honor_net.storage.folders import SAVE_SUFFIX, cache_dir, saves_dir
from honor_net.storage.key_file import KeyIndex, find_keys
from honor_net.storage.save_file import read_save
from honor_net.storage.saved_game import read_log
from honor_net.wire.signing import Identity


@frozen
class Summary:
    path: Path
    game_id: str
    names: tuple[str, ...]
    my_seats: tuple[Seat, ...]
    turns: int
    winner: Seat | None
    finished: bool
    networked: bool
    played: float
    """When the save last grew, as `time.time` counts."""
    resumable: bool
    missed_end: tuple[Seat, ...] = ()
    """The seats to which this machine has yet to hand over the finished game."""
    tied: tuple[Seat, ...] = ()
    """The seats that share the win with `winner`."""
    points: int | None = None
    """The best score, in a game with points."""
    bots: frozenset[Seat] = frozenset()
    """As `Step.bots`."""

    @property
    def ended_early(self) -> bool:
        return self.finished and self.winner is None


@frozen
class Unreadable:
    """A save, or the key of an unfinished game, that is damaged or can't be opened here."""

    path: Path
    played: float
    problem: str
    """The cause, and what can be done."""
    trouble: Problem
    """The same, in its parts."""
    damaged: bool = False
    """False if the file is only from a newer release, or can't be read just now."""


class _CachedSave(msgspec.Struct, frozen=True):
    size: int
    modified: int
    table_id: bytes
    game_id: str
    names: tuple[str, ...]
    keys: tuple[bytes | None, ...]
    started: bool
    turns: int
    winner: int | None
    away: tuple[int, ...]
    ended_early: bool = False
    left: tuple[bytes, ...] = ()
    """The keys that have no more part in the game."""
    tied: tuple[int, ...] = ()
    points: int | None = None
    bots: frozenset[int] = frozenset()

    @property
    def finished(self) -> bool:
        return self.ended_early or self.winner is not None


class _Index:
    def __init__(self) -> None:
        self._file = cache_dir() / "games-3.json"
        try:
            self._known = msgspec.json.decode(self._file.read_bytes(), type=dict[str, _CachedSave])
        except (OSError, ValueError, msgspec.DecodeError):
            self._known = {}
        self._stored = dict(self._known)
        self._closed = False

    def games(self) -> Iterator[Summary | Unreadable]:
        """Newest first. Those kept outside the folder follow, since only their keys name them."""
        keys, folder = KeyIndex(), saves_dir()
        usual = _newest_first(folder.glob(f"*{SAVE_SUFFIX}"))
        yield from filter(None, (self._summary(*save, keys) for save in usual))
        others = {Path(keys.save) for _, keys in find_keys()} - {path for path, _ in usual}
        yield from filter(None, (self._summary(*save, keys) for save in _newest_first(others)))

    def latest(self, or_finished: bool) -> Path:
        owners = {Path(keys.save): keys for _, keys in find_keys()}
        finished = None
        for save, about in _newest_first(filter(Path.is_file, owners)):
            try:
                cached = self._cached(save, about)
            except SaveError:
                if finished:
                    break
                raise
            keys = owners[save]
            if Identity(keys.seed).key in cached.left:
                continue
            if not cached.finished:
                return save
            shared = keys.invite and len({*filter(None, cached.keys)}) > 1
            if or_finished and shared and keys.missed_end != ():
                finished = finished or save
        if finished:
            return finished
        raise SaveError(
            "There is no unfinished game to resume.",
            advice="Start one with honor, or hand over a finished one with honor resume FILE.",
        )

    def _summary(
        self, path: Path, about: os.stat_result, index: KeyIndex
    ) -> Summary | Unreadable | None:
        cached = keys = None
        try:
            cached = self._cached(path, about)
            if not cached.started:
                return None
            keys = index.owner(cached.table_id, path)
        except SaveError as error:
            if cached is None or not cached.finished:
                damaged = isinstance(error, DamagedFileError)
                return Unreadable(path, about.st_mtime, str(error), error.problem, damaged)
        me = Identity(keys.seed).key if keys else b""
        mine = tuple(seat for seat, key in enumerate(cached.keys) if key == me)
        finished = cached.finished
        missed: Iterable[Seat] = ()
        if keys and finished:
            missed = cached.away if keys.missed_end is None else keys.missed_end
        return Summary(
            path=path,
            game_id=cached.game_id,
            names=cached.names,
            my_seats=mine,
            turns=cached.turns,
            winner=cached.winner,
            finished=finished,
            networked=keys is None or keys.invite is not None,
            played=cached.modified / 1e9,
            resumable=keys is not None and not finished and me not in cached.left,
            missed_end=tuple(s for s in range(len(cached.names)) if s in missed and s not in mine),
            tied=cached.tied,
            points=cached.points,
            bots=cached.bots,
        )

    def _cached(self, path: Path, about: os.stat_result) -> _CachedSave:
        self._check_open()
        cached = self._known.get(path.name)
        if cached is None or (cached.size, cached.modified) != (about.st_size, about.st_mtime_ns):
            state = read_log(path, self._entries(path)).state
            cached = self._known[path.name] = _CachedSave(
                size=about.st_size,
                modified=about.st_mtime_ns,
                table_id=state.table_id,
                game_id=state.game.id,
                names=state.names,
                keys=tuple(occupant.key for occupant in state.occupants),
                started=state.started,
                turns=state.game.turn(state.play) if state.started else 0,
                winner=state.winner,
                away=state.away_seats,
                ended_early=state.ended_early,
                left=tuple(key for key in state.former if key not in state.members),
                tied=state.winners[1:],
                points=max(state.game.scores(state.play), default=None) if state.started else None,
                bots=state.step().bots,
            )
        return cached

    def _entries(self, path: Path) -> Iterator[bytes]:
        for entry in read_save(path).entries:
            self._check_open()
            yield entry

    def _check_open(self) -> None:
        """A thread can't be cancelled from outside, and the program would wait for it to end."""
        if self._closed:
            raise asyncio.CancelledError

    def close(self) -> None:
        """Stop any reading, and write the cache."""
        self._closed = True
        if (known := dict(self._known)) != self._stored:
            draft = self._file.with_suffix(f".{os.getpid()}")
            with suppress(OSError, UnicodeError):
                draft.parent.mkdir(parents=True, exist_ok=True)
                draft.write_bytes(msgspec.json.encode(known))
                os.replace(draft, self._file)


def _newest_first(paths: Iterable[Path]) -> list[tuple[Path, os.stat_result]]:
    found = []
    for path in paths:
        with suppress(OSError, ValueError):
            found.append((path, path.stat()))
    return sorted(found, key=lambda save: -save[1].st_mtime_ns)


def list_games() -> list[Summary]:
    """The games that began and can be read, newest first."""
    with closing(_Index()) as index:
        games = [game for game in index.games() if isinstance(game, Summary)]
    return sorted(games, key=lambda game: -game.played)


async def scan_games() -> AsyncGenerator[Summary | Unreadable, None]:
    """Each game that began, as soon as it has been read. It can be cancelled at any moment."""
    with closing(_Index()) as index:
        games = index.games()
        while game := await asyncio.to_thread(lambda: next(games, None)):
            yield game


def latest_unfinished() -> Path:
    """If the newest candidate is damaged, that is reported and not passed over."""
    with closing(_Index()) as index:
        return index.latest(or_finished=False)


async def latest_to_resume() -> Path:
    """The latest unfinished game or, with none, the latest whose end someone may have missed."""
    with closing(_Index()) as index:
        return await asyncio.to_thread(index.latest, or_finished=True)
