"""The end screen's story, and the replay that it opens."""

import asyncio
import re

from honor_net import opening
from honor_net.plan import Pilot
from honor_tui.kit.story import choices_of
from honor_tui.start import OpenTable
from honor_tui.table import results
from tests.support.app import plan_for, running


def at_the_end(game_id, seats, pilot="easy", seed=1, rules=None, **options):
    async def finished(_):
        plan = plan_for(game_id, seats, seed=seed, rules=rules)
        table = await opening.play(plan, Pilot(pilot, 0))
        await table.until(lambda status: status.phase == "over")
        return table

    return running(OpenTable(finished), **options)


async def test_each_costly_choice_opens_the_replay_with_the_better_one_marked():
    async with at_the_end("sticky-pit", "you,easy,easy,easy", rules={"goal": "diamond"}) as person:
        await person.see("1-3: see the better move")
        first, second, third = mistakes = person.page.story.mistakes
        assert all(place in person.text for place in ("1st", "2nd")) and "luck" in person.text
        game = person.table.game
        for key, mistake in zip("123", mistakes, strict=True):
            await person.press(key)
            await person.see(f"Better: {choices_of(game, mistake)[1]}.")
            board = person.board
            assert f"Turn {mistake.turn} of" in person.text
            assert board.painter.picked == mistake.better
            assert mistake.played in board.scene.need.options
            await person.press("enter")
            await person.until(lambda: "Better:" not in person.text and not person.board.offer)
            await person.press("escape")
            await person.reach("ResultsPage")
        await person.click(f"better {choices_of(game, second)[1]}")
        await person.reach("ReplayScreen")
        seen = set()
        for _ in range(3):
            await person.press("m")
            seen.add(person.page.mistake)
        assert seen == {first, second, third} and person.page.mistake == second


async def test_only_a_winner_here_gets_confetti_and_keys_work_before_the_story_is_ready(
    monkeypatch,
):
    thrown, ready, review = [], asyncio.Event(), results.review_in_background

    async def slowly(steps):
        await ready.wait()
        return await review(steps)

    monkeypatch.setattr(results, "paint_confetti", lambda *_: thrown.append(True))
    monkeypatch.setattr(results, "review_in_background", slowly)
    outcomes = set()
    for seed in (1, 2):
        thrown.clear()
        ready.clear()
        async with at_the_end("amulet", "you,easy", seed=seed, rules={"length": 28}) as person:
            await person.see("Working out the chances")
            await person.pick("Replay")
            assert "1st" in person.text
            ready.set()
            await person.see("luck")
            won = person.table.status.need.winner == 0
            assert bool(thrown) == won
            outcomes.add(won)
    assert outcomes == {True, False}


async def test_doodle_shows_the_scores_round_by_round():
    async with at_the_end("doodle", "you,hard", "hard", rules={"laps": 1}) as person:
        await person.see("Points after round 2 of 2")
        first, last = (step.scores[0] for step in person.table.steps if step.transition)
        assert any(row.split()[3:6] == ["Fox", str(first), str(last)] for row in person.rows)
        assert any(re.search(r"Anvil \(hard\) +\d+ +\d+", row) for row in person.rows)
        await person.press("left")
        await person.see("Points after round 1 of 2")
