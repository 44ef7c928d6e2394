"""From connecting to holding a whole fair game, checked and saved, as a spectator.

Most of the time goes on signatures, of which each roll has one for every machine.
"""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import median

from harness.brokers import mosquitto
from scripts.benches.figure import Figure
from scripts.benches.workers import TIMEOUT, start_workers

USUAL = 1000
LONGER = {2: (), 4: (3000, 10_000)}
"""By the number of machines that play."""
RUNS = 5


def times(url: str, machines: int, lengths: Sequence[int]) -> Iterator[list[float]]:
    with start_workers(machines) as players, start_workers(1) as late:
        (invite,) = players.seat(url)
        for length in lengths:
            players.ask("play", 0, TIMEOUT, length, True)
            runs = []
            for _ in range(RUNS):
                runs += late.ask("watch", invite, 1)
                assert late.ask("summary") == players[:1].ask("summary")
                late.ask("leave")
            yield runs


def run() -> Iterator[Figure]:
    with mosquitto(Path(os.environ["HONOR_HOME"])) as broker:
        for machines, longer in LONGER.items():
            usual, *others = times(broker.url, machines, (USUAL, *longer))
            detail = f"the median of {RUNS}, from {min(usual):.2f} to {max(usual):.2f} s"
            name = f"catching up, {USUAL:,} entries by {machines} machines"
            yield Figure(name, median(usual), "s", at_most=0.5, detail=detail)
            for length, runs in zip(longer, others, strict=True):
                ratio = (median(runs) / length) / (median(usual) / USUAL)
                name = f"catching up, {length:,} entries, time for each"
                yield Figure(
                    name, ratio, f"x that at {USUAL:,}", 1.25, detail=f"{median(runs):.2f} s"
                )
