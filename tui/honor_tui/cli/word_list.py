"""Reads the word list that a command was given, and says what was guessed about it."""

import sys
from collections.abc import Callable
from pathlib import Path

from honor_core.errors import UsageError
from honor_tui.settings import load_settings


def read_word_list(
    file: Path | None,
    encoding: str | None = None,
    column: str | None = None,
    mixed: bool = False,
    *,
    in_full: bool = False,
    language: str | None = None,
    warn: Callable[[str], object] | None = None,
) -> tuple[str, ...]:
    """With no file, no words. `in_full` also says what was left out.

    `warn` is told of a guessed encoding too, since a screen hides standard error.
    """
    if file is None:
        for flag, given in ("--encoding", encoding), ("--column", column), ("--mix", mixed):
            if given:
                raise UsageError(f"{flag} is for a word list of your own, and none was given.")
        return ()
    from honor_core.sketch.own_words import mix
    from honor_core.sketch.wordlist import ListOptions, read_list

    language = language or load_settings().chosen_language
    found = read_list(file, ListOptions(encoding, column, language=language))
    for line in (*found.doubts, *(found.left_out if in_full else ())):
        print(line, file=sys.stderr)
    if warn and found.guessed_encoding:
        warn(found.doubts[0])
    return mix(found.words) if mixed else found.words
