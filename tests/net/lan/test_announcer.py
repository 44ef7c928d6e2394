"""The announcer on loopback, with a stand-in for multicast."""

import asyncio
import errno
import subprocess
import sys
from ipaddress import IPv4Interface

import pytest

from honor_net import lan
from honor_net.address import LOOPBACK
from honor_net.errors import NearbyError, WrongCodeError
from honor_net.invite import parse_invite
from honor_net.lan import announcer, client, mdns, short_code
from tests.support.mqtt import eventually
from tests.support.nearby import LISTING

CODE = "7KQ2-M9XD-4TRB-H3WE"


class Host(lan.Announcer):
    def __init__(self, place="192.0.2.7", **options):
        self.invite, self.changes = parse_invite(f"{place}/{CODE}"), []
        super().__init__(
            lambda: LISTING, lambda: self.invite, lambda: self.changes.append(self.code), **options
        )


@pytest.fixture
def announced(monkeypatch):
    """The ids and ports that are being announced."""
    rooms = []

    class Mdns:
        def __init__(self, interfaces):
            pass

        async def __aenter__(self):
            return self

        async def __aexit__(self, *failure):
            rooms.clear()

        async def announce(self, room_id, port):
            rooms.append((room_id, LOOPBACK, port))

        async def hears_itself(self):
            return True

    monkeypatch.setattr(mdns, "Mdns", Mdns)
    monkeypatch.setattr(announcer, "EVERY_INTERFACE", LOOPBACK)
    monkeypatch.setattr(announcer, "local_interfaces", lambda *_: [IPv4Interface(LOOPBACK)])
    monkeypatch.setenv("HONOR_NEARBY", "on")
    return rooms


@pytest.mark.parametrize(
    ("place", "listen", "allowed"),
    [
        ("192.168.1.20", ("0.0.0.0", 1883), True),
        ("192.168.1.20", ("192.168.1.20", 1883), True),
        ("mqtts://mqtt.example.org", None, True),
        ("192.168.1.20", ("127.0.0.1", 1883), False),
        ("192.168.1.20", ("::1", 1883), False),
        ("192.168.1.20", ("localhost", 1883), False),
        ("127.0.0.1", ("0.0.0.0", 1883), False),
        ("localhost", None, False),
    ],
)
def test_a_room_on_loopback_is_not_announced(place, listen, allowed):
    assert lan.can_announce(parse_invite(f"{place}/{CODE}"), listen) == allowed


@pytest.mark.parametrize(("variable", "place"), [("off", "192.0.2.7"), ("on", LOOPBACK)])
async def test_a_hidden_room_has_no_code_and_no_problem(announced, monkeypatch, variable, place):
    monkeypatch.setenv("HONOR_NEARBY", variable)
    host = Host(place)
    await host.start()
    host.renew()
    assert (host.code, host.problem, host.changes, announced) == (None, None, [], [])
    await host.stop()


async def test_with_the_variable_off_nothing_is_looked_for():
    with pytest.raises(NearbyError, match=r"HONOR_NEARBY is off.\n.*invite"):
        await lan.browse(60)


async def test_the_code_is_kept_goes_off_and_is_renewed(announced, monkeypatch):
    monkeypatch.setattr(short_code, "TRIES_IN_ALL", 2)
    host = Host("mqtts://mqtt.example.org", code="0421")
    await host.start()
    assert host.code == "0421"
    room = await client.describe(*announced[0], 60)
    for error in (WrongCodeError, NearbyError):
        with pytest.raises(error):
            await lan.fetch_invite(room, "0000")
    assert host.code is None and "Renew it" in host.problem.line
    host.renew()
    host.invite = host.invite.following(b"")
    assert await lan.fetch_invite(room, renewed := host.code) == host.invite
    await host.stop()
    assert host.changes == ["0421", None, renewed, None] and not (announced or host.problem)
    assert await client.describe(room.id, room.address, room.port, 60) is None


async def test_an_advertised_address_gives_way_to_the_one_that_the_guest_reached(announced):
    host = Host("far.example.org:9999", listen=("0.0.0.0", 1884))
    await host.start()
    invite = await lan.fetch_invite(await client.describe(*announced[0], 60), host.code)
    assert str(invite) == f"{LOOPBACK}:1884/{CODE}"
    await host.stop()


async def test_a_failure_to_announce_is_a_problem_and_is_retried(announced, monkeypatch):
    def fail(interfaces):
        raise OSError(errno.EADDRINUSE, "Address already in use")

    working = mdns.Mdns
    monkeypatch.setattr(mdns, "Mdns", fail)
    monkeypatch.setattr(announcer, "RETRY_SECONDS", 0.01)
    host = Host()
    await host.start()
    assert host.code is None and "(address already in use). Send" in host.problem.line
    monkeypatch.setattr(mdns, "Mdns", working)
    await eventually(lambda: host.code)
    assert host.changes == [None, host.code] and host.problem is None
    await host.stop()


async def test_stopping_while_it_starts_leaves_nothing_running(announced):
    host, before = Host(), asyncio.all_tasks()
    await asyncio.gather(host.start(), host.stop())
    assert (host.code, announced, asyncio.all_tasks()) == (None, [], before)


def test_the_slow_libraries_load_only_when_they_are_used():
    program = "import sys, honor_net.lan, honor_net.opening; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert {"zeroconf", "spake2"}.isdisjoint(loaded)
