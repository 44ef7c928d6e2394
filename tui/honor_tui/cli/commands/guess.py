"""`honor guess`: the guessing bot, on a file of drawings."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

from typer import Argument

from honor_core.errors import HonorError

GUESSES = 5
MAX_BAD_RUN = 20
"""So many bad lines before any good one show that the file is something else altogether."""
_FORMAT = 'Each line should be like {"drawing": [[[x0, x1], [y0, y1]], ...]}.'


def command(
    file: Annotated[
        Path,
        Argument(metavar="FILE", help="An .ndjson or .ndjson.gz file, or - for standard input."),
    ],
) -> None:
    """Print the bot's five best guesses for each drawing in a file, as a JSON list.

    The file is in the Quick, Draw! format, one drawing a line. Each is fitted to the canvas
    and looked at as in a game, with no hints. A bad line prints [] and is reported with its
    number, and the exit status is then 1.

    Example:
    honor guess cats.ndjson
    """
    import json

    from honor_core.sketch.canvas import Canvas
    from honor_core.sketch.drawing_file import BadDrawingError, read_drawing
    from honor_core.sketch.guesser import impressions
    from honor_core.sketch.strokes import fitted, snapped

    good = bad = 0
    for number, line in _lines(file):
        try:
            canvas = Canvas(snapped(fitted(read_drawing(line))))
        except BadDrawingError as error:
            bad += 1
            print("[]")
            print(f"Can't read line {number}: {error}.", file=sys.stderr)
            if bad >= MAX_BAD_RUN and not good:
                break
        else:
            good += 1
            print(json.dumps(list(impressions(canvas.pixels))[:GUESSES]))
    if not good:
        raise HonorError(f"Found no drawings in {file}.", advice=_FORMAT)
    if bad:
        raise HonorError(f"Skipped {bad} of the {good + bad} lines in {file}.", advice=_FORMAT)


def _lines(path: Path) -> Iterator[tuple[int, str]]:
    import zlib

    from honor_core.sketch.drawing_file import numbered_lines

    piped = str(path) == "-"
    try:
        with open(sys.stdin.fileno() if piped else path, "rb", closefd=not piped) as file:
            yield from numbered_lines(file)
    except (OSError, EOFError, zlib.error) as error:
        cause = getattr(error, "strerror", None) or "it is damaged or cut short"
        raise HonorError(
            f"Can't read {path} ({cause}).",
            advice="Give the path of a whole .ndjson or .ndjson.gz file.",
        ) from None
