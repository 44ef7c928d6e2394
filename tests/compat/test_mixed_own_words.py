"""Alternatives and notes at a table where a person plays with release 1.0."""

import asyncio

from harness.simulation.moves import BOX
from honor_core.game import Choice
from honor_net import opening
from honor_net.status import Phase
from tests.support.app import plan_for
from tests.support.machines import GAME_SECONDS
from tests.support.mqtt import at, embedded

ENTRY = "sofa/settee (furniture)"
# It plays as a person does: it draws the word on offer, and guesses "settee".
OLD_PLAYER = """
import asyncio
from honor_core.game import Choice
from honor_core.sketch.marks import Mark, Tool
from honor_net import opening
from honor_net.invite import parse_invite
from honor_net.status import Player

async def main():
    table = await opening.join(parse_invite(sys.argv[1]), Player("Hen"))
    played = None
    while True:
        status = await table.until(
            lambda s: len(table.steps) != played
            and (s.round.drawing or s.round.started if s.round else s.my_move)
        )
        played = len(table.steps)
        if status.round and status.round.drawing:
            table.pick_word(status.round.offers[0])
            table.draw(Mark(Tool.PEN, ((1, 1), (60, 30))))
        elif status.round:
            table.guess("settee")
        elif isinstance(status.need, Choice):
            table.choose(max(status.need.options, key=lambda each: "drawer" in repr(each)))
        else:
            table.roll()

asyncio.run(main())
"""


def records(table):
    return {step.drawing.drawer: step.drawing.record for step in table.steps if step.drawing}


async def test_an_alternative_wins_whichever_release_draws(machines):
    rules = {"sketch": "on", "timer": 180}
    async with embedded() as server, asyncio.timeout(GAME_SECONDS):
        plan = plan_for("amulet", "you,open", seed=1, rules=rules, words=(ENTRY,), away_after=600)
        table = await opening.host(plan, broker=at(server.port))
        machines.script(OLD_PLAYER).run("Hen", table.invite)
        await table.until(lambda status: status.seats[1].name)
        table.start()
        played = None
        while len(records(table)) < 2:
            status = await table.until(
                lambda s, played=played: (
                    len(table.steps) != played
                    and (s.round.drawing or s.round.started if s.round else s.my_move)
                )
            )
            played = len(table.steps)
            assert status.phase is Phase.PLAYING
            if status.round and status.round.drawing:
                table.pick_word(ENTRY)
                table.draw(BOX)
            elif status.round:
                table.guess("settee")
            elif isinstance(status.need, Choice):
                table.choose(max(status.need.options, key=lambda each: "drawer" in repr(each)))
            else:
                table.roll()
        ours, theirs = records(table)[0], records(table)[1]
        assert not table.status.features
        await table.close()
    assert ours.guessed and (ours.word, ours.guesses[0].text) == ("sofa", "settee")
    assert theirs.guessed and [guess.text for guess in theirs.guesses] == ["settee", ENTRY]
