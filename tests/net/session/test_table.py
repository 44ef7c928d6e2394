"""Coming to a table and leaving it, on purpose and by being cut off."""

import asyncio

import pytest

from honor_net import opening
from honor_net.session.driver import Driver
from honor_net.status import Phase, Player, Presence
from tests.support.app import plan_for
from tests.support.mqtt import at, embedded


@pytest.fixture
async def pair():
    async with embedded() as server:
        fox = await opening.host(plan_for("amulet", "you,open"), broker=at(server.port))
        tables = [fox, await opening.join(fox.invite, Player("Hen"))]
        yield tables
        for table in tables:
            await table.close()


@pytest.mark.parametrize("cut_off", [False, True])
async def test_only_a_goodbye_hands_the_seat_to_a_bot_at_once(pair, cut_off):
    fox, hen = pair
    fox.start()
    await hen.until(lambda status: status.phase is Phase.PLAYING)
    await hen.close(cut_off=cut_off)
    pair.append(await opening.watch(fox.invite))
    if cut_off:
        assert fox.status.seats[1].presence is not Presence.AWAY
        assert not fox._session.driver.peer._parts.heartbeats.has_left(hen._session.driver.peer.key)
    else:
        await fox.until(lambda status: status.seats[1].presence is Presence.AWAY)
        assert "Hen left the table. A bot plays for them." in [n for s in fox.steps for n in s.news]


async def test_only_a_change_of_hold_costs_a_tick(pair, monkeypatch):
    ticks = []
    with monkeypatch.context() as patch:
        patch.setattr(pair[0]._session.driver, "poke", lambda: ticks.append(busy))
        for busy in (False, True, True, False, False):
            pair[0].hold(busy)
    assert ticks == [True, False]


async def test_a_host_who_is_cut_off_in_the_lobby_gets_it_back(pair):
    fox, hen = pair
    await fox.close(cut_off=True)
    pair.append(fox := await opening.resume(fox.save))
    assert fox.status.hosting and fox.status.names == ("Fox", "Hen")
    await fox._session.driver.until(lambda: fox._session.driver.peer.hindrance is None)
    fox.start()
    assert (await hen.until(lambda status: status.phase is not Phase.LOBBY)).phase is Phase.PLAYING


async def test_a_table_has_its_status_however_soon_its_log_arrives(pair, monkeypatch):
    async def at_the_first_moment(driver, condition, seconds=None):
        while not condition():
            await asyncio.sleep(0)
        return True

    with monkeypatch.context() as patch:
        patch.setattr(Driver, "until", at_the_first_moment)
        pair.append(await opening.watch(pair[0].invite))
    assert pair[-1].status.names == ("Fox", "Hen")
