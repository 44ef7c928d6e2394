"""Contact sheets: every picture as the drawing bot puts it on the canvas, to be checked by eye."""

from collections.abc import Sequence
from pathlib import Path

from PIL import Image, ImageColor, ImageDraw

from honor_core.chance import Stream
from honor_core.sketch.artist import trace
from honor_core.sketch.canvas import Canvas
from honor_core.sketch.marks import HEIGHT, WIDTH
from honor_core.sketch.pictures import pictures

_COLOURS = ("white", "black", "red", "darkorange", "gold", "green", "blue", "purple", "saddlebrown")
_ZOOM = 3
_ACROSS, _DOWN = 9, 9
_CELL = WIDTH * _ZOOM + 4, HEIGHT * _ZOOM + 16


def save_sheets(words: Sequence[str], folder: Path) -> None:
    palette = [value for name in _COLOURS for value in ImageColor.getrgb(name)]
    every = [(word, n, picture) for word in words for n, picture in enumerate(pictures(word), 1)]
    folder.mkdir(parents=True, exist_ok=True)
    for page, start in enumerate(range(0, len(every), _ACROSS * _DOWN), 1):
        sheet = Image.new("RGB", (_CELL[0] * _ACROSS, _CELL[1] * _DOWN), "lightgrey")
        for place, (word, n, picture) in enumerate(every[start : start + _ACROSS * _DOWN]):
            x, y = place % _ACROSS * _CELL[0], place // _ACROSS * _CELL[1]
            pixels = bytes(Canvas(trace(picture, Stream(word, n))).pixels)
            tile = Image.frombytes("P", (WIDTH, HEIGHT), pixels)
            tile.putpalette(palette)
            sheet.paste(tile.resize((WIDTH * _ZOOM, HEIGHT * _ZOOM)), (x, y))
            caption = f"{word} {n} {picture.source.partition(':')[0]}"
            ImageDraw.Draw(sheet).text((x + 2, y + HEIGHT * _ZOOM), caption, "black", font_size=12)
        sheet.save(folder / f"pictures-{page}.png")
