"""The speed and size of the Pictionary bots."""

import json
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path
from statistics import median
from time import perf_counter

from honor_core.chance import Stream
from honor_core.sketch.artist import draw
from honor_core.sketch.bot_round import play_round
from honor_core.sketch.canvas import Canvas
from honor_core.sketch.guesser import Guesser
from honor_core.sketch.pictures import pictures
from honor_core.sketch.vocabulary import known_words
from scripts.benches.figure import Figure
from scripts.training.scribbles import random_marks

DRAWINGS = 1000


def run() -> Iterator[Figure]:
    data = (files("honor_core.sketch") / "data").iterdir()
    size = sum(len(file.read_bytes()) for file in data if file.name.endswith(".npz"))
    yield Figure("guessing bot's weights", size / 1e6, "MB", at_most=3)

    times = []
    for word in known_words():
        pixels = Canvas(draw(word, Stream(word))).pixels
        guesser = Guesser("hard", Stream(word))
        began = perf_counter()
        guesser.look(pixels, "_" * len(word), 60)
        times.append(1000 * (perf_counter() - began))
    slow = sorted(times)[len(times) * 95 // 100]
    detail = f"95th percentile {slow:.1f}; the first, which loads the weights, {times[0]:.0f}"
    yield Figure("one guess, median", median(times), "ms", at_most=10, detail=detail)

    last = []
    for word in known_words():
        pixels = Canvas(random_marks(Stream(word))).pixels
        guesser = Guesser("hard", Stream(word))
        began = perf_counter()
        guesser.last_guess(pixels, "_" * len(word))
        last.append(1000 * (perf_counter() - began))
    yield Figure("a last guess at a scribble, median", median(last), "ms", at_most=10)

    began = perf_counter()
    for word in known_words():
        play_round(word, "medium", 90, True, Stream(word))
    yield Figure("a round between bots", 1000 * (perf_counter() - began) / len(times), "ms")

    yield Figure("honor guess", _rate(), "drawings/s", at_least=100, detail="start-up included")


def _rate() -> float:
    every = [picture.strokes for word in known_words() for picture in pictures(word)]
    lines = [
        json.dumps({"drawing": [list(zip(*stroke, strict=True)) for stroke in strokes]})
        for strokes in (every[n % len(every)] for n in range(DRAWINGS))
    ]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "drawings.ndjson")
        path.write_text("\n".join(lines), encoding="utf-8")
        program = "import sys; from honor_tui.cli import main; sys.exit(main())"
        began = perf_counter()
        subprocess.run(
            [sys.executable, "-c", program, "guess", path], check=True, capture_output=True
        )
        return DRAWINGS / (perf_counter() - began)
