"""Makes the rows of pixel-pictures.tsv from emoji."""

import zlib
from base64 import b64encode
from pathlib import Path

from honor_core.chance import Stream
from honor_core.sketch.artist import paint
from honor_core.sketch.canvas import Canvas
from honor_core.sketch.guessable import first_words
from honor_core.sketch.guesser import impressions
from honor_core.sketch.pictures import PixelPicture
from scripts.tracing.colours import ink_pairs, told
from scripts.tracing.emoji import render
from scripts.tracing.inking import patches
from scripts.tracing.shrinking import shrunk

_EMOJI = Path(__file__).resolve().parents[1] / "vocabulary/emoji.tsv"
_VERSIONS = (1, 1, 0), (0.97, 1.07, 0), (1, 1.03, 0.03)
"""Size, stretch and tilt."""
_TRIES = 8


def icons() -> dict[str, str]:
    """Each word's emoji."""
    rows = (line.split("\t") for line in _EMOJI.read_text(encoding="utf-8").splitlines()[1:])
    return {word: (told(word, "icon") or [[icon]])[0][0] for word, _, icon in rows}


def pixel_picture(word: str, icon: str) -> PixelPicture:
    inked = patches(render(icon), dict(ink_pairs(word, "swap")), fine=bool(told(word, "fine")))
    versions = tuple(tuple(map(bytes, shrunk(inked, *version))) for version in _VERSIONS)
    return PixelPicture(icon, not told(word, "one-way"), versions)


def is_guessed(word: str, picture: PixelPicture) -> bool:
    """Whether the guessing bot mostly has it in three. Beside line pictures it must do better."""
    canvases = (Canvas(paint(picture, Stream("build", word, n))) for n in range(_TRIES))
    named = sum(word in list(impressions(canvas.pixels))[:3] for canvas in canvases)
    return named >= (_TRIES - 1 if word in first_words() else _TRIES // 2)


def pixel_row(word: str, picture: PixelPicture) -> str:
    packed = zlib.compress(b"\n\n".join(map(b"\n".join, picture.versions)), 9)
    sides = "either" if picture.may_mirror else "one"
    return f"{word}\t{picture.source}\t{sides}\t{b64encode(packed).decode()}\n"
