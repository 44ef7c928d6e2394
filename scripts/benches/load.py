"""One Mosquitto with 200 tables, and one table with 100 spectators, all at a person's pace.

The load is real peers on this machine. They run at the lowest priority, as stand-ins for other
people's machines, and the delay is measured at one more table whose players have processes of
their own.
"""

import os
import resource
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from statistics import median

import psutil

from harness.brokers import mosquitto
from scripts.benches.figure import Figure
from scripts.benches.workers import Workers, move_delays, start_workers

TABLES = 200
SPECTATORS = 100
THINK = 2.0
"""Seconds for each roll and each move, so a turn takes six."""
PROBE_THINK = 0.5
SECONDS = 40
_NO_LIMIT = 10**9
_LOWEST = 19


def delay(table: Workers) -> float:
    return median(move_delays(table.ask("play", PROBE_THINK, SECONDS, _NO_LIMIT, False)))


def compared(name: str, loaded: float, usual: float) -> Figure:
    detail = f"{1000 * loaded:.2f} ms against {1000 * usual:.2f} ms"
    return Figure(f"median delay, {name}", loaded / usual, "x usual", at_most=2, detail=detail)


def spent(broker: psutil.Process) -> tuple[float, ...]:
    counters = broker.io_counters()
    return sum(broker.cpu_times()[:2]), counters.read_chars, counters.write_chars, time.monotonic()


def many_tables(url: str, broker: psutil.Process, probe: Workers, usual: float) -> Iterator[Figure]:
    memory = broker.memory_info().rss
    with start_workers(2, _LOWEST) as load:
        load.ask("fill", url, TABLES // 2)
        load.tell("play", THINK, SECONDS, _NO_LIMIT, False)
        before = spent(broker)
        loaded = delay(probe)
        cpu, received, sent, seconds = (b - a for a, b in zip(before, spent(broker), strict=True))
        actions = sum(len(worker.applied) for worker in load.answers()) / 4
        memory = broker.memory_info().rss - memory
        time.sleep(3)
        players = {player for worker in load.ask("summary") for player in worker}
    versions = Counter(player.table for player in players)
    out_of_step = {player.table for player in players if versions[player.table] > 1 or player.aways}
    pace = f"an action at each every {SECONDS * TABLES / actions:.1f} s"
    yield Figure(f"of {len(versions)} tables, out of step", len(out_of_step), "", 0, detail=pace)
    yield compared(f"{TABLES} tables", loaded, usual)
    yield Figure("a table sends the broker", received / seconds / TABLES, "bytes/s")
    yield Figure("the broker sends a table", sent / seconds / TABLES, "bytes/s")
    yield Figure(f"the broker's CPU, {TABLES} tables", cpu / seconds, "cores")
    yield Figure("the broker's memory for a table", memory / TABLES / 1000, "KB")


def many_spectators(invite: str, probe: Workers, usual: float) -> Iterator[Figure]:
    with start_workers(1, _LOWEST) as spectators:
        spectators.ask("watch", invite, SPECTATORS)
        loaded = delay(probe)
        time.sleep(3)
        (seen,), ((played,), *_) = spectators.ask("summary"), probe.ask("summary")
    out_of_step = sum(summary != played for summary in seen)
    yield Figure(f"of {len(seen)} spectators, out of step", out_of_step, "", at_most=0)
    yield compared(f"{SPECTATORS} spectators", loaded, usual)


def run() -> Iterator[Figure]:
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 8192), most))
    with mosquitto(Path(os.environ["HONOR_HOME"])) as reached:
        (broker,) = (child for child in psutil.Process().children() if child.name() == "mosquitto")
        with start_workers(4) as probe:
            (invite,) = probe.seat(reached.url)
            usual = delay(probe)
            yield from many_spectators(invite, probe, usual)
            yield from many_tables(reached.url, broker, probe, usual)
