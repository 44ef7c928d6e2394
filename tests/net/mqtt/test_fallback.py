"""The public broker's second port. A local Mosquitto stands in for the real service."""

import asyncio
from contextlib import ExitStack

import pytest

from harness.brokers import free_port, make_certificates, mosquitto_with
from honor_net import address, opening
from honor_net.address import LOOPBACK, PUBLIC_BROKER, Address, parse_broker
from honor_net.errors import BrokerError
from honor_net.invite import Invite, parse_invite
from honor_net.mqtt import dialling, link
from honor_net.plan import Pilot
from honor_net.status import Player
from tests.support.app import plan_for
from tests.support.mqtt import Listener, dead_port, eventually, proxy


@pytest.fixture(scope="module")
def broker(tmp_path_factory):
    """One broker's TLS port, its secure WebSocket port, and its authority."""
    folder, tls, wss = tmp_path_factory.mktemp("broker"), free_port(), free_port()
    make_certificates(folder)
    secure = f"certfile {folder / 'broker.crt'}\nkeyfile {folder / 'broker.key'}\n"
    config = f"allow_anonymous true\nlistener {tls} {LOOPBACK}\n{secure}"
    config += f"listener {wss} {LOOPBACK}\nsocket_domain ipv4\nprotocol websockets\n{secure}"
    with mosquitto_with(config, folder):
        yield tls, wss, str(folder / "ca.crt")


@pytest.fixture
def with_fallback(broker, monkeypatch):
    def make(port, fallback=broker[1]):
        monkeypatch.setattr(address, "_WEBSOCKET_PORTS", {("mqtts", LOOPBACK, port): fallback})
        return Address("mqtts", LOOPBACK, port, cafile=broker[2])

    return make


def test_only_the_public_broker_has_a_fallback_and_its_invite_is_an_ordinary_one():
    invite = Invite.new(PUBLIC_BROKER)
    assert str(invite).startswith("mqtts://test.mosquitto.org:8886/")
    assert str(parse_invite(str(invite)).address.fallback) == "wss://test.mosquitto.org:8081/mqtt"
    assert PUBLIC_BROKER.fallback.fallback is None
    assert parse_broker("mqtts://mqtt.example.org:8886").fallback is None


@pytest.mark.parametrize("kind", ["refusing", "full", "silent"])
async def test_a_blocked_port_gives_way_to_the_websocket(with_fallback, monkeypatch, kind):
    monkeypatch.setattr(dialling, "FALLBACK_HEAD_START", 0.1)
    with dead_port(kind) as port:
        async with Listener(with_fallback(port), "t") as listener:
            listener.publish("t", b"carried")
            assert await listener.next() == ("t", b"carried")
            assert listener.address.port == port


async def test_the_websocket_is_used_only_once_the_usual_port_is_lost(
    broker, with_fallback, monkeypatch
):
    monkeypatch.setattr(dialling, "FALLBACK_HEAD_START", 60)
    monkeypatch.setattr(link, "OPEN_SECONDS", 60)
    by_websocket = []

    async def carry(data, to_client):
        return data

    async def note(data, to_client):
        by_websocket.append(data)
        return data

    async with proxy(broker[1], note) as second:
        async with proxy(broker[0], carry) as first:
            listener = Listener(with_fallback(first, second), "t")
            await listener.open()
            assert not by_websocket
        await eventually(lambda: listener.states == [True, False, True])
        listener.publish("t", b"carried")
        assert await listener.next() == ("t", b"carried")
        assert by_websocket
        await listener.close()


@pytest.mark.parametrize("kind", ["refusing", "silent"])
async def test_with_both_ports_blocked_the_error_names_both(with_fallback, monkeypatch, kind):
    monkeypatch.setattr(link, "OPEN_SECONDS", 0.3)
    with ExitStack() as stack:
        first, second = (stack.enter_context(dead_port(kind)) for _ in range(2))
        with pytest.raises(BrokerError, match=rf"{first} .* {second}, failed too.\n.*may be down"):
            await Listener(with_fallback(first, second)).open()


async def test_the_fallback_checks_the_certificate_too(with_fallback):
    with dead_port("refusing") as port, pytest.raises(BrokerError, match="can't be trusted"):
        with_fallback(port)
        await Listener(Address("mqtts", LOOPBACK, port)).open()


async def test_a_host_who_got_in_by_the_websocket_gives_the_usual_invite(
    with_fallback, monkeypatch, tmp_path
):
    with dead_port("refusing") as port:
        usual = with_fallback(port)
        host = await opening.host(plan_for("amulet", "you,open"), Pilot(), broker=usual)
        assert str(host.invite).startswith(f"mqtts://{LOOPBACK}:{port}/")
        monkeypatch.setenv("HONOR_HOME", str(tmp_path / "guest"))
        invite = parse_invite(str(host.invite), cafile=usual.cafile)
        guest = await opening.join(invite, Player("Hen"), Pilot())
        await eventually(lambda: "Hen" in host.status.names)
        await asyncio.gather(guest.close(), host.close())
