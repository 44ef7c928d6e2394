"""Real multicast, between network namespaces."""

import json

from harness.namespaces import network
from harness.window import HONOR
from tests.support.nearby import COMMAND

CODE = "7KQ2-M9XD-4TRB-H3WE"


def until(process, condition):
    """The first change that the program prints which meets the condition."""
    return next(said for said in map(json.loads, process.stdout) if condition(said))


def test_a_room_is_found_gives_its_invite_and_leaves_the_list_when_it_is_killed():
    with network(2) as (fox, hen):
        # The invite names a network of Fox's that Hen is not on.
        fox.ip("link add other type veth", "address add 10.1.0.1/24 dev other")
        fox.ip("link set other up", "link set veth0 up")
        room = fox.start([*COMMAND, "room", f"10.1.0.1:1999/{CODE}"])
        code = until(room, lambda said: said["code"])["code"]
        browser = hen.start([*COMMAND, "rooms"])
        (found,) = until(browser, lambda said: said["rooms"])["rooms"]
        fetched = hen.run([*COMMAND, "fetch", json.dumps(found), code])
        assert fetched.stdout == f"{fox.address}:1999/{CODE}\n"
        assert [line.split() for line in hen.run([*HONOR, "tables"]).stdout.splitlines()[:2]] == [
            ["HOST", "ADDRESS", "GAME", "PHASE", "OPEN", "WATCHING", "PLAYERS"],
            ["Fox", fox.address, "amulet", "lobby", "1", "3", "Fox,", "Hen"],
        ]
        room.kill()
        assert until(browser, lambda said: not said["rooms"])["problem"] is None


def test_blocked_multicast_is_named_to_the_host_and_the_guest():
    with network(1) as (fox,):
        fox.firewall("ip daddr 224.0.0.0/4 drop")
        room = fox.start([*COMMAND, "room", f"{fox.address}/{CODE}"])
        listed = fox.run([*HONOR, "tables"])
        assert listed.returncode == 1
        for said in (listed.stderr, until(room, lambda said: said["problem"])["problem"]):
            assert "Multicast is blocked" in said and "invite" in said


def test_a_room_behind_a_firewall_is_not_listed_and_the_firewall_is_named():
    with network(2) as (fox, hen):
        fox.firewall("ip protocol tcp drop")
        fox.start([*COMMAND, "room", f"{fox.address}/{CODE}"])
        said = until(hen.start([*COMMAND, "rooms"]), lambda said: True)
        assert not said["rooms"] and "firewall" in said["problem"]


def test_a_room_and_a_list_wait_for_a_network():
    with network(2) as machines:
        fox, hen = machines
        for machine in machines:
            machine.ip("link set eth0 down")
        room = fox.start([*COMMAND, "room", f"{fox.address}/{CODE}", fox.address])
        browser = hen.start([*COMMAND, "rooms"])
        for program in (room, browser):
            said = until(program, lambda said: True)
            assert "no local network" in said["problem"] and "invite" in said["problem"]
        for machine in machines:
            machine.ip("link set eth0 up")
        assert until(room, lambda said: said["code"])["problem"] is None
        until(browser, lambda said: said["rooms"])
        room.stdin.close()
        until(browser, lambda said: not said["rooms"])
        assert room.wait() == 0


def test_a_room_that_listens_on_one_interface_is_announced_only_there():
    with network(2) as (fox, hen):
        fox.ip("link add other type veth", "address add 10.1.0.1/24 dev other")
        fox.ip("link set other up", "link set veth0 up")
        room = fox.start([*COMMAND, "room", f"10.1.0.1/{CODE}", "10.1.0.1"])
        (found,) = until(fox.start([*COMMAND, "rooms"]), lambda said: said["rooms"])["rooms"]
        assert found["address"] == "10.1.0.1"
        listed = hen.run([*HONOR, "tables"])
        assert listed.returncode == 0
        assert "No room was found" in listed.stdout and "multicast" in listed.stdout
        code = until(room, lambda said: said["code"])["code"]
        fetched = hen.run([*COMMAND, "fetch", json.dumps(found | {"address": fox.address}), code])
        assert "does not answer" in fetched.stderr
