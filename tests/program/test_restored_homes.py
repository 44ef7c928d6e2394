"""Two players stop, and one of them puts back an older copy of their whole home folder."""

import shutil
import signal
import sys

import pytest

from honor_net.storage.save_file import read_save
from honor_net.storage.verify import verify
from honor_net.wire.entries import Away, read_entry
from tests.support.machines import LOCAL, assert_one_result

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")

LONG = ["amulet", "--rule", "length=84", "--rule", "spinner=4", "--seats", "you,open"]


def entries(player):
    return [read_entry(raw) for raw in read_save(player.save).entries]


def play_on_and_restore(machines, guests):
    """Returns the guest, who holds moves of the host's that the host's home no longer has."""
    fox = machines.pilot("Fox", "host", *LONG, *LOCAL, "--away-after", 8, pace=0.1)
    hen = guests.pilot("Hen", "join", fox.invite(), pace=0.1)
    fox.wait_for_steps(5)
    backup = fox.home.with_name("backup")
    with fox.paused():
        shutil.copytree(fox.home, backup)
        kept = entries(fox)

    def moves_since():
        return sum(entry.author == kept[0].author for entry in entries(hen)[len(kept) :])

    hen.wait_until(lambda: moves_since() >= 3, "more moves")
    with fox.paused():
        hen.process.send_signal(signal.SIGTERM)
        hen.status()
        fox.kill_with_brokers()
    shutil.rmtree(fox.home)
    shutil.copytree(backup, fox.home)
    return hen, len(kept)


def come_back(guests, fox, invite):
    """The host is held still, however long the guest takes to start."""
    with fox.paused():
        hen = guests.pilot("Hen", "join", invite)
        hen.wait_for_line("Waiting for the other players")
    return hen


def test_going_on_alone_first_gets_nobody_accused(machines):
    _, kept = play_on_and_restore(machines, machines)
    fox = machines.pilot("Fox", "resume", pace=0.1)
    invite = fox.invite()
    fox.wait_until(lambda: len(entries(fox)) >= kept + 4, "going on alone")
    assert isinstance(entries(fox)[kept].body, Away)
    assert "going on takes their moves back" in fox.errors and "accuse" not in fox.errors
    hen = come_back(machines, fox, invite)
    assert_one_result(fox, hen)
    assert any("taken back" in line for line in hen.lines)
    for player in (fox, hen):
        assert "cheat" not in "".join(player.lines) + player.errors
        assert verify(player.save).sound


def test_going_on_alone_warns_of_a_player_with_release_1_0(machines):
    _, kept = play_on_and_restore(machines, machines.released)
    fox = machines.pilot("Fox", "resume", pace=5)
    fox.wait_until(lambda: len(entries(fox)) > kept, "going on alone")
    assert "release 1.0 (Hen) may accuse you of cheating" in fox.errors


def test_waiting_for_a_player_with_release_1_0_loses_no_move(machines):
    hen, _ = play_on_and_restore(machines, machines.released)
    before = read_save(hen.save).entries
    fox = machines.pilot("Fox", "resume")
    invite = fox.invite()
    hen = come_back(machines.released, fox, invite)
    assert_one_result(fox, hen)
    assert "cheat" not in "".join(fox.lines + hen.lines)
    assert set(before) <= set(read_save(fox.save).entries)
