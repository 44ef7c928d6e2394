"""Side guesses, accepted guesses and other languages at a table where release 1.0 has a seat."""

import asyncio

import pytest

from harness.simulation.moves import BOX
from honor_core.game import Choice
from honor_core.sketch.guessable import first_words
from honor_core.sketch.record import Guess, Verdict
from honor_net import opening
from honor_net.errors import NotNowError
from honor_net.plan import Pilot
from honor_net.status import Phase
from honor_net.updates import Noticed
from tests.support.app import plan_for
from tests.support.machines import GAME_SECONDS
from tests.support.mqtt import at, embedded


def open_round(status):
    return status.round if status.round and status.round.started else None


async def draw_for_the_watcher(table, watcher):
    view = table.status.round
    assert view.language == "en" and set(view.offers) <= set(first_words())
    table.pick_word("sword")
    await watcher.until(lambda status: open_round(status) and status.round.guessing_along)
    watcher.guess("sword")
    await table.until(lambda status: status.round.got_along)
    assert not table.status.round.acceptable
    with pytest.raises(NotNowError, match="Hen must upgrade"):
        table.accept(Guess("knife", Verdict.WRONG, 1))
    # The bot of 1.0 has had nothing to look at, so it could not end the round before this.
    table.draw(BOX)
    table.done_drawing()


async def test_it_plays_on_unaware_of_side_guesses(machines):
    rules = {"length": 28, "sketch": "on", "timer": 180}
    async with embedded() as server, asyncio.timeout(GAME_SECONDS):
        plan = plan_for("amulet", "you,open", rules=rules, away_after=600)
        table = await opening.host(plan, Pilot(language="de"), broker=at(server.port))
        watcher = await opening.watch(table.invite, "Bat")
        old = machines.released.pilot("Hen", "join", table.invite)
        await table.until(lambda status: status.seats[1].name)
        heard = []
        table.subscribe(heard.append)
        table.start()
        played = None
        while True:
            status = await table.until(
                lambda s, played=played: (
                    s.phase is Phase.OVER
                    or (len(table.steps) != played and (s.my_move or is_our_round(s)))
                )
            )
            played = len(table.steps)
            if status.phase is Phase.OVER:
                break
            if status.round and status.round.drawing:
                await draw_for_the_watcher(table, watcher)
            elif status.round:
                table.give_up()
            elif isinstance(status.need, Choice):
                table.choose(status.need.options[0])
            else:
                table.roll()
        result = await asyncio.to_thread(old.result)
        await asyncio.gather(table.close(), watcher.close())
    assert any(step.drawing and step.drawing.drawer == 0 for step in table.steps)
    assert not table.status.features
    assert table.status.english_because == ("Hen",)
    assert heard.count(Noticed("Words are in English: Hen has an older release.", True)) == 1
    assert result["state_hash"] == table.state_hash
    assert not any("Bat" in line for line in old.lines)


def is_our_round(status):
    return open_round(status) or (status.round and status.round.drawing)
