"""From connecting to holding a whole four-player fair game, checked and saved, as a spectator."""

import os
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from scripts.benches.crowd import PATIENCE, crowd
from scripts.benches.figure import Figure
from tests.support.brokers import mosquitto

LENGTHS = (1000, 3000, 10_000)
RUNS = 5


def run() -> Iterator[Figure]:
    times = {}
    with mosquitto(Path(os.environ["HONOR_HOME"])) as broker, crowd(4) as four, crowd(1) as late:
        (invite,) = four.seat(broker.url)
        for length in LENGTHS:
            four.ask("play", 0, PATIENCE, length, True)
            runs = []
            for _ in range(RUNS):
                runs += late.ask("watch", invite, 1)
                assert late.ask("standing") == four[:1].ask("standing")
                late.ask("leave")
            times[length] = median(runs)
    first, *longer = LENGTHS
    detail = f"the median of {RUNS}"
    yield Figure(f"catching up, {first:,} entries", times[first], "s", at_most=0.5, detail=detail)
    for length in longer:
        ratio = (times[length] / length) / (times[first] / first)
        name = f"catching up, {length:,} entries, time for each"
        yield Figure(name, ratio, f"x that at {first:,}", 1.25, detail=f"{times[length]:.2f} s")
