"""Pictures as one SVG image, with the word and the players under each."""

from collections.abc import Iterator, Sequence
from html import escape
from itertools import count, groupby
from math import ceil, sqrt
from pathlib import Path

from honor_core.errors import HonorError
from honor_core.sketch.canvas import Canvas
from honor_core.sketch.marks import HEIGHT, WIDTH
from honor_core.text import plain
from honor_net.steps import Drawing
from honor_tui.kit.lines import width_of
from honor_tui.kit.palette import MUTED, PANEL, TEXT
from honor_tui.sketch.captions import full_caption
from honor_tui.sketch.inks import PAINTS, PAPER_COLOUR

_SCALE = 8
_GAP = 24
_ACROSS = WIDTH * _SCALE
_DOWN = HEIGHT * _SCALE
_CAPTION = 72


def kind_of(drawings: Sequence[Drawing]) -> str:
    return "Doodle" if drawings[0].result else "Pictionary"


def as_svg(drawings: Sequence[Drawing], names: Sequence[str]) -> str:
    columns = min(4, ceil(sqrt(len(drawings))))
    width = columns * (_ACROSS + _GAP) + _GAP
    height = ceil(len(drawings) / columns) * (_DOWN + _CAPTION + _GAP) + _GAP
    parts = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="sans-serif" text-anchor="middle">',
        f"<title>{kind_of(drawings)} in Honor System</title>",
        f'<rect width="{width}" height="{height}" fill="{PANEL.light}"/>',
    ]
    for place, drawing in enumerate(drawings):
        row, column = divmod(place, columns)
        x, y = _GAP + column * (_ACROSS + _GAP), _GAP + row * (_DOWN + _CAPTION + _GAP)
        parts += [
            f'<g transform="translate({x} {y})">',
            *_captioned_picture(drawing, drawing.names or names),
            "</g>",
        ]
    return "\n".join([*parts, "</svg>", ""])


def _captioned_picture(drawing: Drawing, names: Sequence[str]) -> Iterator[str]:
    record = drawing.record
    yield f'<g transform="scale({_SCALE})" shape-rendering="crispEdges">'
    yield f'<rect width="{WIDTH}" height="{HEIGHT}" fill="{PAPER_COLOUR.light}"/>'
    pixels = Canvas(record.marks).pixels
    runs: dict[int, list[str]] = {}
    for y in range(HEIGHT):
        x = 0
        for ink, run in groupby(pixels[y * WIDTH : (y + 1) * WIDTH]):
            length = len(list(run))
            if ink:
                runs.setdefault(ink, []).append(f"M{x} {y}h{length}v1h-{length}z")
            x += length
    for ink, paths in runs.items():
        yield f'<path fill="{PAINTS[ink].colour.light}" d="{"".join(paths)}"/>'
    yield "</g>"
    yield _text(record.word, _DOWN + 30, 24, TEXT.light)
    credit = [f"Drawn by {names[drawing.drawer]}.", f"{full_caption(drawing, names)}."]
    for row, line in enumerate(credit if drawing.result else [" ".join(credit)]):
        yield _text(line, _DOWN + 52 + 18 * row, 14, MUTED.light)


def _text(text: str, y: int, size: int, fill: str) -> str:
    size = min(size, int(1.7 * _ACROSS / max(1, width_of(text))))
    place = f'x="{_ACROSS // 2}" y="{y}"'
    return f'<text {place} font-size="{size}" fill="{fill}">{escape(plain(text))}</text>'


def save_svg(svg: str, folder: Path, stem: str) -> Path:
    """Write a new file, numbered if the name is taken."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for number in count(1):
            path = folder / (f"{stem}-{number}.svg" if number > 1 else f"{stem}.svg")
            try:
                file = path.open("x", encoding="utf-8")
            except FileExistsError:
                continue
            break
        try:
            with file:
                file.write(svg)
        except OSError:
            path.unlink(missing_ok=True)
            raise
    except OSError as error:
        raise HonorError(
            f"Can't save in {folder} ({error.strerror}). Make room there, or set HONOR_HOME."
        ) from error
    return path
