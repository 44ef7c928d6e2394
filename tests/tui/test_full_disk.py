"""A joiner whose disk fills up, and stays full."""

import asyncio
import errno
import json
import os

from honor_net import opening
from honor_net.status import Phase, Player
from honor_net.storage.saved_game import load_game
from honor_tui.cli import headless
from tests.support.app import plan_for
from tests.support.mqtt import at, embedded
from tests.support.shelves import BOT, SHORT


async def test_an_incomplete_save_is_a_failure_and_is_not_named_as_the_result(monkeypatch, capsys):
    monkeypatch.setattr(headless, "run_until_stopped", lambda work: work())
    joined, write = asyncio.Future(), os.write

    async def join():
        hen = await opening.join(fox.invite, Player("Hen"), BOT)
        joined.set_result(hen)
        return hen

    async with embedded() as server:
        plan = plan_for("amulet", "you,open", rules=SHORT, away_after=2)
        fox = await opening.host(plan, BOT, broker=at(server.port))
        status = asyncio.create_task(headless.run_headless(join))
        hen = await joined
        await fox._session.driver.until(lambda: fox._session.driver.peer.hindrance is None)
        fox.start()
        await hen.until(lambda status: status.phase is Phase.PLAYING)
        handle = hen._session.files.save._file.fileno()

        def full(descriptor, data):
            if descriptor == handle:
                raise OSError(errno.ENOSPC, "No space left on device")
            return write(descriptor, data)

        with monkeypatch.context() as patch:
            patch.setattr(os, "write", full)
            await status
        await fox.until(lambda status: status.phase is Phase.OVER)
        parting = await fox.close()
    out, errors = capsys.readouterr()
    result = json.loads(out.splitlines()[-1])
    assert not load_game(hen.save).finished
    assert (status.result(), result["save"], result["state_hash"]) == (1, None, fox.state_hash)
    assert "lacks the last moves" in errors
    assert "Hen may have missed the end" in parting
