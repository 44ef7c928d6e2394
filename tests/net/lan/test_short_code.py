"""The trade of a code for an invite, on loopback and by a simulated clock."""

import asyncio
from contextlib import asynccontextmanager
from dataclasses import replace

import msgpack
import pytest

from honor_net.address import LOOPBACK, parse_broker
from honor_net.errors import (
    CodeOffError,
    InviteError,
    NearbyError,
    TooManyTriesError,
    WrongCodeError,
)
from honor_net.invite import Invite
from honor_net.lan import client, fetch_invite, is_short_code, messages, room_list, server
from honor_net.lan.key_exchange import KeyExchange
from honor_net.lan.messages import Description, Proof, Refusal, Reply, Sealed, Start
from honor_net.lan.room_list import RoomList
from honor_net.lan.server import RoomServer
from honor_net.lan.short_code import ShortCode
from tests.support.mqtt import eventually, proxy
from tests.support.nearby import LISTING

RIGHT, WRONG = "0421", "4821"
INVITE = Invite.new(parse_broker("mqtts://friends:hunter2@mqtt.example.org"))


class Host(RoomServer):
    def __init__(self):
        self.now, self.went_off, self.listing, self.welcome = 0.0, [], LISTING, True
        super().__init__(
            ShortCode(RIGHT, lambda: self.now),
            lambda: self.listing,
            lambda reached: INVITE,
            lambda address: self.welcome,
            lambda: self.went_off.append(True),
        )

    async def ask(self):
        return await client.describe(self.id, LOOPBACK, self.port, 60)

    async def begin(self, digits):
        """Go as far as the room's reply. Gives the connection, and the proof to send next."""
        reader, writer = await asyncio.open_connection(LOOPBACK, self.port)
        exchange = KeyExchange(digits, self.id, guest=True)
        messages.write(writer, Start(messages.VERSION, self.id, exchange.element))
        return reader, writer, Proof(exchange.finish((await messages.read(reader)).element).proof)


@pytest.fixture
async def host():
    host = Host()
    await host.listen(LOOPBACK, 0)
    host.room = await host.ask()
    yield host
    await host.close()


@asynccontextmanager
async def impostor(*answers):
    """A port that gives these answers, whatever it is asked."""

    async def serve(reader, writer):
        for answer in answers:
            await messages.read(reader)
            messages.write(writer, answer)
        writer.close()

    async with await asyncio.start_server(serve, LOOPBACK, 0) as listening:
        yield listening.sockets[0].getsockname()[1]


async def finish(reader, writer, proof):
    messages.write(writer, proof)
    answer = await messages.read(reader)
    writer.close()
    return answer


@pytest.mark.parametrize("text", ["0421", " 04 21\n", "0-4–2-1", "０４２１", "٠٤٢١", '"0421".'])
async def test_a_code_is_taken_as_people_type_it(host, text):
    assert is_short_code(text)
    assert str(await fetch_invite(host.room, text)) == str(INVITE)


@pytest.mark.parametrize("text", ["", "421", "04210", "O421", "1.2.3.4", "04/21", "7KQ2-M9XD"])
async def test_anything_else_is_not_a_code_and_costs_no_try(host, text):
    assert not is_short_code(text)
    with pytest.raises(InviteError, match="four digits"):
        await fetch_invite(host.room, text)
    assert host.code.tries_left(LOOPBACK) == 5


async def test_no_secret_is_on_the_wire_and_the_invite_has_no_password(host):
    wire = bytearray()

    async def carry(data, to_client):
        wire.extend(data)
        return data

    async with proxy(host.port, carry) as port:
        room = await client.describe(host.id, LOOPBACK, port, 60)
        invite = await fetch_invite(room, RIGHT)
    assert (invite.code, invite.address.password) == (INVITE.code, None)
    wire = wire.replace(host.id.encode(), b"")
    for secret in (RIGHT, "hunter2", "example.org", str(INVITE)[-9:], INVITE.topic[6:]):
        assert secret.encode() not in wire


async def test_five_wrong_tries_shut_an_address_out_for_ten_minutes(host):
    for said in ("4 tries", "3 tries", "2 tries", "1 try", "Wait 6 minutes"):
        await fetch_invite(host.room, RIGHT)
        with pytest.raises(WrongCodeError, match=f"Fox's room has another code.\n.*{said}"):
            await fetch_invite(host.room, WRONG)
        host.now += 60
    host.now = 599
    with pytest.raises(TooManyTriesError, match="Wait 1 minute,"):
        await fetch_invite(host.room, RIGHT)
    assert host.code.tries_left("192.0.2.7") == 5
    host.now = 600
    assert await fetch_invite(host.room, RIGHT)
    assert host.code.tries_left(LOOPBACK) == 1


async def test_thirty_wrong_tries_turn_the_code_off_until_it_is_renewed(host):
    for number in range(29):
        host.code.count_wrong(f"192.0.2.{number}")
    await fetch_invite(host.room, RIGHT)
    for digits in (WRONG, RIGHT):
        with pytest.raises(CodeOffError, match="renew"):
            await fetch_invite(host.room, digits)
        host.now += 1e6
    assert host.went_off == [True]
    host.code = host.code.renewed()
    assert await fetch_invite(host.room, host.code.digits)
    with pytest.raises(WrongCodeError, match="4 tries"):
        await fetch_invite(host.room, RIGHT)


async def test_a_try_counts_if_the_guesser_hangs_up_or_falls_silent(host, monkeypatch):
    (await host.begin(WRONG))[1].close()
    await eventually(lambda: host.code.tries_left(LOOPBACK) == 4)
    monkeypatch.setattr(server, "CONNECTION_SECONDS", 1)
    reader, writer, _ = await host.begin(WRONG)
    assert await reader.read() == b""
    assert host.code.tries_left(LOOPBACK) == 3
    writer.close()


async def test_tries_made_at_once_are_held_to_the_same_limit(host):
    begun = [await host.begin(digits) for digits in [WRONG] * 6 + [RIGHT]]
    assert [(await finish(*one)).why for one in begun] == ["wrong"] * 5 + ["wait"] * 2


async def test_many_right_tries_at_once_all_get_in(host):
    assert len(set(await asyncio.gather(*(fetch_invite(host.room, RIGHT) for _ in range(8))))) == 1
    assert host.code.tries_left(LOOPBACK) == 5


async def test_a_try_begun_before_a_renewal_does_not_get_the_new_invite(host):
    begun = await host.begin(RIGHT)
    host.code = host.code.renewed()
    assert await finish(*begun) == Refusal("wrong", 5)


async def test_connections_are_limited(host, monkeypatch):
    monkeypatch.setattr(server, "MAX_PER_ADDRESS", 2)
    begun = [await host.begin(RIGHT) for _ in range(2)]
    with pytest.raises(NearbyError, match="too many callers"):
        await fetch_invite(host.room, RIGHT)
    assert [type(await finish(*one)) for one in begun] == [Sealed, Sealed]
    assert await fetch_invite(host.room, RIGHT)


def framed(fields):
    data = msgpack.packb(fields)
    return len(data).to_bytes(2, "big") + data


async def test_junk_is_dropped_and_the_room_goes_on(host):
    start = {"type": "start", "version": 1, "room": host.id}
    for junk in (
        b"\xff\xff",
        b"\0\0",
        b"GET / HTTP/1.1\r\n\r\n",
        b"\x10\0" + b"\x91" * 4096,
        framed({"type": "proof", "tag": b""}),
        framed(start | {"element": b"A"}),
        framed(start | {"element": b"A" + bytes(32)}),
        framed(start | {"element": b"B" * 33}),
    ):
        reader, writer = await asyncio.open_connection(LOOPBACK, host.port)
        writer.write(junk)
        assert await reader.read() == b""
        writer.close()
    assert await fetch_invite(host.room, RIGHT)


async def test_each_other_refusal_has_its_own_error(host):
    with pytest.raises(NearbyError, match="has closed"):
        await fetch_invite(replace(host.room, id="0" * 16), RIGHT)
    element = KeyExchange(WRONG, host.id, guest=False).element
    for answers, said in (
        ([Refusal("version")], "another release"),
        ([Sealed(bytes(80))], "can't be trusted"),
        ([Reply(b"B" + bytes(32))], "can't be trusted"),
        ([Reply(element), Sealed(bytes(80))], "can't be trusted"),
    ):
        async with impostor(*answers) as port:
            with pytest.raises(NearbyError, match=said):
                await fetch_invite(replace(host.room, port=port), RIGHT)
    host.welcome = False
    with pytest.raises(NearbyError, match="does not answer"):
        await fetch_invite(host.room, RIGHT)


async def test_a_description_is_made_safe_to_show(host):
    said = replace(LISTING, name="\x1b[2JOwl\n", players=("x" * 500,))
    async with impostor(Description("id", said)) as port:
        room = await client.describe("id", LOOPBACK, port, 60)
        assert await client.describe("another", LOOPBACK, port, 60) is None
    assert (room.host, room.players) == ("[2JOwl", ("x" * 40,))
    host.listing = replace(LISTING, players=("\U0001f98a" * 99,) * 99)
    assert len((await host.ask()).players) == messages.MAX_PLAYERS


async def test_a_list_follows_a_room_for_as_long_as_it_answers(host, monkeypatch):
    assert room_list.MISSES * (room_list.POLL_SECONDS + room_list.ANSWER_SECONDS) < 10
    monkeypatch.setattr(room_list, "POLL_SECONDS", 0.01)
    monkeypatch.setattr(room_list, "SLOW_POLL_SECONDS", 0.01)

    async def resolve(room_id):
        return [(LOOPBACK, host.port)]

    found = RoomList(resolve, lambda: None)
    # Rooms that never answer can't keep a real one off the list.
    for number in range(room_list.MAX_ROOMS):
        found.add(f"{number:016x}")
    found.add(host.id)
    for number in range(room_list.MAX_ROOMS):
        found.remove(f"{number:016x}")
    await eventually(lambda: found.rooms == [host.room])
    host.listing = replace(LISTING, game="sticky-pit")
    await eventually(lambda: [room.game for room in found.rooms] == ["sticky-pit"])
    host.welcome = False
    await eventually(lambda: not found.rooms)
    assert not found.unreachable
    host.welcome = True
    await eventually(lambda: found.rooms)
    await found.close()
