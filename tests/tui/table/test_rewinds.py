"""The real pages at simulated tables whose network splits and heals."""

from itertools import pairwise

import pytest

from harness.simulation.moves import play_until
from harness.simulation.pages import Recorder
from harness.simulation.person import sit_down
from harness.simulation.world import World
from honor_core.chance import Stream
from honor_core.sticky_pit.state import Phase as Street
from honor_net.plan import Pilot
from honor_net.status import Phase
from honor_net.updates import Rewound, Stepped
from honor_tui.kit.board import Board
from honor_tui.sticky_pit.board import StickyPitBoard
from honor_tui.table.step_player import LONGEST_QUEUE

SHORT = {"length": 28}


def split_between_a_roll_and_its_move():
    """A bystander is cut off, and has a bot make the move that its owner makes elsewhere."""
    world = World(3)
    machines = world.start("sticky-pit", 3, ["easy"], Pilot(pace=0.5), seed=1)
    world.expect(lambda: any(machine.status.my_move for machine in machines))
    mover = play_until(world, machines, lambda state: state.play.phase is Street.MOVE)
    loner = next(machine for machine in machines if machine is not mover)
    recorder = Recorder(loner)
    loner.do()
    loner.side = 1
    state = mover.state
    view = state.game.view(state.play, state.need.seat)
    move = state.game.bot("medium").choose(view, state.need.options, Stream("move"))
    mover.do(lambda peer: peer.choose(move))
    world.run(45)
    loner.side = 0
    world.expect(lambda: loner.told(Rewound))
    world.run(10)
    return recorder


def finished_alone():
    """One person plays to the end alone, while the two others wait for a move."""
    world = World(1)
    *_, loner = world.start("amulet", 3, pilot=Pilot(pace=0.3), rules=SHORT, seed=1)
    recorder = Recorder(loner)
    loner.side = 1
    sit_down(loner, Stream("loner"))
    world.expect(lambda: loner.status.phase is Phase.OVER, within=600)
    loner.side = 0
    world.expect(lambda: loner.status.phase is Phase.PLAYING)
    world.run(10)
    return recorder


@pytest.mark.parametrize("scenario", [split_between_a_roll_and_its_move, finished_alone])
def test_the_losing_side_of_a_split_follows_the_table(scenario):
    recorder = scenario()
    for seed in range(4):
        recorder.play(seed)


def test_a_step_is_acted_out_from_its_own_position_after_others_were_left_out(monkeypatch):
    world = World(2)
    ann, _ = world.start("sticky-pit", 2, ["easy"] * 2, Pilot("easy", 0.3), seed=2)
    recorder = Recorder(ann)
    world.expect(world.agreed, within=3000)
    assert len(ann.told(Stepped)) > 4 * LONGEST_QUEUE
    acted = []

    async def note(board, events, after):
        acted.append((board.scene.view, after.view))

    monkeypatch.setattr(StickyPitBoard, "animate_step", note)
    recorder.play(0)
    steps = list(pairwise(step.view(0) for step in ann.steps))
    assert 0 < len(acted) < len(steps) and all(pair in steps for pair in acted)


def test_recording_does_not_change_the_course_of_a_simulation():
    def course(recording):
        world = World(5)
        people = world.start("amulet", 2, rules={**SHORT, "sketch": "on", "timer": 30})
        for machine in people:
            sit_down(machine, Stream(machine.name))
            if recording:
                Recorder(machine)
        world.expect(world.agreed, within=3000)
        return world.now, people[0].peer.tip.hash

    assert course(recording=True) == course(recording=False)


@pytest.mark.parametrize(
    ("method", "broken", "complaint"),
    [
        ("show", lambda *_: None, "wrong position"),
        ("paint_log", lambda *_: 1 / 0, "ZeroDivisionError"),
    ],
)
def test_a_board_that_is_wrong_or_dies_is_caught(monkeypatch, method, broken, complaint):
    recorder = finished_alone()
    monkeypatch.setattr(Board, method, broken)
    with pytest.raises(AssertionError, match=complaint):
        recorder.play(0)
