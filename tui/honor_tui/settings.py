"""What a person has chosen, kept between runs as JSON.

A file that is damaged, or comes from a newer version, is never overwritten: the defaults are used,
and changes last until the app ends.
"""

import getpass
import json
import os
import sys
import tempfile
from contextlib import suppress
from dataclasses import fields, replace
from pathlib import Path
from typing import Any

from honor_core.errors import HonorError
from honor_core.frozen import frozen
from honor_core.seats import PIECES
from honor_core.text import ENGLISH, plain
from honor_net.storage.folders import settings_path

VERSION = 1
LONGEST_NAME = 16
SPEEDS = {"slow": 0.6, "normal": 1.0, "fast": 2.0, "fastest": 4.0}
CHOICES: dict[str, tuple[Any, ...]] = {
    "piece": tuple(range(PIECES)),
    "background": ("auto", "dark", "light"),
    "colours": ("auto", "true", "256", "16", "none"),
    "characters": ("auto", "unicode", "ascii"),
    "speed": tuple(SPEEDS),
}
_LARGEST_FILE = 1 << 16


class SettingsError(HonorError):
    """The settings file can't be read or written."""


@frozen
class Settings:
    name: str = ""
    piece: int = 0
    background: str = "auto"
    colours: str = "auto"
    characters: str = "auto"
    motion: bool = True
    speed: str = "normal"
    bell: bool = True
    window_title: bool = True
    broker: str = ""
    """The last broker used for the internet, without its password."""
    offered: tuple[str, ...] = ()
    """The games whose guide has been offered."""
    language: str = "auto"
    """Of the words in Pictionary. Any code that this release lacks counts as "auto"."""
    auto_roll: bool = False
    """A turn begins with no key, and stops only at a choice."""

    @property
    def chosen_language(self) -> str | None:
        """None if the word language only follows the locale."""
        return self.language if self.language == self.word_language else None

    @property
    def word_language(self) -> str:
        # Imported late, here and below: the home screen starts without it.
        from honor_core.sketch.languages import LANGUAGES

        return self.language if self.language in LANGUAGES else system_language()


def system_language() -> str:
    """The locale's, if there are words in it, and otherwise English."""
    from honor_core.sketch.languages import first_known, locale_language

    if language := locale_language(os.environ):
        return language
    if sys.platform == "win32":
        import ctypes
        from locale import windows_locale

        shown_in = ctypes.windll.kernel32.GetUserDefaultUILanguage()
        return first_known([windows_locale.get(shown_in, "")]) or ENGLISH
    return ENGLISH


def load_settings() -> Settings:
    return read_settings()[0]


def read_settings() -> tuple[Settings, str | None]:
    """The settings, and what is wrong with the file if the defaults were used instead."""
    try:
        settings, problem = _parse(_read(settings_path())), None
    except SettingsError as error:
        settings, problem = Settings(), str(error)
    return replace(settings, name=plain(settings.name, LONGEST_NAME) or _login_name()), problem


def store_settings(**changes: object) -> None:
    """Change some settings on disk, and keep whatever another run has changed meanwhile."""
    path = settings_path()
    stored = _read(path) | changes | {"version": VERSION}
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        handle, temporary = tempfile.mkstemp(dir=path.parent, prefix=path.name, suffix=".new")
        try:
            with os.fdopen(handle, "w", encoding="utf-8") as file:
                file.write(json.dumps(stored, indent=2) + "\n")
                file.flush()
                os.fsync(file.fileno())
            os.replace(temporary, path.resolve())
        finally:
            Path(temporary).unlink(missing_ok=True)
    except OSError as error:
        raise SettingsError(
            f"Can't save the settings to {path} ({error.strerror}). They last until you quit."
        ) from error


def remember_name(name: str) -> None:
    """A name that can't be saved is no reason to stop a game."""
    with suppress(SettingsError):
        store_settings(name=plain(name, LONGEST_NAME))


def _read(path: Path) -> dict[str, Any]:
    damaged = SettingsError(f"The settings file is damaged. Mend or delete {path}.")
    try:
        with path.open("rb") as file:
            stored = json.loads(file.read(_LARGEST_FILE))
    except (FileNotFoundError, NotADirectoryError):
        return {}
    except OSError as error:
        raise SettingsError(f"Can't read {path} ({error.strerror}). Check its access.") from error
    except (ValueError, RecursionError) as error:
        raise damaged from error
    if not isinstance(stored, dict) or type(stored.get("version")) is not int:
        raise damaged
    if stored["version"] > VERSION:
        raise SettingsError(f"The settings in {path} are from a newer version. Please upgrade.")
    if not all(_is_valid(key, value) for key, value in _known(stored).items()):
        raise damaged
    return stored


def _known(stored: dict[str, Any]) -> dict[str, Any]:
    return {field.name: stored[field.name] for field in fields(Settings) if field.name in stored}


def _is_valid(key: str, value: object) -> bool:
    default = getattr(Settings(), key)
    if isinstance(default, tuple):
        return isinstance(value, list) and all(isinstance(item, str) for item in value)
    return type(value) is type(default) and value in CHOICES.get(key, (value,))


def _parse(stored: dict[str, Any]) -> Settings:
    values: dict[str, Any] = _known(stored) | {"offered": tuple(stored.get("offered", ()))}
    return Settings(**values)


def _login_name() -> str:
    try:
        return plain(getpass.getuser(), LONGEST_NAME) or "Player"
    except (OSError, KeyError, ImportError):
        return "Player"
