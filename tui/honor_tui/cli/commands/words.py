"""`honor words`: a word list, as the game reads it."""

from pathlib import Path
from typing import Annotated

from typer import Argument


def command(
    file: Annotated[
        Path | None,
        Argument(metavar="[FILE]", help="Your own list. Default: the words that bots know."),
    ] = None,
) -> None:
    """Print a word list as the game reads it, one word a line.

    A list has a word or phrase on each line, or commas, semicolons or tabs between them.
    A # starts a comment. Use it in a game with --words FILE.

    Examples:
    honor words
    honor words party.txt
    """
    from honor_core.sketch.vocabulary import known_words
    from honor_core.sketch.wordlist import read_words

    print("\n".join(known_words() if file is None else read_words(file)))
