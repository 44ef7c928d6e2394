"""`honor words`: a word list, as the game reads it."""

import io
import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from honor_core.errors import UsageError
from honor_tui.cli import options
from honor_tui.cli.word_list import read_word_list


def command(
    file: Annotated[
        Path | None,
        Argument(metavar="[FILE]", help="Your own list. Default: what bots both draw and guess."),
    ] = None,
    encoding: options.Encoding = None,
    column: options.Column = None,
    every: Annotated[bool, Option("--all", help="Print the whole built-in list.")] = False,
    drawable: Annotated[bool, Option("--drawable", help="Print the words that bots draw.")] = False,
    language: options.Language = None,
) -> None:
    """Print a word list as the game reads it, one word a line.

    A list may be plain lines, notes, Markdown, CSV or JSON. What was left out of it goes to
    standard error. Use it in a game with --words FILE.

    Examples:
    honor words
    honor words --all --language de
    honor words party.txt
    honor words party.csv --column 2 --encoding windows-1250
    """
    if sum(map(bool, (file, every, drawable))) > 1:
        raise UsageError("Give only one of FILE, --all and --drawable.")
    own = read_word_list(file, encoding, column, in_full=True, language=language)
    _print("\n".join(own or _built_in(every, drawable, language)))


def _print(text: str) -> None:
    """A file or a pipe whose own encoding lacks some of the letters gets UTF-8, not escapes."""
    if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
        try:
            text.encode(sys.stdout.encoding)
        except UnicodeEncodeError:
            sys.stdout.reconfigure(encoding="utf-8")
    print(text)


def _built_in(every: bool, drawable: bool, language: str | None) -> list[str]:
    """In English unless another language is asked for, so that scripts read the same anywhere."""
    from honor_core.sketch.languages import ENGLISH
    from honor_core.sketch.pictures import drawable_words
    from honor_core.sketch.vocabulary import known_words
    from honor_core.sketch.word_table import all_words, name_in

    words = all_words() if every else drawable_words() if drawable else known_words()
    return [name_in(word, language or ENGLISH) for word in sorted(words, key=str.lower)]
