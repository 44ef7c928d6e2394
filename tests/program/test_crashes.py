"""Processes that die or leave in the middle of a game."""

import signal
import sys

import pytest

from harness.brokers import wait_for
from honor_net.storage.save_file import read_save
from honor_net.storage.verify import verify
from tests.support.machines import LOCAL, assert_one_result, has_exited

LONG = ["amulet", "--rule", "length=84", "--rule", "spinner=4"]
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")


def under_way(machines, away_after):
    """Three players, some moves into a game. Owl's pace keeps it from racing to its end."""
    table = [*LONG, "--seats", "you,open,open", *LOCAL, "--away-after", away_after]
    host = machines.pilot("Fox", "host", *table)
    invite = host.invite()
    hen = machines.pilot("Hen", "join", invite)
    owl = machines.pilot("Owl", "join", invite, pace=0.04)
    for player in (host, hen, owl):
        player.wait_for_steps(12)
    return host, hen, owl


def test_a_solo_game_goes_on_from_its_last_move_to_the_same_end(machines):
    game = ["play", *LONG, "--seed", 5]
    whole = machines.pilot("Fox", *game)
    killed = machines.run("Other", *game, "--name", "Fox", "--autopilot", "medium", "--pace", 0.2)
    killed.wait_for_lines(10)
    killed.kill()
    before = read_save(killed.save).entries
    resumed = machines.pilot("Other", "resume")
    assert_one_result(whole, resumed)
    assert read_save(resumed.save).entries[: len(before)] == before
    assert resumed.lines[: len(killed.lines)] == killed.lines
    assert "no unfinished game" in machines.pilot("Other", "resume").refusal()


@pytest.mark.parametrize("command", ["join", "resume"])
def test_a_killed_joiner_takes_their_seat_back(machines, command):
    host, hen, owl = under_way(machines, away_after=600)
    with hen.paused():
        hen.kill()
    back = machines.pilot("Hen", command, *[host.invite()] * (command == "join"))
    assert_one_result(host, back, owl)
    assert verify(back.save).sound


def test_a_bot_plays_for_a_killed_host(machines):
    host, hen, owl = under_way(machines, away_after=3)
    with host.paused():
        host.kill()
    assert_one_result(hen, owl)
    assert any("Fox" in line and "bot" in line for line in hen.lines)
    assert verify(hen.save).sound


def test_a_killed_host_resumes_on_the_broker_that_outlived_it(machines):
    host, hen, owl = under_way(machines, away_after=600)
    with host.paused():
        host.kill()
    back = machines.pilot("Fox", "resume")
    assert back.invite() == host.invite()
    assert_one_result(back, hen, owl)


def test_a_killed_broker_is_started_again_by_its_host(machines):
    host, hen, owl = under_way(machines, away_after=600)
    with host.paused():
        host.broker().kill()
    host.wait_until(lambda: "Connection lost" in hen.errors, "the warning")
    assert_one_result(host, hen, owl)


@posix
def test_the_game_goes_on_when_the_host_quits_and_then_the_broker_exits(machines):
    host, hen, owl = under_way(machines, away_after=600)
    broker = host.broker()
    with owl.paused():
        host.process.send_signal(signal.SIGTERM)
    assert host.status() == 128 + signal.SIGTERM
    assert f"kill {broker.pid}" in host.errors
    assert f'honor resume "{host.save}"' in host.errors
    assert_one_result(hen, owl)
    wait_for(lambda: has_exited(broker), "the broker to exit")


def test_another_player_hosts_when_the_host_s_machine_is_gone(machines):
    host, hen, owl = under_way(machines, away_after=4)
    with host.paused():
        host.kill_with_brokers()
    for player in (hen, owl):
        player.wait_until(lambda p=player: "honor resume --host" in p.errors, "the advice")
        player.kill()
    before = max(read_save(player.save).entries for player in (hen, owl))
    heir = machines.pilot("Hen", "resume", "--host", *LOCAL, pace=0.04)
    invite = heir.invite()
    assert invite.split("/")[1] == host.invite().split("/")[1]
    back = machines.pilot("Owl", "join", invite)
    back.wait_for_steps(5)
    assert_one_result(heir, back)
    assert set(before) <= set(read_save(heir.save).entries)


def test_the_same_seat_can_t_be_opened_twice(machines):
    host = machines.pilot("Fox", "host", "amulet", *LOCAL)
    machines.pilot("Hen", "join", host.invite())
    host.wait_for_line("Hen")
    for second in (["join", host.invite()], ["resume"]):
        assert "already open in another window" in machines.pilot("Hen", *second).refusal()


@posix
def test_ctrl_c_saves_the_game_and_says_how_to_go_on(machines):
    player = machines.pilot("Fox", "play", *LONG, pace=0.5)
    player.wait_for_lines(2)
    player.process.send_signal(signal.SIGINT)
    assert "honor resume" in player.refusal(130)
