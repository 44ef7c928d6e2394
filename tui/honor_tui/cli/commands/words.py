"""`honor words`: a word list, as the game reads it."""

from pathlib import Path
from typing import Annotated

from typer import Argument

from honor_tui.cli import options
from honor_tui.cli.word_list import read_word_list


def command(
    file: Annotated[
        Path | None,
        Argument(metavar="[FILE]", help="Your own list. Default: the words that bots know."),
    ] = None,
    encoding: options.Encoding = None,
    column: options.Column = None,
) -> None:
    """Print a word list as the game reads it, one word a line.

    A list may be plain lines, notes, Markdown, CSV or JSON. What was left out of it goes to
    standard error. Use it in a game with --words FILE.

    Examples:
    honor words
    honor words party.txt
    honor words party.csv --column 2 --encoding windows-1250
    """
    from honor_core.sketch.vocabulary import known_words

    own = read_word_list(file, encoding, column, in_full=True)
    print("\n".join(own or known_words()))
