"""Each guest's home folder of saves, seat keys, settings and progress, and the limit on their size.

A folder is named for a guest's name and a secret: their SSH key, which they have proven they
hold, or else their return code. Neither is stored, and a name alone opens nothing.
"""

import json
import os
import shutil
from collections.abc import Container, Iterator
from contextlib import suppress
from hashlib import blake2b
from pathlib import Path

from honor_net.errors import SaveError, SeatInUseError
from honor_net.storage.folders import PROGRESS, SAVE_SUFFIX
from honor_net.storage.key_file import KeyFile, read_keys
from honor_net.storage.save_file import read_save
from honor_net.storage.saved_game import read_log

BOOKMARK = "bookmark.json"
"""The file that says which room or table the guest was at when their connection dropped."""

_BLOCK = 4096
_VISITS = "visits"
_MOST_VISITS = 100


class GuestFolders:
    def __init__(self, root: Path) -> None:
        self._root = root

    def with_key(self, name: str, key: bytes) -> Path:
        return self._root / f"key-{_digest(name)}-{_digest(name, key)}"

    def with_code(self, name: str, code: str) -> Path:
        return self._root / f"code-{_digest(name)}-{_digest(name, code.encode())}"

    def has_code(self, name: str) -> bool:
        """Whether a guest of this name, with no key, is connected or has games or progress."""
        return any(self._root.glob(f"code-{_digest(name)}-*"))

    def make_room(self, limit: int, in_use: Container[Path]) -> bool:
        """Delete the finished games of absent guests, and then whole guests, until all fit.

        Whoever has been away longest goes first. False if they still don't fit.
        """
        homes = sorted(self._root.glob("*"), key=_modified)
        sizes = {home: size_of(home) for home in homes}
        total = sum(sizes.values())
        absent = [home for home in homes if home not in in_use]
        for home in absent:
            if total > limit:
                trim(home, sizes[home] - (total - limit), keep_unfinished=True)
                before, sizes[home] = sizes[home], size_of(home)
                total -= before - sizes[home]
        for home in absent:
            if total > limit:
                shutil.rmtree(home, ignore_errors=True)
                total -= sizes[home]
        return total <= limit


def tidy_code(typed: str) -> str:
    """A return code as it was given out, whatever its case, spaces and dashes."""
    letters = "".join(filter(str.isalnum, typed.lower()))
    return "-".join(letters[start : start + 4] for start in range(0, len(letters), 4))


def enter(home: Path) -> None:
    home.mkdir(mode=0o700, parents=True, exist_ok=True)
    home.touch()


def leave(home: Path, keyless: bool) -> None:
    """Delete a keyless guest's folder if it leads back to nothing, so no code is asked for."""
    if keyless and not (_saves(home) or read_bookmark(home) or (home / PROGRESS).exists()):
        shutil.rmtree(home, ignore_errors=True)


def read_bookmark(home: Path) -> dict[str, str]:
    try:
        return dict(json.loads((home / BOOKMARK).read_bytes()))
    except (OSError, ValueError, TypeError):
        return {}


def write_bookmark(home: Path, place: dict[str, str]) -> None:
    """An empty `place` leads nowhere. Release 1.0 wrote version 1 without saying so."""
    (home / BOOKMARK).write_text(json.dumps(place and {"version": "1", **place}))


def note_visit(home: Path, room_id: str, key: bytes) -> None:
    """Keep the public key that a guest has in a room, by which a removal names them."""
    folder = home / _VISITS
    folder.mkdir(exist_ok=True)
    (folder / f"{room_id}-{key.hex()}").touch()
    for old in sorted(folder.iterdir(), key=_modified)[:-_MOST_VISITS]:
        old.unlink()


def keys_in(home: Path, room_id: str) -> set[bytes]:
    """Each key that a guest has had in that room."""
    visits = (home / _VISITS).glob(f"{room_id}-*")
    return {bytes.fromhex(visit.name.partition("-")[2]) for visit in visits}


def trim(home: Path, limit: int, keep_unfinished: bool = False) -> None:
    """Delete a guest's oldest games until their folder fits, those that can be resumed last."""
    excess = size_of(home) - limit
    if excess <= 0:
        return
    key_files: dict[str, Path] = {}
    for path in home.rglob("*.key"):
        with suppress(SaveError):
            key_files[Path(read_keys(path).save).name] = path
    for save, finished in _deletion_order(sorted(_saves(home), key=_modified), key_files):
        if keep_unfinished and not finished:
            return
        key = key_files.get(save.name)
        space = sum(map(_space, (save, key, key.with_suffix(".lock")) if key else (save,)))
        # A finished game that is still open goes next time, and no other need go in its place.
        if _delete(save, key) or finished:
            excess -= space
        if excess <= 0:
            return


def _deletion_order(saves: list[Path], keyed: Container[str]) -> Iterator[tuple[Path, bool]]:
    """Each save, and whether there is nothing left to play in it."""
    unfinished = []
    for save in saves:
        # The newest may be in play, or being watched.
        newest = save is saves[-1]
        if (save.name not in keyed and not newest) or _is_finished(save):
            yield save, True
        elif not newest:
            unfinished.append(save)
    yield from ((save, False) for save in unfinished)


def _is_finished(save: Path) -> bool:
    try:
        return read_log(save, read_save(save).entries).state.over
    except SaveError:
        return False


def _delete(save: Path, key: Path | None) -> bool:
    """False if the game is open."""
    try:
        if key:
            KeyFile.open(key).delete()
    except SeatInUseError:
        return False
    except SaveError:
        # A key that can't be locked any more is no reason to keep the save.
        pass
    save.unlink(missing_ok=True)
    return True


def size_of(home: Path) -> int:
    return sum(
        _BLOCK + sum(_space(Path(folder, name)) for name in names)
        for folder, _, names in os.walk(home)
    )


def _space(path: Path) -> int:
    """In whole blocks, so that many tiny files count for what they take."""
    try:
        return (path.stat().st_size // _BLOCK + 1) * _BLOCK
    except OSError:
        return 0


def _saves(home: Path) -> list[Path]:
    return list(home.rglob(f"*{SAVE_SUFFIX}"))


def _modified(path: Path) -> float:
    try:
        return path.stat().st_mtime
    except OSError:
        return 0


def _digest(name: str, secret: bytes = b"") -> str:
    return blake2b(name.casefold().encode() + b"\0" + secret, digest_size=16).hexdigest()
