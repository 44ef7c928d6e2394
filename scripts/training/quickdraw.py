"""People's drawings from the Quick, Draw! sample, in fixed training, validation and test splits."""

import gzip
import json
from hashlib import blake2b
from pathlib import Path
from typing import Literal

from honor_core.sketch.strokes import Stroke

FOLDER = Path(__file__).resolve().parents[3] / "shared" / "quickdraw"
ABSENT = f"The Quick, Draw! sample is not in {FOLDER}. See docs/pictionary-bots.md."

Split = Literal["train", "validation", "test"]

_CATEGORIES = {
    "bow tie": ("bowtie",),
    "bus": ("bus", "school bus"),
    "cake": ("cake", "birthday cake"),
    "drum": ("drums",),
    "Eiffel Tower": ("The Eiffel Tower",),
    "flip-flops": ("flip flops",),
    "glasses": ("eyeglasses",),
    "lamp": ("floor lamp",),
    "mug": ("mug", "coffee cup"),
    "roller skates": ("rollerskates",),
    "seesaw": ("see saw",),
    "ship": ("cruise ship",),
    "street light": ("streetlight",),
    "swing": ("swing set",),
    "T-shirt": ("t-shirt",),
    "teddy bear": ("teddy-bear",),
    "tennis racket": ("tennis racquet",),
    "turtle": ("sea turtle",),
    "watch": ("wristwatch",),
}
"""Where the data set's names differ from the game's."""


def _split_of(drawing: object) -> Split:
    """Decided by the drawing alone, so that no change of words or seed moves it."""
    share = int.from_bytes(blake2b(repr(drawing).encode(), digest_size=8).digest()) % 100
    return "test" if share < 12 else "validation" if share < 20 else "train"


def drawings(word: str, split: Split) -> list[list[Stroke]]:
    found: list[list[Stroke]] = []
    for category in _CATEGORIES.get(word, (word,)):
        with gzip.open(FOLDER / f"{category}.ndjson.gz", "rt", encoding="utf-8") as lines:
            for line in lines:
                drawing = json.loads(line)["drawing"]
                if _split_of(drawing) == split:
                    found.append([list(zip(xs, ys, strict=True)) for xs, ys in drawing])
    return found
