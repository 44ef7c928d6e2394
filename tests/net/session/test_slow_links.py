"""Coming to a table over a link that carries 4 KB a second."""

import asyncio
from dataclasses import replace

import pytest

from honor_net import opening
from honor_net.errors import JoinError
from honor_net.status import Player
from tests.support.app import plan_for
from tests.support.mqtt import at, embedded, proxy

BYTES_A_SECOND = 4096
WORDS = 1000


def host(port, words=0, **options):
    own = tuple(f"очень длинное выражение {number:04}" for number in range(words))
    return opening.host(
        plan_for("amulet", "you,open,open,open", words=own), broker=at(port), **options
    )


async def test_a_watcher_a_joiner_and_a_resumer_each_get_a_large_log_once():
    async def come(way_in):
        carried = 0

        async def carry(data, to_client):
            nonlocal carried
            carried += len(data) * to_client
            await asyncio.sleep(len(data) / BYTES_A_SECOND)
            return data

        async with proxy(server.port, carry) as port:
            table = await way_in(replace(fox.invite, address=at(port)))
            # Whatever copies had been asked for would come before this.
            await table._session.driver.until(
                lambda: table._session.driver.peer._parts.heartbeats.fresh()
            )
            own_words = table.status.own_words
            await table.close(cut_off=True)
        return own_words, carried

    async with embedded() as server:
        fox = await host(server.port, words=WORDS)
        log = fox._session.driver.peer._context.log
        size = sum(len(node.entry.raw) for node in log.chain)
        owl = await opening.join(fox.invite, Player("Owl"))
        await owl.close(cut_off=True)
        owl.save.unlink()
        try:
            results = await asyncio.gather(
                come(opening.watch),
                come(lambda invite: opening.join(invite, Player("Hen"))),
                come(lambda invite: opening.join(invite, Player("Owl"))),
            )
        finally:
            await fox.close(cut_off=True)
    # One entry outlasts both the search for a table and a peer's memory of whom it asked.
    assert max(len(node.entry.raw) for node in log.chain) > 11 * BYTES_A_SECOND
    for own_words, carried in results:
        assert own_words == WORDS
        assert carried < 1.6 * size


async def test_a_player_on_a_slow_link_sends_a_long_answer_once():
    sent = 0

    async def carry(data, to_client):
        nonlocal sent
        sent += len(data) * (not to_client)
        await asyncio.sleep(len(data) / BYTES_A_SECOND)
        return data

    async with embedded() as server, proxy(server.port, carry) as port:
        fox = await host(port, words=300)
        size = sum(len(node.entry.raw) for node in fox._session.driver.peer._context.log.chain)
        try:
            # A seat is given out behind whatever copies were sent.
            hen = await opening.join(replace(fox.invite, address=at(server.port)), Player("Hen"))
            await hen.close(cut_off=True)
        finally:
            await fox.close(cut_off=True)
    assert 3 * BYTES_A_SECOND < size < sent < 2 * size


async def test_a_table_whose_log_never_comes_is_still_known_to_be_there(monkeypatch):
    monkeypatch.setattr("honor_net.session.finding.STALL_SECONDS", 0.2)
    async with embedded() as server:
        fox = await host(server.port, public="friday")
        monkeypatch.setattr(fox._session.driver.peer._parts.catchup, "hear_ask", lambda *ask: None)
        try:
            with pytest.raises(JoinError, match="table is there, but its game did not arrive"):
                await opening.watch(fox.invite)
            with pytest.raises(JoinError, match="already open"):
                await host(server.port, public="friday")
        finally:
            await fox.close(cut_off=True)
