"""At a large table, a gateway's peers take in several messages for each tick."""

import asyncio
from unittest.mock import MagicMock

import pytest

from honor_net.session.driver import Driver


@pytest.mark.parametrize(
    ("members", "shares_machine", "ticks"), [(24, True, 1), (4, True, 5), (24, False, 5)]
)
async def test_every_message_is_heard_at_once_and_ticked_soon(
    members, shares_machine, ticks, monkeypatch
):
    monkeypatch.setattr("honor_net.session.driver.clock", lambda: 100.0)
    timers, peer = [], MagicMock(steps=())
    peer.state.members, peer.at.return_value = range(members), peer
    peer.take_output.return_value = [], [], None
    driver = Driver(peer, shares_machine)
    await driver.caught_up()
    peer.tick.reset_mock()
    driver._loop = MagicMock(call_soon=asyncio.get_running_loop().call_soon)
    driver._loop.call_later = lambda *timer: timers.append(timer) or MagicMock()
    for number in range(1, 6):
        driver.receive(b"message")
        assert peer.receive.call_count == number
        await driver.caught_up()
    for seconds, ring in timers:
        assert seconds == pytest.approx(0.2)
        ring()
    await driver.caught_up()
    assert peer.tick.call_count == ticks
