"""People's drawings from the Quick, Draw! sample, in fixed training, validation and test splits."""

import gzip
import json
from hashlib import blake2b
from pathlib import Path
from typing import Literal

from honor_core.sketch.strokes import Stroke

FOLDER = Path(__file__).resolve().parents[3] / "shared" / "quickdraw"
ABSENT = f"The Quick, Draw! sample is not in {FOLDER}. See docs/pictionary-bots.md."

CANDIDATES = Path(__file__).with_name("candidates.txt")
"""The words that are trained besides the first 152. The best of them are shipped."""

Split = Literal["train", "validation", "test"]

_CATEGORIES = {
    "bow tie": ("bowtie",),
    "bus": ("bus", "school bus"),
    "cake": ("cake", "birthday cake"),
    "drum": ("drums",),
    "Eiffel Tower": ("The Eiffel Tower",),
    "fire truck": ("firetruck",),
    "flip-flops": ("flip flops",),
    "glasses": ("eyeglasses",),
    "lamp": ("floor lamp",),
    "match": ("matches",),
    "Mona Lisa": ("The Mona Lisa",),
    "motorcycle": ("motorbike",),
    "mug": ("mug", "coffee cup"),
    "roller skates": ("rollerskates",),
    "seesaw": ("see saw",),
    "ship": ("cruise ship",),
    "swing": ("swing set",),
    "T-shirt": ("t-shirt",),
    "teddy bear": ("teddy-bear",),
    "tennis racket": ("tennis racquet",),
    "truck": ("truck", "pickup truck"),
    "turtle": ("sea turtle",),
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
