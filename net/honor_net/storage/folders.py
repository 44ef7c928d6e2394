"""Where files live: the platform's usual folders, or all under HONOR_HOME."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

SAVE_SUFFIX = ".honor"
ROOM_SUFFIX = ".room"
PROGRESS = "progress.json"
WATCHED = "-watched"
"""Ends the name of a spectator's save."""

_other_home: ContextVar[Path | None] = ContextVar("home", default=None)


@contextmanager
def using_home(home: Path) -> Iterator[None]:
    """In place of HONOR_HOME, for this task and for the rooms and tasks that it opens meanwhile.

    It lets one process play for several people. Every later call on such a room needs it too.
    """
    token = _other_home.set(home)
    try:
        yield
    finally:
        _other_home.reset(token)


def saves_dir() -> Path:
    return _root("data") / "saves"


def keys_dir() -> Path:
    return _root("data") / "keys"


def rooms_dir() -> Path:
    return _root("data") / "rooms"


def web_dir() -> Path:
    """It has a folder for each room that has been opened to phones."""
    return serve_dir() / "web"


def serve_dir() -> Path:
    return _root("data") / "serve"


def settings_path() -> Path:
    return _root("config") / "settings.json"


def progress_path() -> Path:
    return _root("data") / PROGRESS


def cache_dir() -> Path:
    home = _home()
    return home / "cache" if home else _root("cache")


def new_save_path(game_id: str, watched: bool = False) -> Path:
    """A name that sorts by date, and differs for peers that start in the same second."""
    stamp = time.strftime("%Y%m%d-%H%M%S")
    return saves_dir() / f"{game_id}-{stamp}-{os.urandom(3).hex()}{WATCHED * watched}{SAVE_SUFFIX}"


def sync_folder(folder: Path) -> None:
    """Make a new or renamed file's name survive a power cut, where the system allows it."""
    try:
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
    except OSError:
        # Windows and some network file systems can't sync a folder.
        return


def _home() -> Path | None:
    given = _other_home.get() or os.environ.get("HONOR_HOME")
    return Path(os.path.abspath(os.path.expanduser(given))) if given else None


def _root(kind: str) -> Path:
    if home := _home():
        return home
    from platformdirs import PlatformDirs

    root: Path = getattr(PlatformDirs("honor-system", appauthor=False), f"user_{kind}_path")
    return root
