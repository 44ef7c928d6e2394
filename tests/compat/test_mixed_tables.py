"""1.0 and today's code at one table, as separate processes."""

from functools import partial

import pytest

from honor_net import opening
from honor_net.invite import parse_invite
from honor_net.status import Player
from honor_net.storage.saved_game import load_game
from honor_net.storage.verify import verify
from honor_tui.start import OpenTable
from tests.support.app import running
from tests.support.machines import LOCAL, assert_one_result

AMULET = ["amulet", "--seats", "you,open,easy", "--rule", "length=28"]
STICKY_PIT = ["sticky-pit", "--seats", "you,open,easy,easy", "--rule", "goal=diamond"]
PATIENT = ["--away-after", 600]


def assert_each_verifies_the_other_s_save(machines, old, new):
    result = assert_one_result(old, new)
    check = machines.released.run("Owl", "verify", new.save)
    assert check.status() == 0, check.lines
    for lines in (check.lines, verify(old.save).lines):
        assert list(lines[-2:]) == [f"state_hash: {result['state_hash']}", "Sound."]


@pytest.mark.parametrize("game", [AMULET, STICKY_PIT], ids=["amulet", "sticky-pit"])
@pytest.mark.parametrize("old_hosts", [True, False], ids=["1.0 hosts", "1.0 joins"])
def test_they_finish_a_game_together_while_the_guest_s_release_watches(machines, game, old_hosts):
    hosts, guests = (machines.released, machines) if old_hosts else (machines, machines.released)
    host = hosts.pilot("Fox", "host", *game, *LOCAL, *PATIENT, pace=0.1)
    guest = guests.pilot("Hen", "join", host.invite())
    # With the host held still, the watcher can learn only what the guest has.
    guest.wait_for_steps(2)
    with host.paused():
        watcher = guests.run("Bat", "watch", host.invite(), "--text")
        watcher.wait_for_steps(2)
    assert_one_result(host, guest, watcher)
    assert_each_verifies_the_other_s_save(
        machines, *((host, guest) if old_hosts else (guest, host))
    )
    # Each played their own seat to the end: nobody was voted away.
    assert not any("(Signed by" in line for line in verify(host.save).lines)


async def test_a_screen_takes_its_own_steps_at_a_table_of_1_0(machines):
    host = machines.released.pilot("Fox", "host", *AMULET, *LOCAL, *PATIENT)
    start = OpenTable(partial(opening.join, parse_invite(host.invite()), Player("Hen")))
    async with running(start, settings={"auto_roll": True}) as hen:
        await hen.reach("TablePage")
        while await hen.next_go() != "end":
            assert len(hen.board.offer.need.options) > 1
            await hen.press("enter")
        assert host.result()["state_hash"] == hen.table.state_hash
    assert not any("(Signed by" in line for line in verify(host.save).lines)


def test_they_draw_and_guess_for_each_other(machines):
    crossover = ["amulet", "--seats", "you,open", "--rule", "length=28", "--rule", "sketch=on"]
    new = machines.pilot("Fox", "host", *crossover, "--seed", 1, *LOCAL, *PATIENT)
    old = machines.released.pilot("Hen", "join", new.invite())
    assert_each_verifies_the_other_s_save(machines, old, new)
    assert {step.drawing.drawer for step in load_game(new.save).steps if step.drawing} == {0, 1}
