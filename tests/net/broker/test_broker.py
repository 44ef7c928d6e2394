import asyncio
import socket
import subprocess
import sys
from contextlib import asynccontextmanager, suppress

import aiomqtt
import pytest

from honor_net.address import LOOPBACK
from honor_net.broker import USUAL_PORT, advertised, start_broker
from honor_net.broker.server import listen_on
from honor_net.errors import BrokerError, InviteError
from honor_net.mqtt.link import MAX_MESSAGE
from tests.support.mqtt import PATIENCE, Listener, at, embedded, eventually


def packet(first, body):
    return bytes([first, len(body)]) + body


def connect(keepalive=0, name=b"raw"):
    return packet(0x10, b"\0\4MQTT\4\2" + bytes([0, keepalive, 0, len(name)]) + name)


@asynccontextmanager
async def raw(server, data):
    """A bare socket that has sent these bytes."""
    reader, writer = await asyncio.open_connection(LOOPBACK, server.port)
    writer.write(data)
    try:
        yield reader
    finally:
        writer.close()


async def hung_up_on(reader):
    with suppress(ConnectionError):
        await asyncio.wait_for(reader.read(), PATIENCE)
    return True


@pytest.mark.parametrize(
    "data",
    [
        connect() + b"\x30\xff\xff\xff\x7f",
        connect() + b"\x30\xff\xff\xff\xff\xff",
        connect() + packet(0x30, b"\0\1#"),
        connect() + packet(0x30, b"\0\x09t"),
        connect() + packet(0x32, b"\0\1#\0\1"),
        connect() + packet(0x82, b"\0"),
        connect() + connect(),
        packet(0x30, b"\0\1tbefore connecting"),
        packet(0x10, b"junk"),
    ],
)
async def test_a_huge_or_malformed_packet_ends_that_client_alone(data):
    async with (
        embedded(silent_seconds=3600, greeting_seconds=3600) as server,
        Listener(at(server.port), "t") as other,
    ):
        async with raw(server, data) as reader:
            assert await hung_up_on(reader)
        other.publish("t", b"still here")
        assert await other.next() == ("t", b"still here")
        await eventually(lambda: server.clients == len(server._amqtt.sessions) == 1)


async def test_a_connection_past_the_limit_is_refused_until_one_leaves():
    async with embedded(connections=2) as server, Listener(at(server.port)):
        async with Listener(at(server.port)):
            with pytest.raises(BrokerError, match="may be full"):
                await Listener(at(server.port)).open()
        await eventually(lambda: server.clients == 1)
        async with Listener(at(server.port)) as third:
            assert third.online


@pytest.mark.parametrize(
    ("data", "limits"),
    [
        (b"", {"greeting_seconds": 0.1}),
        (connect() + b"\x30\x05ha", {"silent_seconds": 0.1}),
        (connect(keepalive=1), {"silent_seconds": 3600}),
    ],
)
async def test_a_silent_client_is_dropped(data, limits):
    async with embedded(**limits) as server, raw(server, data) as reader:
        assert await hung_up_on(reader)
        await eventually(lambda: server.clients == 0)


@pytest.mark.parametrize("qos", [0, 1, 2])
async def test_any_client_s_message_is_carried_but_not_retained(qos):
    async with embedded() as server, Listener(at(server.port), "t/+") as early:
        async with aiomqtt.Client(LOOPBACK, server.port) as client:
            await client.publish("t/a", b"old", qos=qos, retain=True)
            assert await early.next() == ("t/a", b"old")
        async with Listener(at(server.port), "t/#") as late:
            late.publish("t/a", b"new")
            assert await late.next() == ("t/a", b"new")


async def test_a_client_that_stops_reading_costs_bounded_memory_and_holds_up_nobody():
    subscribe = packet(0x82, b"\0\1\0\1t\0")
    async with embedded() as server, raw(server, connect() + subscribe) as stalled:
        await asyncio.wait_for(stalled.readexactly(9), PATIENCE)
        async with Listener(at(server.port), "t") as sender:
            for _ in range(100):
                sender.publish("t", bytes(MAX_MESSAGE))
                await sender.next()
            unsent = [one._writer.transport.get_write_buffer_size() for one in server._clients]
    assert 1 << 19 < max(unsent) < 1 << 21


async def test_subscriptions_are_limited():
    async with embedded(subscriptions=2) as server:
        with pytest.raises(BrokerError, match="does not let you onto"):
            await Listener(at(server.port), "a", "b", "c").open()


async def test_both_ends_send_small_packets_at_once():
    async with embedded() as server, Listener(at(server.port)) as link:
        ends = [client._writer.get_extra_info("socket") for client in server._clients]
        ends.append(link._connection._client.socket())
        assert [end.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY) > 0 for end in ends] == [
            1,
            1,
        ]


async def test_an_empty_broker_waits_for_a_lost_client_but_not_for_one_that_said_goodbye():
    async with embedded(goodbye_grace=0, lost_grace=3600) as server:
        async with Listener(at(server.port)):
            assert not server.deserted
        await eventually(lambda: server.deserted)
        async with raw(server, connect()) as lost:
            await asyncio.wait_for(lost.readexactly(4), PATIENCE)
        await eventually(lambda: server.clients == 0)
        assert not server.deserted


def test_a_taken_port_is_an_error_only_if_it_was_asked_for():
    with listen_on(LOOPBACK, 0) as taken:
        port = taken.getsockname()[1]
        with listen_on(LOOPBACK, USUAL_PORT, prefer_port=port) as other:
            assert other.getsockname()[1] != port
        with pytest.raises(BrokerError, match=f"{port} .the port is taken"):
            listen_on(LOOPBACK, port)


async def test_a_released_broker_serves_its_last_client_and_then_exits():
    broker = await start_broker((LOOPBACK, 0))
    try:
        assert str(broker.pid) in broker.how_to_stop
        assert advertised(broker, None) == broker.address == at(broker.port)
        assert advertised(broker, "example.org").place == f"example.org:{broker.port}"
        assert advertised(broker, "example.org:99").place == "example.org:99"
        with pytest.raises(InviteError, match="can't reach"):
            advertised(broker, "0.0.0.0")
        with pytest.raises(BrokerError, match="port is taken"):
            await start_broker((LOOPBACK, broker.port))
        async with Listener(broker.address, "t") as link:
            broker.release()
            link.publish("t", b"hello")
            assert await link.next() == ("t", b"hello")
        await eventually(lambda: not broker.running)
    finally:
        broker.stop()


def test_the_broker_s_process_asks_for_a_selector_loop_whatever_the_system_s_usual_one():
    program = (
        "import asyncio, runpy; asyncio.events.new_event_loop = None; "
        "runpy.run_module('honor_net.broker.__main__', run_name='__main__')"
    )
    command = [sys.executable, "-c", program, "127.0.0.1", "0", "0"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        try:
            assert process.stdout.readline().startswith(b'{"port"')
        finally:
            process.kill()
