from honor_net.session import ticker


class Counting(ticker.Ticker):
    ticks = 0

    def _tick(self):
        self._soon = None
        self.ticks += 1
        self._end_tick(ticker.clock() + 3600)


async def test_what_can_wait_shares_one_tick_and_never_holds_up_what_cannot():
    counting = Counting()
    for expected in (1, 2):
        for _ in range(50):
            counting.poke_later(0.01)
        await counting.caught_up()
        assert counting.ticks == expected - 1
        assert await counting.until(lambda expected=expected: counting.ticks == expected, 60)
    counting.poke_later()
    counting.poke()
    await counting.caught_up()
    assert counting.ticks == 3
    counting._halt()
