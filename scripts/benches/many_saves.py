"""The list of games with 2,000 saves and no cache, against the same with 20, on a real pty."""

import asyncio
import os
import shutil
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from harness.window import HONOR, Window
from honor_core.registry import find_game
from honor_net import opening
from honor_net.plan import Pilot, Plan
from honor_net.status import Phase, Player
from honor_net.storage.folders import cache_dir, keys_dir
from scripts.benches.figure import Figure

FEW, MANY = 20, 2000
RUNS = 7


async def play(pilot: Pilot) -> Path:
    plan = Plan(find_game("amulet"), ("you", "easy", "medium"), (Player("Fox"),), seed=1)
    table = await opening.play(plan, pilot)
    await table.until(lambda status: status.phase is Phase.OVER or not pilot.autopilot)
    await table.close()
    assert table.save
    return table.save


def fill(count: int) -> None:
    """Copies of one finished game, each with a key file, and then an unfinished game."""
    save = asyncio.run(play(Pilot("easy", 0)))
    (key,) = keys_dir().glob("*.key")
    for number in range(count - 2):
        copy = shutil.copy(save, save.with_name(f"amulet-{number}.honor"))
        text = key.read_text("utf-8").replace(save.name, Path(copy).name)
        key.with_name(f"{number:016x}-00000000.key").write_text(text, "utf-8")
    asyncio.run(play(Pilot(pace=0)))


def times(home: Path) -> tuple[float, float, float]:
    os.environ["HONOR_HOME"] = str(home)
    shutil.rmtree(cache_dir(), ignore_errors=True)
    with Window(HONOR) as window:
        window.until(lambda: "Resume" in window.text)
        asked = time.perf_counter()
        window.press("r")
        window.until(lambda: "at turn" in window.text)
        listed = time.perf_counter()
        window.press("ctrl+c")
        window.wait()
        left = time.perf_counter()
    shutil.rmtree(cache_dir(), ignore_errors=True)
    with Window((*HONOR, "resume")) as window:
        shown: float = window.until(lambda: "FINISH" in window.text and window.last_output)
        return listed - asked, left - listed, shown - window.started


def run() -> Iterator[Figure]:
    root = Path(os.environ["HONOR_HOME"])
    for count in (FEW, MANY):
        os.environ["HONOR_HOME"] = str(root / str(count))
        fill(count)
    rounds = [[times(root / str(count)) for count in (FEW, MANY)] for _ in range(RUNS)]
    names = ("Resume's first game", "quitting from Resume", "honor resume, to the board")
    for place, name in enumerate(names):
        few, many = (median(both[side][place] for both in rounds) for side in (0, 1))
        detail = f"{many:.3f} s against {few:.3f} s, medians of {RUNS}"
        yield Figure(f"{name}, {MANY:,} saves", many / few, f"x that with {FEW}", 2, detail=detail)
