"""Plays a series of games on every core. A game depends only on its number in the series."""

import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import redirect_stdout
from itertools import count, islice
from pathlib import Path

from honor_core.errors import HonorError
from honor_core.frozen import frozen
from honor_core.house_rules import Rules
from honor_core.own_bots import BotError
from honor_core.registry import find_game
from honor_core.series import Tally, game_seed, seating
from honor_core.simulation import play_game

ALONE_SECONDS = 0.25
"""A series that ends within this time is not worth starting other processes for."""
_BATCH_SECONDS = 0.1
_WINDOWS_MOST_WORKERS = 61


@frozen
class Series:
    game_id: str
    rules: Rules
    seats: tuple[str, ...]
    seed: int
    games: int
    guess_rate: float | None = None
    save: Path | None = None


def cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return min(os.cpu_count() or 1, _WINDOWS_MOST_WORKERS)


def play_series(series: Series, jobs: int, progress: Callable[[int], None]) -> Tally:
    """`progress` is called with the number of games that are done."""
    if series.save:
        _make_folder(series.save)
    # A guess is too small to gain from threads, which would compete with the other workers.
    for name in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"):
        os.environ.setdefault(name, "1")
    tally = Tally()
    began = time.perf_counter()
    while tally.games < series.games:
        spent = time.perf_counter() - began
        if jobs > 1 and tally.games and spent >= ALONE_SECONDS:
            size = max(1, round(tally.games * _BATCH_SECONDS / max(spent, _BATCH_SECONDS)))
            for part in _play_in_pool(series, range(tally.games, series.games), size, jobs):
                tally.merge(part)
                progress(tally.games)
        else:
            tally.merge(_play(series, range(tally.games, tally.games + 1)))
            progress(tally.games)
    return tally


def _play_in_pool(series: Series, numbers: range, size: int, jobs: int) -> Iterator[Tally]:
    starts = range(0, len(numbers), size)
    batches = (numbers[start : start + size] for start in starts)
    workers = min(jobs, len(starts))
    # Spawned on every system: forking is unsafe once numpy has started its threads.
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _init_worker)
    running: set[Future[Tally]] = set()
    try:
        while True:
            for batch in islice(batches, 2 * workers - len(running)):
                running.add(pool.submit(_play, series, batch))
            if not running:
                return
            done, running = wait(running, return_when=FIRST_COMPLETED)
            yield from (future.result() for future in done)
    except BrokenProcessPool as error:
        raise HonorError(
            "A process that was playing games ended suddenly.",
            advice="Check that no bot ends its process and that there is memory to spare, or use "
            "--jobs 1.",
        ) from error
    finally:
        pool.shutdown(cancel_futures=True)


def _init_worker() -> None:
    # Ctrl-C reaches the workers too, and each would print a traceback.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _play(series: Series, numbers: range) -> Tally:
    game, tally = find_game(series.game_id), Tally()
    for number in numbers:
        seated = seating(len(series.seats), number)
        kinds = tuple(series.seats[entry] for entry in seated)
        seed = game_seed(series.seed, number)
        try:
            # What a player's own bot prints must not get into the JSON.
            with redirect_stdout(sys.stderr):
                outcome = play_game(game, series.rules, kinds, seed, series.guess_rate)
        except BotError as error:
            raise BotError(f"{error} It was game {number + 1} of --seed {series.seed}.") from None
        tally.count(outcome, seated)
        if series.save:
            from honor_net.storage.sim_saves import save_bot_game

            path = _free_path(series.save, series, number)
            save_bot_game(path, game, series.rules, kinds, seed, outcome.answers)
    return tally


def _make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise HonorError(
            f"Can't save games in {folder} ({error.strerror}). Give --save another folder."
        ) from error


def _free_path(folder: Path, series: Series, number: int) -> Path:
    """Names sort in the order of play, and never replace the saves of an earlier run."""
    stem = f"{series.game_id}-{series.seed}-{number + 1:0{len(str(series.games))}}"
    paths = (folder / f"{stem}{f'-{copy}' if copy > 1 else ''}.honor" for copy in count(1))
    return next(path for path in paths if not path.exists())
