"""What fair rolls cost on a slow network, and how long `honor verify` takes."""

import os
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from statistics import mean, median
from time import perf_counter

from harness.simulation.world import World
from honor_core.chance import Stream
from honor_core.game import Choice
from honor_net.peer.peer import Peer
from honor_net.plan import Pilot
from honor_net.storage.save_file import SaveFile
from scripts.benches.figure import Figure

DELAY = 0.1
ANIMATION = 0.25
"""Less than any step's animation takes at the normal speed."""
GAMES_WITH_ROLLS = ("amulet", "sticky-pit")
GAMES_EACH = 5


def waits(game: str, seed: int, pause: float) -> list[float]:
    """For each turn, the simulated seconds between asking for its rolls and getting them."""
    world = World(seed)
    world.delay = DELAY
    machines = world.start(game, people=4)
    by_turn: dict[int, float] = defaultdict(float)
    state = machines[0].state
    while state.playing:
        mover = next(machine for machine in machines if machine.key == state.author)
        answers, need = state.answers, state.need
        world.expect(lambda m=mover, n=answers: m.state.answers >= n)
        if mover.state.answers > answers:
            state = mover.state
            continue
        world.run(pause)
        asked = world.now
        if isinstance(need, Choice):
            view = state.game.view(state.play, need.seat)
            action = state.game.bot("medium").choose(view, need.options, Stream(answers))
            mover.do(lambda peer, a=action: peer.choose(a))
        elif mover.status.round:
            mover.do(lambda peer: peer.pick_word("house"))
            mover.do(lambda peer: peer.done_drawing())
        elif mover.status.my_move:
            mover.do(Peer.roll)
        world.expect(lambda m=mover, n=answers: m.state.answers > n)
        if turn := state.game.turn(state.play):
            by_turn[turn] += world.now - asked
        state = mover.state
    return list(by_turn.values())


def verifying() -> Figure:
    world = World(1)
    machines = world.start("sticky-pit", people=4, pilot=Pilot("easy", 0))
    world.expect(world.agreed, within=3000)
    path, entries = Path(os.environ["HONOR_HOME"], "game.honor"), machines[0].disk.entries
    with closing(SaveFile.create(path)) as save:
        for entry in entries:
            save.append(entry, sync=False)
    times = []
    for _ in range(5):
        began = perf_counter()
        command = [sys.executable, "-m", "honor_tui", "verify", str(path)]
        subprocess.run(command, check=True, capture_output=True)
        times.append(perf_counter() - began)
    detail = f"Sticky Pit at four machines, {len(entries)} entries; start-up included"
    return Figure("honor verify", median(times), "s", at_most=1, detail=detail)


def run() -> Iterator[Figure]:
    for game in GAMES_WITH_ROLLS:
        hasty, patient = (
            [wait for seed in range(GAMES_EACH) for wait in waits(game, seed, pause)]
            for pause in (0, ANIMATION)
        )
        name = f"a turn's wait for its rolls, {game}"
        detail = f"the longest of {len(patient)}, with {ANIMATION} s of animation before each key"
        yield Figure(name, max(patient), "s", at_most=0.5, detail=detail)
        detail = f"the mean; the longest is {max(hasty):.2f} s"
        yield Figure(f"{name}, with no animation", mean(hasty), "s", detail=detail)
    yield verifying()
