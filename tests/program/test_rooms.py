"""An evening with no screen: several games in one room, and rooms found nearby."""

import re

import pytest

from harness.namespaces import network
from honor_net.storage.verify import verify
from tests.support.machines import LOCAL, assert_one_result

SHORT = ["amulet", "--rule", "length=28"]


def assert_same_games(count, *processes):
    for process in processes:
        process.result()
        assert process.results() == processes[0].results()
    assert len(set(processes[0].results())) == count


def between_games(machines, away_after):
    """Owl came for one game, so the lobby of the second waits with an open seat."""
    room = [*SHORT, "--seats", "you,open,open", "--then", "amulet", "--away-after", away_after]
    fox = machines.pilot("Fox", "host", *room, *LOCAL)
    bat = machines.run("Bat", "watch", fox.invite(), "--text", "--stay")
    hen = machines.pilot("Hen", "join", fox.invite(), "--stay")
    bat.wait_for_line("In the lobby: Fox, Hen, open.")
    owl = machines.pilot("Owl", "join", fox.invite())
    owl.result()
    for process in (fox, hen, bat):
        process.wait_until(lambda p=process: "Fox, Hen, open." in p.errors, "the second lobby")
        assert process.results() == owl.results()
    return fox, hen, bat


def test_a_host_killed_between_games_resumes_and_plays_the_planned_ones(machines):
    fox, hen, bat = between_games(machines, away_after=600)
    fox.kill()
    back = machines.pilot("Fox", "resume")
    assert back.invite() == fox.invite()
    owl = machines.pilot("Owl", "join", fox.invite())
    assert_one_result(back, hen, bat, owl)
    assert_same_games(2, hen, bat)
    assert [verify(save).sound for save in (bat.home / "saves").iterdir()] == [True, True]
    assert "no unfinished game" in machines.pilot("Fox", "resume").refusal()


def test_a_player_takes_over_from_a_host_killed_between_games(machines):
    fox, hen, bat = between_games(machines, away_after=4)
    fox.kill()
    hen.wait_for_line(f"invite: {fox.invite()}")
    assert_one_result(hen, bat, machines.pilot("Owl", "join", fox.invite()))
    assert_same_games(2, hen, bat)
    assert bat.errors.count("Hen is the host now.") == 1


@pytest.fixture
def neighbours(machines):
    with network(2) as namespaces:
        yield [machines.inside(namespace) for namespace in namespaces]


def code_of(host):
    host.wait_for_lines(2)
    return re.fullmatch(r"code: (\d{4})", host.lines[1])[1]


def test_a_friend_nearby_needs_only_the_code(neighbours):
    here, there = neighbours
    room = ["host", *SHORT, "--seats", "you,open"]
    fox, owl = here.pilot("Fox", *room), here.pilot("Owl", *room, "--listen", "0.0.0.0:0")
    hidden = here.pilot("Elk", *room, "--listen", "0.0.0.0:0", "--nearby", "off")
    code = code_of(fox)
    code_of(owl)
    hidden.wait_for_line("In the lobby")
    assert not any(line.startswith("code:") for line in hidden.lines)

    listed, undecided = there.run("Hen", "tables"), there.pilot("Hen", "join", code)
    bat = there.run("Bat", "watch", code, "--text", "--room", "fox")
    assert listed.status() == 0
    assert "2 rooms nearby" in undecided.refusal() and "--room" in undecided.errors
    for lines in (listed.lines[1:-1], undecided.lines[1:]):
        assert sorted(line.split()[:2] for line in lines) == [
            ["Fox", "10.77.0.1"],
            ["Owl", "10.77.0.1"],
        ]

    bat.wait_for_line("In the lobby: Fox, open.")
    owl.kill_with_brokers()
    assert_one_result(fox, bat, there.pilot("Hen", "join", code[:2], code[2:]))
