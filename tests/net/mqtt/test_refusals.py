"""A broker that is there but will not carry the table, and what each person is told."""

import asyncio
import signal
from contextlib import AsyncExitStack

import pytest

from harness import brokers
from honor_net import opening
from honor_net.address import LOOPBACK, parse_broker
from honor_net.errors import BrokerError
from honor_net.invite import Invite
from honor_net.status import Connection, Player
from tests.support.app import plan_for
from tests.support.mqtt import PATIENCE, Listener, at, embedded, proxy

OPEN, READ_ONLY = "topic readwrite honor/#\n", "topic read honor/#\n"


@pytest.fixture
async def keep():
    async with AsyncExitStack() as stack:

        async def kept(opener):
            table = await opener
            stack.push_async_callback(table.close, cut_off=True)
            return table

        yield kept


def host(address):
    return opening.host(plan_for("amulet", "you,open", away_after=5), broker=address)


def mosquitto(folder, port, *lines):
    return brokers.mosquitto_with("\n".join([f"listener {port} {LOOPBACK}", *lines, ""]), folder)


async def told(table, words):
    async with asyncio.timeout(PATIENCE):
        return await table.until(lambda status: words in (status.problem or ""))


async def recovered(table):
    async with asyncio.timeout(PATIENCE):
        await table.until(lambda s: s.connection is Connection.ONLINE and s.problem is None)


async def test_nobody_is_let_in_by_a_broker_that_drops_their_messages(tmp_path, keep):
    port, acl, passwords = brokers.free_port(), tmp_path / "acl", tmp_path / "passwords"
    acl.write_text(f"{READ_ONLY}user {brokers.USER}\n{OPEN}")
    brokers.make_passwords(passwords)
    lines = ("allow_anonymous true", f"acl_file {acl}", f"password_file {passwords}")
    with mosquitto(tmp_path, port, *lines):
        allowed = parse_broker(f"{brokers.USER}@{LOOPBACK}:{port}").with_password(brokers.PASSWORD)
        invite = Invite(at(port), (await keep(host(allowed))).invite.code, None)
        ways_in = (host(at(port)), opening.join(invite, Player("Hen")), opening.watch(invite))
        errors = await asyncio.gather(*map(keep, ways_in), return_exceptions=True)
    for error in errors:
        assert isinstance(error, BrokerError)
        assert "drops the messages" in str(error) and "ACL" in str(error)


async def test_an_access_list_that_changes_is_named_until_it_changes_back(tmp_path, keep):
    port, acl = brokers.free_port(), tmp_path / "acl"
    acl.write_text(OPEN)
    with mosquitto(tmp_path, port, "allow_anonymous true", f"acl_file {acl}") as broker:
        fox = await keep(host(at(port)))
        acl.write_text(READ_ONLY)
        broker.send_signal(signal.SIGHUP)
        await told(fox, "drops the messages")
        acl.write_text(OPEN)
        broker.send_signal(signal.SIGHUP)
        await recovered(fox)


async def test_a_changed_password_is_named_until_it_changes_back(tmp_path, keep):
    port, passwords = brokers.free_port(), tmp_path / "passwords"
    address = parse_broker(f"{brokers.USER}@{LOOPBACK}:{port}").with_password(brokers.PASSWORD)
    brokers.make_passwords(passwords)
    with mosquitto(tmp_path, port, f"password_file {passwords}") as broker:
        fox = await keep(host(address))
        bat = await keep(opening.watch(fox.invite))
        brokers.make_passwords(passwords, "another")
        broker.send_signal(signal.SIGHUP)
        assert "honor resume" in (await told(fox, "refused the password")).problem
        assert "watch again" in (await told(bat, "refused the password")).problem
        brokers.make_passwords(passwords)
        broker.send_signal(signal.SIGHUP)
        await recovered(fox)


async def test_an_expired_certificate_is_named_and_a_broker_that_is_down_is_not(tmp_path, keep):
    port = brokers.free_port()
    brokers.make_certificates(tmp_path)
    lines = [f"certfile {tmp_path / 'broker.crt'}", f"keyfile {tmp_path / 'broker.key'}"]
    with mosquitto(tmp_path, port, "allow_anonymous true", *lines):
        fox = await keep(host(parse_broker(f"mqtts://{LOOPBACK}:{port}", tmp_path / "ca.crt")))
    brokers.expire_certificate(tmp_path)
    with mosquitto(tmp_path, port, "allow_anonymous true", *lines):
        assert "--cafile" not in (await told(fox, "certificate has expired")).problem
    await told(fox, "Reconnecting")


async def test_a_broker_that_hangs_up_on_each_message_is_named():
    async def carry(data, to_client):
        if b"forbidden" in data:
            raise ConnectionResetError
        return data

    async with (
        embedded() as server,
        proxy(server.port, carry) as port,
        Listener(at(port), "t") as link,
    ):
        assert await link.probe("t", b"allowed") is None
        assert "hangs up on the messages" in str(await link.probe("t", b"forbidden"))
        assert link.heard.empty()


async def test_a_broker_that_stalls_is_not_taken_for_one_that_drops_messages(keep):
    flowing = asyncio.Event()

    async def carry(data, to_client):
        # A PUBLISH, and all that is behind it.
        if to_client and data[0] == 0x30:
            await flowing.wait()
        return data

    async with embedded() as server, proxy(server.port, carry) as port:
        fox = await keep(host(at(port)))
        await told(fox, "Reconnecting")
        flowing.set()
        await recovered(fox)
