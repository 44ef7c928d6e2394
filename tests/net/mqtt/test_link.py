import asyncio
import socket
import ssl
import threading
from contextlib import ExitStack
from dataclasses import replace

import msgpack
import pytest
from hypothesis import given
from hypothesis import strategies as st

from harness.brokers import free_port, make_certificates, mosquitto, mosquitto_with
from honor_net.address import LOOPBACK, parse_broker
from honor_net.errors import BrokerError, PasswordError
from honor_net.mqtt import connection, link
from honor_net.mqtt.link import Link
from honor_net.mqtt.listings import Listing, announcement, list_tables, read_announcement
from honor_net.wire.limits import MAX_MESSAGE
from tests.support.mqtt import PATIENCE, Listener, at, dead_port, embedded, eventually, proxy

LISTING = Listing("friday", "amulet", "lobby", ("Fox", "Hen"), 1, 3)


async def test_a_link_heals_itself_after_its_broker_restarts():
    port = free_port()
    listener = Listener(at(port), "t")
    listener.start()
    await eventually(lambda: listener.problem)
    for states in ([True], [True, False, True]):
        listener.publish("t", b"dropped while offline")
        async with embedded(port):
            await eventually(lambda states=states: listener.states == states)
            listener.publish("t", b"carried")
            assert await listener.next() == ("t", b"carried")
        await eventually(lambda: not listener.online)
    await listener.close()


async def test_reconnect_drops_the_connection_and_makes_another():
    async with embedded() as server, Listener(at(server.port), "t") as listener:
        listener.reconnect()
        await eventually(lambda: listener.states == [True, False, True] and server.clients == 1)
        listener.publish("t", b"again")
        assert await listener.next() == ("t", b"again")
    assert listener.states == [True, False, True]


async def test_topics_change_in_order_with_messages_and_outlast_the_connection():
    async with embedded() as server, Listener(at(server.port), "old", "kept") as listener:
        listener.publish("old", b"1")
        listener.subscribe(["kept", "brief"])
        for topic in ("old", "brief", "kept"):
            listener.publish(topic, b"2")
        listener.subscribe(["new"])
        for topic in ("old", "brief", "kept", "new"):
            listener.publish(topic, b"3")
        heard = [await listener.next() for _ in range(4)]
        assert heard == [("old", b"1"), ("brief", b"2"), ("kept", b"2"), ("new", b"3")]
        assert listener.states == [True]
        listener.reconnect()
        await eventually(lambda: listener.states == [True, False, True])
        for topic in ("old", "new"):
            listener.publish(topic, b"4")
        assert await listener.next() == ("new", b"4")


async def test_topics_that_change_while_dialling_are_not_lost():
    async def carry(data, to_client):
        if b"old" in data:
            listener.subscribe(["new"])
        return data

    async with embedded() as server, proxy(server.port, carry) as port:
        listener = Listener(at(port), "old")
        async with listener:
            for topic in ("old", "new"):
                listener.publish(topic, b"hello")
            assert await listener.next() == ("new", b"hello")


async def test_a_message_behind_a_change_of_topics_is_sent_before_closing():
    async with embedded() as server, Listener(at(server.port), "t") as listener:
        async with Listener(at(server.port)) as sender:
            sender.subscribe(["other"])
            sender.publish("t", b"goodbye")
        assert await listener.next() == ("t", b"goodbye")


async def test_a_refused_change_of_topics_becomes_the_problem():
    async with embedded(subscriptions=1) as server, Listener(at(server.port), "t") as listener:
        listener.subscribe(["t", "one too many"])
        await eventually(lambda: listener.problem)
        assert "does not let you onto" in str(listener.problem)


async def test_what_is_sent_just_before_closing_arrives_in_order():
    sent = [bytes([n]) * 1000 for n in range(200)]
    async with embedded() as server, Listener(at(server.port), "t") as listener:
        async with Listener(at(server.port)) as sender:
            for payload in sent:
                sender.publish("t", payload)
        assert [(await listener.next())[1] for _ in sent] == sent


async def test_a_reply_can_be_sent_from_inside_the_callback():
    async with embedded() as server, Listener(at(server.port), "reply") as asker:
        echo = Link(at(server.port), ["ask"], lambda _, said: echo.publish("reply", said), bool)
        await echo.open()
        asker.publish("ask", b"hello")
        assert await asker.next() == ("reply", b"hello")
        await echo.close()


async def test_a_backlog_is_bounded_and_drains():
    async with embedded(unsent_bytes=1 << 30) as server, Listener(at(server.port), "t") as sender:
        # The broker shares this loop, so it reads nothing until the loop below is over.
        for _ in range(200):
            sender.publish("t", bytes(MAX_MESSAGE))
        waiting = sender._connection._client._out_packet
        assert 1 < len(waiting) <= connection.MAX_UNSENT // MAX_MESSAGE + 1
        await eventually(lambda: not waiting)
        sender.publish("t", b"last")
        while (await sender.next())[1] != b"last":
            assert sender.online


async def test_a_message_over_the_limit_is_neither_sent_nor_delivered():
    async with embedded(packet_bytes=1 << 20) as server, Listener(at(server.port), "t") as listener:
        with pytest.raises(ValueError, match="limit"):
            listener.publish("t", bytes(MAX_MESSAGE + 1))
        listener._connection.send("t", bytes(MAX_MESSAGE + 1))
        listener.publish("t", b"small")
        assert await listener.next() == ("t", b"small")


async def test_a_closed_port_is_named():
    port = free_port()
    with pytest.raises(BrokerError, match=rf"127.0.0.1:{port} \(connection refused\)"):
        await Listener(at(port)).open()


@pytest.mark.parametrize("scheme", ["mqtt", "mqtts", "ws"])
async def test_a_port_that_never_answers_is_given_up_on(monkeypatch, scheme):
    monkeypatch.setattr(link, "OPEN_SECONDS", 0.1)
    with socket.create_server((LOOPBACK, 0)) as silent, pytest.raises(BrokerError, match="no ans"):
        await Listener(replace(at(silent.getsockname()[1]), scheme=scheme)).open()


@pytest.mark.parametrize("scheme", ["mqtts", "ws"])
async def test_the_wrong_scheme_is_named(scheme):
    async with embedded(greeting_seconds=0.2) as server:
        with pytest.raises(BrokerError, match=f"does not speak {scheme}://"):
            await Listener(replace(at(server.port), scheme=scheme)).open()


@pytest.mark.parametrize(
    ("host", "failure", "said"),
    [
        ("192.168.1.20", TimeoutError(), "no answer.*\n.*host's network only"),
        ("example.org", socket.gaierror(-2, "unknown"), "no such host"),
        ("example.org", OSError(101, "Network is unreachable"), "network is unreachable"),
    ],
)
async def test_a_failure_beyond_this_machine_is_explained(monkeypatch, host, failure, said):
    def fail(*_, **__):
        raise failure

    monkeypatch.setattr(connection.paho.Client, "connect", fail)
    with pytest.raises(BrokerError, match=said):
        await Listener(parse_broker(host)).open()


async def test_a_connection_that_is_made_too_late_is_not_left_open(monkeypatch):
    go_on, made = threading.Event(), []
    create = socket.create_connection

    def slow(*place, **options):
        go_on.wait(PATIENCE)
        made.append(create(*place, **options))
        return made[0]

    monkeypatch.setattr(socket, "create_connection", slow)
    monkeypatch.setattr(link, "OPEN_SECONDS", 0.05)
    async with embedded() as server:
        with pytest.raises(BrokerError):
            await Listener(at(server.port)).open()
        go_on.set()
        await eventually(lambda: made and made[0].fileno() == -1)


async def test_a_missing_or_wrong_password_is_told_apart(tmp_path):
    with mosquitto(tmp_path, "password") as broker:
        address = parse_broker(broker.url)
        for wrong, said in (
            (replace(address, user=None), "wants a user name"),
            (address, "wants a password for friends"),
            (replace(address, password="hunter2"), "refused the password"),
        ):
            with pytest.raises(PasswordError, match=said) as caught:
                await Listener(wrong).open()
            assert "hunter2" not in str(caught.value)
        async with Listener(replace(address, password=broker.password)) as listener:
            assert listener.online


@pytest.mark.parametrize("kind", ["tls", "wss"])
async def test_certificates_are_checked(tmp_path, kind):
    with mosquitto(tmp_path, kind) as broker:
        with pytest.raises(BrokerError, match=r"can't be trusted[\s\S]*--cafile"):
            await Listener(parse_broker(broker.url)).open()
        misnamed = broker.url.replace(LOOPBACK, "localhost")
        with pytest.raises(BrokerError, match="mismatch"):
            await Listener(parse_broker(misnamed, broker.cafile)).open()
        with pytest.raises(BrokerError, match="holds no certificate"):
            await Listener(parse_broker(broker.url, tmp_path / "mosquitto.conf")).open()
        async with Listener(parse_broker(broker.url, broker.cafile), "t") as listener:
            for payload in (b"small", bytes(20_000), b"small again"):
                listener.publish("t", payload)
                assert await listener.next() == ("t", payload)


async def test_an_authority_that_was_given_is_not_asked_for_again(tmp_path, monkeypatch):
    create = ssl.create_default_context

    def as_from_python_3_13(**options):
        context = create(**options)
        context.verify_flags |= ssl.VERIFY_X509_STRICT | ssl.VERIFY_X509_PARTIAL_CHAIN
        return context

    monkeypatch.setattr(ssl, "create_default_context", as_from_python_3_13)
    (other := tmp_path / "other").mkdir()
    make_certificates(other)
    make_certificates(tmp_path, key_usage=False)
    port = free_port()
    config = f"listener {port} {LOOPBACK}\nallow_anonymous true\n"
    config += f"certfile {tmp_path / 'broker.crt'}\nkeyfile {tmp_path / 'broker.key'}\n"
    with mosquitto_with(config, tmp_path):
        for folder, said in ((tmp_path, "key usage.*\n.*strictly"), (other, "not from the auth")):
            with pytest.raises(BrokerError, match=said) as caught:
                await Listener(parse_broker(f"mqtts://{LOOPBACK}:{port}", folder / "ca.crt")).open()
            assert "add --cafile" not in str(caught.value)


@pytest.fixture
def records(monkeypatch):
    """The ports on loopback that stand for the addresses of broker.test."""
    ports, look_up = [], socket.getaddrinfo

    def resolve(host, *more, **options):
        if host != "broker.test":
            return look_up(host, *more, **options)
        return [(socket.AF_INET, socket.SOCK_STREAM, 6, "", (LOOPBACK, port)) for port in ports]

    monkeypatch.setattr(socket, "getaddrinfo", resolve)
    return ports


@pytest.mark.parametrize("kinds", [["full"], ["silent"], ["refusing", "full", "full", "full"]])
async def test_dead_addresses_of_a_name_do_not_hide_the_live_one(records, kinds):
    async with embedded() as server:
        with ExitStack() as stack:
            records += [*(stack.enter_context(dead_port(kind)) for kind in kinds), server.port]
            async with Listener(parse_broker("broker.test"), "t") as listener:
                listener.publish("t", b"carried")
                assert await listener.next() == ("t", b"carried")


async def test_a_refusal_from_one_address_is_not_hidden_by_a_dead_one(records, tmp_path):
    with mosquitto(tmp_path, "password") as broker, dead_port("full") as dead:
        records += [dead, parse_broker(broker.url).port]
        with pytest.raises(PasswordError):
            await Listener(parse_broker("broker.test")).open()


async def test_public_tables_are_listed_once_each_and_junk_is_left_out():
    async with embedded() as server, Listener(at(server.port)) as table:
        listing = asyncio.create_task(list_tables(at(server.port), seconds=1))
        while not listing.done():
            table.publish(*announcement(LISTING))
            table.publish(*announcement(replace(LISTING, name="early", players=("\x1b[2JOwl",))))
            table.publish("honor/_tables/junk", b"\x91" * 2000)
            await asyncio.sleep(0.02)
    assert listing.result() == [replace(LISTING, name="early", players=("[2JOwl",)), LISTING]


scalars = st.none() | st.integers(-9, 9) | st.sampled_from(["", "x", b"x"])
values = scalars | st.lists(scalars, max_size=3)


@given(st.sampled_from(["game", "phase", "players", "open_seats", "watchers"]), values, st.binary())
def test_no_announcement_raises_or_gives_a_wrong_type(field, value, junk):
    topic, payload = announcement(LISTING)
    assert read_announcement(topic, junk) is None
    if heard := read_announcement(topic, msgpack.packb(msgpack.unpackb(payload) | {field: value})):
        assert all(isinstance(text, str) for text in (heard.game, heard.phase, *heard.players))
        assert min(heard.open_seats, heard.watchers) >= 0


async def test_messages_that_have_piled_up_are_read_in_few_turns_of_the_loop():
    """A peer ticks once a turn, so one that read a message a turn could never catch up."""
    count, loop, turns = 3 * connection.PACKETS_PER_TURN // 2, asyncio.get_running_loop(), []

    def note(*_):
        if not turns or turns[-1].done():
            turns.append(loop.create_future())
            loop.call_soon(turns[-1].set_result, None)
        heard.append(len(turns))

    heard = []
    async with embedded() as server, Listener(at(server.port), "t") as listener:
        listener._on_message = note
        for _ in range(count):
            listener.publish("t", b"beat")
        await eventually(lambda: len(heard) == count)
        assert not listener.receiving
    assert len(turns) < count / 10
    assert max(map(heard.count, heard)) <= connection.PACKETS_PER_TURN
