"""The shape of a character in its cell, as a mask.

Terminals draw blocks and box lines themselves so that neighbours join, and so does this.
"""

import unicodedata
from functools import cache

from PIL import Image, ImageDraw, ImageFont

WIDTH, HEIGHT = 10, 20
_FONT_SIZE = 16.6
_BASELINE = 15

_QUADRANTS = dict(zip("▘▝▀▖▌▞▛▗▚▐▜▄▙▟█", range(1, 16), strict=True))
_SHADES = {"░": 64, "▒": 128, "▓": 192}
_SIDES = {"VERTICAL": ("UP", "DOWN"), "HORIZONTAL": ("LEFT", "RIGHT")}
_WEIGHTS = {"LIGHT": 1, "SINGLE": 1, "HEAVY": 3, "DOUBLE": 5}
_DOUBLE = _WEIGHTS["DOUBLE"]


@cache
def mask(text: str, columns: int = 1, bold: bool = False, italic: bool = False) -> Image.Image:
    image = Image.new("L", (WIDTH * columns, HEIGHT))
    pen = ImageDraw.Draw(image)
    if "▀" <= text[0] <= "▟":
        _block(image, text[0])
    elif "─" <= text[0] <= "╿":
        _box(image, unicodedata.name(text[0]).removeprefix("BOX DRAWINGS "))
    elif "\u2800" <= text[0] <= "\u28ff":
        for bit, (x, y) in enumerate(zip((0, 0, 0, 1, 1, 1, 0, 1), "01201233", strict=True)):
            if ord(text[0]) >> bit & 1:
                pen.circle((2 + 5 * x, 2 + 5 * int(y)), 1.2, 255)
    else:
        font = _font_with(text[0], bold, italic)
        pen.text((image.width / 2, _BASELINE), text, 255, font, anchor="ms")
    return image


@cache
def _font(name: str) -> ImageFont.FreeTypeFont:
    try:
        return ImageFont.truetype(f"{name}.ttf", _FONT_SIZE)
    except OSError:
        raise SystemExit(f"The font {name} is missing. Install the DejaVu fonts.") from None


def _font_with(char: str, bold: bool, italic: bool) -> ImageFont.FreeTypeFont:
    face = "Bold" * bold + "Oblique" * italic
    for name in (f"DejaVuSansMono-{face}".rstrip("-"), "DejaVuSansMono", "DejaVuSans"):
        font = _font(name)
        if bytes(font.getmask(char)) != bytes(font.getmask("\uffff")):
            break
    return font


def _block(image: Image.Image, char: str) -> None:
    def fill(left: int, top: int, right: int, bottom: int) -> None:
        """In eighths of the cell."""
        edges = (left * WIDTH, top * HEIGHT, right * WIDTH, bottom * HEIGHT)
        x0, y0, x1, y1 = (round(edge / 8) for edge in edges)
        image.paste(_SHADES.get(char, 255), (x0, y0, x1, y1))

    if char in _QUADRANTS:
        for bit, (x, y) in enumerate(((0, 0), (4, 0), (0, 4), (4, 4))):
            if _QUADRANTS[char] >> bit & 1:
                fill(x, y, x + 4, y + 4)
    elif char <= "▇":
        fill(0, ord("█") - ord(char), 8, 8)
    elif char <= "▏":
        fill(0, 0, ord("▐") - ord(char), 8)
    else:
        fill(7 if char == "▕" else 0, 0, 8, 1 if char == "▔" else 8)


def _arms(name: str) -> dict[str, int]:
    """Each arm's thickness, read from a name such as "DOWN LIGHT AND RIGHT HEAVY"."""
    arms: dict[str, int] = {}
    weight = 1
    for part in name.replace("DOUBLE DASH", "").split(" AND "):
        words = part.split()
        weight = next((_WEIGHTS[word] for word in words if word in _WEIGHTS), weight)
        for word in words:
            for side in _SIDES.get(word, (word,)):
                if side in ("UP", "DOWN", "LEFT", "RIGHT"):
                    arms[side] = weight
    return arms


def _box(image: Image.Image, name: str) -> None:
    pen = ImageDraw.Draw(image)
    arms = _arms(name)
    if "DIAGONAL" in name or "ARC" in name:
        _curve(image, name, arms)
        return
    x, y = WIDTH // 2, HEIGHT // 2
    across = max(arms.get("UP", 1), arms.get("DOWN", 1)) // 2
    along = max(arms.get("LEFT", 1), arms.get("RIGHT", 1)) // 2

    def arm(side: str, half: int, inset: int, value: int) -> None:
        # The hollow of a double line stops short of the centre only where another line crosses.
        tall, wide = max(0, along - inset), max(0, across - inset)
        boxes = {
            "UP": (x - half, 0, x + half, y + tall),
            "DOWN": (x - half, y - tall, x + half, HEIGHT),
            "LEFT": (0, y - half, x + wide, y + half),
            "RIGHT": (x - wide, y - half, WIDTH, y + half),
        }
        pen.rectangle(boxes[side], value)

    for side, weight in arms.items():
        arm(side, weight // 2, 0, 255)
    for side, weight in arms.items():
        if weight == _DOUBLE:
            arm(side, 1, 1, 0)
    if "DASH" in name:
        dashes = 4 if "QUADRUPLE" in name else 3 if "TRIPLE" in name else 2
        for dash in range(dashes):
            gap_x, gap_y = dash * WIDTH // dashes, dash * HEIGHT // dashes
            upright = (0, gap_y, WIDTH, gap_y + 2 - dashes // 3)
            pen.rectangle(upright if "UP" in arms else (gap_x, 0, gap_x + 2 // dashes, HEIGHT), 0)


def _curve(image: Image.Image, name: str, arms: dict[str, int]) -> None:
    """Drawn large and shrunk, since Pillow does not smooth lines."""
    zoom = 4
    width, height = WIDTH * zoom, HEIGHT * zoom
    large = Image.new("L", (width, height))
    pen = ImageDraw.Draw(large)
    if "ARC" in name:
        x0, x1 = (width // 2, 3 * width) if "RIGHT" in arms else (-width, width // 2 + zoom - 1)
        y0, y1 = (height // 2, 3 * height) if "DOWN" in arms else (-height, height // 2 + zoom - 1)
        pen.rounded_rectangle((x0, y0, x1, y1), width // 2, outline=255, width=zoom)
    if "CROSS" in name or "UPPER LEFT" in name:
        pen.line((0, 0, width, height), 255, zoom + 1)
    if "CROSS" in name or "UPPER RIGHT" in name:
        pen.line((width, 0, 0, height), 255, zoom + 1)
    image.paste(large.reduce(zoom))
