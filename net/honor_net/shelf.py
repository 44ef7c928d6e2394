"""The list of this machine's saved games.

Reading a save means checking every signature in it, so what the list needs is cached. The cache
can be thrown away at any time.
"""

import os
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import msgspec

from honor_core.game import Over, Seat
from honor_net.archive import read_log
from honor_net.errors import SaveError
from honor_net.folders import SAVE_SUFFIX, cache_dir, saves_dir
from honor_net.keyfile import find_keys
from honor_net.saves import read_save
from honor_net.wire.signing import Identity


@dataclass(frozen=True, slots=True)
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


class _Facts(msgspec.Struct, frozen=True):
    size: int
    modified: int
    game_id: str
    names: tuple[str, ...]
    keys: tuple[bytes | None, ...]
    started: bool
    turns: int
    winner: int | None


class _Shelf:
    def __init__(self) -> None:
        self._file = cache_dir() / "games-1.json"
        try:
            self._known = msgspec.json.decode(self._file.read_bytes(), type=dict[str, _Facts])
        except (OSError, ValueError, msgspec.DecodeError):
            self._known = {}
        self._stored = dict(self._known)

    def facts(self, path: Path) -> _Facts:
        about = path.stat()
        facts = self._known.get(path.name)
        if facts is None or (facts.size, facts.modified) != (about.st_size, about.st_mtime_ns):
            state = read_log(path, read_save(path).entries).state
            facts = self._known[path.name] = _Facts(
                size=about.st_size,
                modified=about.st_mtime_ns,
                game_id=state.game.id,
                names=state.names,
                keys=tuple(chair.key for chair in state.chairs),
                started=state.started,
                turns=state.game.turn(state.play) if state.started else 0,
                winner=state.need.winner if isinstance(state.need, Over) else None,
            )
        return facts

    def store(self) -> None:
        if self._known != self._stored:
            draft = self._file.with_suffix(f".{os.getpid()}")
            with suppress(OSError, UnicodeError):
                draft.parent.mkdir(parents=True, exist_ok=True)
                draft.write_bytes(msgspec.json.encode(self._known))
                os.replace(draft, self._file)


def list_games() -> list[Summary]:
    """The games that began and can be read, newest first."""
    shelf = _Shelf()
    owners = {Path(keys.save): keys for _, keys in find_keys()}
    summaries = []
    for path in {*saves_dir().glob(f"*{SAVE_SUFFIX}"), *owners}:
        try:
            facts = shelf.facts(path)
        except (OSError, SaveError):
            continue
        keys = owners.get(path)
        me = Identity(keys.seed).key if keys else b""
        finished = facts.winner is not None
        summary = Summary(
            path=path,
            game_id=facts.game_id,
            names=facts.names,
            my_seats=tuple(seat for seat, key in enumerate(facts.keys) if key == me),
            turns=facts.turns,
            winner=facts.winner,
            finished=finished,
            networked=keys is None or keys.invite is not None,
            played=facts.modified / 1e9,
            resumable=keys is not None and not finished,
        )
        summaries += [summary] * facts.started
    shelf.store()
    return sorted(summaries, key=lambda summary: -summary.played)


def latest_unfinished() -> Path:
    """If the newest candidate is damaged, that is reported and not passed over."""
    shelf = _Shelf()
    saves = filter(Path.is_file, (Path(keys.save) for _, keys in find_keys()))
    try:
        for save in sorted(saves, key=lambda path: -path.stat().st_mtime_ns):
            if shelf.facts(save).winner is None:
                return save
    finally:
        shelf.store()
    raise SaveError("There is no unfinished game to resume.\nStart one with honor.")
