"""Pauses, changes of seat and an early end, at real tables with real saves."""

import asyncio
import json

import pytest

from honor_net import opening
from honor_net.errors import SaveError
from honor_net.luck import luck
from honor_net.plan import Pilot
from honor_net.status import Phase, Player
from honor_net.storage.past_games import latest_unfinished, list_games
from honor_net.storage.saved_game import load_game
from honor_net.storage.verify import verify
from honor_tui.cli import main
from tests.support.app import plan_for
from tests.support.mqtt import at, embedded

FAST = Pilot(pace=0)


async def test_a_game_on_one_machine_is_saved_paused_and_goes_on_after_a_resume():
    table = await opening.play(plan_for("amulet", "you,easy"), FAST)
    table.pause()
    await table.close()
    table = await opening.resume(table.save, FAST)
    assert (table.status.paused_by, table.status.my_move) == ("Fox", False)
    table.unpause()
    await table.until(lambda status: status.my_move)
    await table.close()


async def test_bots_finish_a_game_whose_only_person_gives_up():
    plan = plan_for("amulet", "you,you", rules={"length": 28, "sketch": "off"})
    table = await opening.play(plan, FAST)
    table.give_up_seat()
    status = await table.until_ended()
    await table.close()
    assert (status.names, status.my_seats) == (("Medium", "Medium 2"), ())
    assert load_game(table.save).winner is not None


async def test_a_game_that_was_ended_early_counts_as_finished(capsys):
    table = await opening.play(plan_for("sticky-pit", "you,easy,easy,easy"), FAST)
    table.end_game()
    await table.close()
    (game,) = list_games()
    assert (game.finished, game.winner, game.resumable) == (True, None, False)
    assert game.ended_early and load_game(table.save).ended_early
    assert "ended by the host on turn" in verify(table.save).lines[0]
    with pytest.raises(SaveError, match="no unfinished game"):
        latest_unfinished()
    again = await opening.resume(table.save)
    assert (again.status.phase, again.status.ended_early) == (Phase.OVER, True)
    await again.close()
    assert main(["replay", str(table.save), "--json"]) == 0
    assert json.loads(capsys.readouterr().out.splitlines()[-1]) == {"ended_early": True}


async def test_a_seat_passes_from_a_guest_who_quits_to_a_watcher():
    async with embedded() as server:
        plan = plan_for("amulet", "open,you", seed=None)
        host = await opening.host(plan, FAST, broker=at(server.port))
        guest = await opening.join(host.invite, Player("Hen"), FAST)
        await host.until(lambda status: status.names[0])
        host.start()
        await guest.until(lambda status: status.can_pause)
        guest.give_up_seat()
        await guest.close()
        watcher = await opening.watch(host.invite, "Owl")
        try:
            await watcher.until(lambda status: status.free_seats)
            await host.until(lambda status: status.my_move)
            watcher.ask_for_late_seat(0, Player("Owl"))
            host.admit(watcher._driver.peer.key, 0)
            await watcher.until(lambda status: status.my_seats)
            assert luck(watcher.steps)[0].rolls == 0
            host.end_game()
            await watcher.until_ended()
        finally:
            await asyncio.gather(watcher.close(), host.close())
    assert watcher.status.names == ("Owl", "Fox")
    assert watcher.state_hash == host.state_hash and verify(host.save).sound
