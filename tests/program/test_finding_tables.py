"""Public tables, and what someone is told when a table can't be joined."""

import asyncio
import sys

import msgpack
import pytest

from harness.brokers import PASSWORD, mosquitto
from honor_core.registry import find_game
from honor_net.address import parse_broker
from honor_net.invite import Invite
from honor_net.mqtt import listings
from honor_net.opening import host
from honor_net.plan import Plan
from honor_net.session import finding
from honor_net.status import Player
from honor_tui.cli import main, password
from tests.support.machines import LOCAL, assert_one_result
from tests.support.mqtt import Listener, at, embedded


@pytest.fixture
def broker(machines):
    process = machines.run("server", "broker", *LOCAL)
    process.wait_for_lines(1)
    return process.lines[0].removeprefix("broker: ")


def test_a_public_table_is_listed_watched_by_its_topic_and_keeps_its_name(machines, broker):
    table = ["host", "amulet", "--seats", "you,open", "--broker", broker, "--public", "Friday"]
    fox = machines.pilot("Fox", *table, pace=0.01)
    assert fox.invite() == f"{broker}/public/friday"
    watcher = machines.run("Bat", "watch", "honor/friday", "--broker", broker, "--text")
    watcher.wait_for_line("In the lobby: Fox, open.")
    listed = machines.run("Hen", "tables", "--broker", broker)
    as_json = machines.run("Hen", "tables", "--broker", broker, "--json")
    assert "already open" in machines.pilot("Owl", *table).refusal()
    assert listed.status() == 0
    assert listed.lines[1].split()[:4] == [fox.invite(), "amulet", "lobby", "1"]
    assert as_json.result()["players"] == ["Fox"]
    assert_one_result(fox, machines.pilot("Hen", "join", fox.invite().upper()), watcher)


def test_junk_on_a_table_s_topic_changes_nothing(machines, broker):
    table = ["amulet", "--seats", "you,open", "--broker", broker, "--public", "noisy"]
    fox = machines.pilot("Fox", "host", *table, pace=0.01)
    hen = machines.pilot("Hen", "join", fox.invite())

    async def litter():
        junk = [b"", b"\xc1", b"\x91" * 9999, b"\xdd\xff\xff\xff\xff", msgpack.packb({"v": 1})]
        async with Listener(parse_broker(broker)) as link, asyncio.timeout(240):
            while fox.process.poll() is None:
                for payload in junk:
                    link.publish("honor/noisy/table", payload)
                await asyncio.sleep(0.05)

    asyncio.run(litter())
    assert_one_result(fox, hen)


def test_joining_a_full_table_and_one_whose_host_leaves(machines):
    async def scene():
        async with embedded() as server:
            plan = Plan(find_game("amulet"), ("you", "open"), (Player("Fox"),))
            table = await host(plan, broker=at(server.port))
            hen = machines.pilot("Hen", "join", table.invite)
            await asyncio.to_thread(hen.wait_for_line, "In the lobby: Fox, Hen.")
            full = await asyncio.to_thread(machines.pilot("Owl", "join", table.invite).refusal)
            await table.close()
            assert await asyncio.to_thread(hen.status) == 1
            return full, hen.errors

    full, closed = asyncio.run(scene())
    assert "table is full" in full
    assert "host closed the table" in closed


def test_a_table_that_is_gone_is_told_from_a_broker_that_is(broker, monkeypatch, capsys):
    monkeypatch.setattr(finding, "SEARCH_SECONDS", 0.2)
    assert main(["join", str(Invite.new(parse_broker(broker))), "--autopilot", "easy"]) == 1
    assert "answered, but no table with that code did" in capsys.readouterr().err


async def test_a_table_of_a_newer_protocol_asks_for_an_upgrade(machines):
    async with embedded() as server, Listener(at(server.port)) as newer, asyncio.timeout(120):
        hen = machines.pilot("Hen", "join", Invite.new(at(server.port), "next"))
        while hen.process.poll() is None:
            newer.publish("honor/next/table", msgpack.packb({"v": 3, "unknown": "to us"}))
            await asyncio.sleep(0.1)
    assert "protocol 3" in hen.refusal()
    assert "Please upgrade" in hen.refusal()


def test_a_password_is_asked_for_at_a_terminal_until_it_is_right(tmp_path, monkeypatch, capsys):
    typed = [PASSWORD, "wrong"]
    monkeypatch.setattr(password, "getpass", lambda prompt: typed.pop())
    monkeypatch.setattr(listings.list_tables, "__defaults__", (0,))
    with mosquitto(tmp_path, "password") as reached:
        call = ["tables", "--broker", reached.url]
        assert main(call) == 1
        assert "HONOR_BROKER_PASSWORD" in capsys.readouterr().err
        monkeypatch.setattr(sys.stdin, "isatty", lambda: True)
        assert main(call) == 0
    assert typed == []
    assert "No public table" in capsys.readouterr().out
