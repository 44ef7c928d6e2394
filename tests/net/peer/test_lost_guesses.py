"""The guesser's link fails near the end of a round, in each of the real games."""

import pytest

from harness.simulation.moves import BOX, drawings
from honor_core.game import Choice
from honor_core.sketch.record import Ending
from honor_net.peer.peer import Peer

GAMES = {"amulet": (2, {"sketch": "on", "length": 84}), "sticky-pit": (4, {})}


def move(machine):
    """Ask for a round of Pictionary whenever the game offers one."""
    need = machine.state.need
    if isinstance(need, Choice):
        action = max(need.options, key=lambda option: "sketch" in str(option))
        machine.do(lambda peer: peer.choose(action))
    else:
        machine.do(Peer.roll)


def start_round(world, machines):
    for _ in range(1000):
        if all(machine.status.round for machine in machines):
            break
        for machine in machines:
            if machine.status.my_move:
                move(machine)
        world.run(0.1)
    drawer = next(m for m in machines if m.status.round.drawing)
    guesser = next(m for m in machines if m.status.round.guessing)
    drawer.do(lambda peer: peer.pick_word("lighthouse"))
    drawer.do(lambda peer: peer.draw(BOX))
    return guesser


def cut_link(world, guesser, guess, back_at, cut_at=22):
    world.after(cut_at, lambda: guesser.link(False))
    world.after(cut_at + 1, lambda: guesser.do(lambda peer: peer.guess(guess)))
    world.after(back_at, lambda: guesser.link(True))


def endings(machines):
    return {drawings(machine)[0].record.ending for machine in machines}


@pytest.fixture(params=GAMES)
def machines(request, world):
    people, rules = GAMES[request.param]
    return world.start(request.param, people, rules=rules | {"timer": 30}, seed=3)


@pytest.mark.parametrize("back_at", [30.5, 34, 45])
def test_a_lost_right_guess_restarts_the_round_and_the_next_one_counts(world, machines, back_at):
    guesser = start_round(world, machines)
    need = guesser.state.need
    cut_link(world, guesser, "lighthouse", back_at)
    world.run(back_at + 5)
    for machine in machines:
        assert "starts afresh" in machine.news and not drawings(machine)
        assert machine.state.need == need
    start_round(world, machines)
    world.run(1)
    guesser.do(lambda peer: peer.guess("lighthouse"))
    world.run(1)
    assert endings(machines) == {Ending.GUESSED}


def test_a_right_guess_counts_if_the_link_returns_in_time(world, machines):
    cut_link(world, start_round(world, machines), "lighthouse", back_at=27)
    world.run(30)
    assert endings(machines) == {Ending.GUESSED}


def test_a_timeout_is_logged_only_once_the_guesser_has_been_heard_again(world, machines):
    cut_link(world, start_round(world, machines), "tower", back_at=31, cut_at=27)
    world.run(30.9)
    assert not any(map(drawings, machines))
    world.run(3)
    assert endings(machines) == {Ending.TIME}
