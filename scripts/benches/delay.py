"""How long a move and a joint roll take, against one bare MQTT hop plus one fsync."""

import asyncio
import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import median

from harness.brokers import mosquitto
from honor_net.broker import start_broker
from scripts.benches.figure import Figure
from scripts.benches.workers import Times, Workers, move_delays, start_workers

THINK = 0.02
ROUNDS = 3
SAMPLES = 60
SECONDS = 4
_NO_LIMIT = 10**9


def roll_delays(workers: Sequence[Times]) -> list[float]:
    """From a move's being logged to the roll after it being applied at the last of the players."""
    return [
        max(worker.applied[table, step + 1] for worker in workers) - own.applied[table, step]
        for own in workers
        for table, step in own.moved
        if all((table, step + 1) in worker.applied for worker in workers)
    ]


def baseline(pair: Workers, url: str) -> tuple[list[float], list[float]]:
    (sent,) = pair[:1].ask("send", url, SAMPLES, THINK)
    (heard,) = pair[1:].ask("arrivals")
    hops = [end - start for start, end in zip(sent, heard, strict=True)]
    return hops, pair[:1].ask("fsyncs", SAMPLES, THINK)[0]


def on_broker(name: str, url: str) -> Iterator[Figure]:
    """The baseline and the two measures take turns, so that all see the same machine."""
    hops, fsyncs, moves, rolls = [], [], [], []
    with start_workers(2) as pair, start_workers(4) as four:
        pair[1:].ask("listen", url)
        pair.seat(url)
        four.seat(url)
        for _ in range(ROUNDS):
            more_hops, more_fsyncs = baseline(pair, url)
            hops += more_hops
            fsyncs += more_fsyncs
            moves += move_delays(pair.ask("play", THINK, SECONDS, _NO_LIMIT, False))
            rolls += roll_delays(four.ask("play", THINK, SECONDS, _NO_LIMIT, True))
    hop, fsync = median(hops), median(fsyncs)
    for what, delays, target in (("a move", moves, 2.5), ("a joint roll at four", rolls, 10)):
        detail = (
            f"{1000 * median(delays):.2f} ms, the median of {len(delays)}, "
            f"against {1000 * hop:.2f} + {1000 * fsync:.2f} ms"
        )
        ratio = median(delays) / (hop + fsync)
        yield Figure(f"{what}, {name}", ratio, "x (hop + fsync)", at_most=target, detail=detail)


def run() -> Iterator[Figure]:
    with mosquitto(Path(os.environ["HONOR_HOME"])) as broker:
        yield from on_broker("Mosquitto", broker.url)
    embedded = asyncio.run(start_broker(("127.0.0.1", 0)))
    try:
        yield from on_broker("embedded broker", str(embedded.address))
    finally:
        embedded.stop()
