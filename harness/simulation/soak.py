"""Simulates many faulty tables on every core. A failing seed replays exactly with --first."""

import argparse
import os
import sys
import time
import traceback
from collections import Counter
from functools import partial
from multiprocessing import Pool

from harness.simulation.doodle_scenarios import simulate_doodle
from harness.simulation.room_scenarios import simulate_room
from harness.simulation.scenarios import simulate
from harness.simulation.world import DASH
from honor_core.registry import GAMES


def attempt(seed, requests=False, rooms=False, doodle=False):
    GAMES.update(DASH)
    try:
        if doodle:
            return seed, simulate_doodle(seed)[0], None
        return seed, simulate_room(seed) if rooms else simulate(seed, requests)[0], None
    except Exception:
        return seed, Counter(), traceback.format_exc(limit=-4)


def main():
    parser = argparse.ArgumentParser(prog="scripts/soak", description=__doc__)
    parser.add_argument("--seeds", type=int, default=10_000)
    parser.add_argument("--first", type=int, default=0)
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument(
        "--requests", action="store_true", help="pauses, late seats and orders at every table"
    )
    parser.add_argument("--rooms", action="store_true", help="whole evenings, in place of tables")
    parser.add_argument("--doodle", action="store_true", help="Doodle, with 3 to 24 peers")
    given = parser.parse_args()
    run = partial(attempt, requests=given.requests, rooms=given.rooms, doodle=given.doodle)
    flag = " --requests" * given.requests + " --rooms" * given.rooms + " --doodle" * given.doodle
    seeds = range(given.first, given.first + given.seeds)
    total, failures, began = Counter(), 0, time.monotonic()
    with Pool(given.jobs) as pool:
        for done, (seed, tally, failure) in enumerate(pool.imap(run, seeds, 10), 1):
            total += tally
            if failure:
                failures += 1
                print(
                    f"{failure}Replay it: scripts/soak --first {seed} --seeds 1{flag}\n", flush=True
                )
            if done % 500 == 0:
                print(f"{done} seeds, {failures} violations", file=sys.stderr, flush=True)
    print(f"{len(seeds)} seeds, {failures} violations, {time.monotonic() - began:.0f} s")
    print(", ".join(f"{name} {number:,}" for name, number in sorted(total.items())))
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main())
