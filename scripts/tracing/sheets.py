"""Contact sheets: finished pictures, in the cells that an 80x24 terminal shows them in."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

from PIL import Image, ImageDraw

from honor_core.chance import Stream
from honor_core.sketch.artist import paint
from honor_core.sketch.canvas import Canvas
from honor_core.sketch.pictures import Picture, PixelPicture
from honor_tui.kit.look import Look
from honor_tui.kit.palette import Ink
from honor_tui.sketch.picture import cells_at, render

_ZOOM = 2
_HALF = 5
"""The side of a half block."""
_ACROSS, _DOWN = 5, 4
_GAP, _CAPTION = 10, 26
_SIZE = cells_at(_ZOOM)[0] * _HALF, cells_at(_ZOOM)[1] * 2 * _HALF


def save_sheets(
    captioned: Sequence[tuple[str, Picture | PixelPicture]], folder: Path, look: Look
) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    width, height = _SIZE[0] + _GAP, _SIZE[1] + _GAP + _CAPTION
    for page, start in enumerate(range(0, len(captioned), _ACROSS * _DOWN), 1):
        sheet = Image.new("RGB", (width * _ACROSS + _GAP, height * _DOWN), "grey")
        for place, (caption, picture) in enumerate(captioned[start : start + _ACROSS * _DOWN]):
            x, y = place % _ACROSS * width + _GAP, place // _ACROSS * height
            ImageDraw.Draw(sheet).text((x, y + 2), caption, "black", font_size=20)
            pixels = bytes(Canvas(paint(picture, Stream(caption))).pixels)
            for row, cells in enumerate(render(pixels, _ZOOM, look).rows):
                for column, (glyph, ink) in enumerate(cells):
                    at = x + column * _HALF, y + _CAPTION + row * 2 * _HALF
                    sheet.paste(_cell(glyph, ink, look), at)
        sheet.save(folder / f"pictures-{page:02}.png")


@cache
def _cell(glyph: str, ink: Ink, look: Look) -> Image.Image:
    """With no colour, it is pale on dark, as most terminals are."""
    style = look.style(ink)
    front, back = (216, 216, 216), (22, 22, 26)
    if look.colour:
        front, back = style.color.get_truecolor(), style.bgcolor.get_truecolor()
    cell = Image.new("RGB", (_HALF, 2 * _HALF), tuple(back))
    for x in range(_HALF):
        for y in range(2 * _HALF):
            shaded = glyph == "░" and (x + 2 * y) % _HALF == 0
            if shaded or glyph in ("█▀" if y < _HALF else "█▄"):
                cell.putpixel((x, y), tuple(front))
    return cell
