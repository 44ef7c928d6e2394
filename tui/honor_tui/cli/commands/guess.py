"""`honor guess`: the guessing bot, on a file of drawings."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument

from honor_core.errors import HonorError

if TYPE_CHECKING:
    from honor_core.sketch.drawing_file import Found

GUESSES = 5
MAX_BAD_RUN = 20
"""So many bad lines before any good one show that the file is something else altogether."""
_FORMAT = 'A drawing is like {"drawing": [[[x0, x1], [y0, y1]], ...]}, or [[dx, dy, 0 or 1], ...].'


def command(
    file: Annotated[
        Path,
        Argument(metavar="FILE", help="JSON or CSV, perhaps gzipped, or - for standard input."),
    ],
) -> None:
    """Print the bot's five best guesses for each drawing in a file, as a JSON list.

    The drawings are in the Quick, Draw! format or stroke-3: one on each line, in a JSON array,
    indented, or in a CSV column. Each is fitted to the canvas and looked at as in a game, with
    no hints. A bad one prints [] and is reported with its number, and the exit status is then 1.

    Example:
    honor guess cats.ndjson
    """
    import json

    from honor_core.sketch.canvas import Canvas
    from honor_core.sketch.drawing_file import BadDrawingError
    from honor_core.sketch.guesser import impressions
    from honor_core.sketch.strokes import fitted, snapped

    good, bad, unit = 0, 0, "line"
    for unit, number, strokes in _drawings(file):
        if isinstance(strokes, BadDrawingError):
            bad += 1
            print("[]")
            print(f"Can't read {unit} {number}: {strokes}.", file=sys.stderr)
            if bad >= MAX_BAD_RUN and not good:
                break
        else:
            good += 1
            canvas = Canvas(snapped(fitted(strokes)))
            print(json.dumps(list(impressions(canvas.pixels))[:GUESSES]))
    if not good:
        raise HonorError(f"Found no drawings in {file}.", advice=_FORMAT)
    if bad:
        raise HonorError(f"Skipped {bad} of the {good + bad} {unit}s in {file}.", advice=_FORMAT)


def _drawings(path: Path) -> Iterator["Found"]:
    import zlib

    from honor_core.sketch.drawing_file import BadDrawingError, read_drawings

    piped = str(path) == "-"
    try:
        with open(sys.stdin.fileno() if piped else path, "rb", closefd=not piped) as file:
            yield from read_drawings(file)
    except BadDrawingError as error:
        raise HonorError(f"Can't read {path}: {error}.", advice=_FORMAT) from None
    except (OSError, EOFError, zlib.error) as error:
        cause = getattr(error, "strerror", None) or "it is damaged or cut short"
        raise HonorError(
            f"Can't read {path} ({cause}).",
            advice="Give the path of a whole file of drawings.",
        ) from None
