"""The results on a phone tell the same story as the end screen."""

from harness.web_client import text_of
from honor_net.plan import Pilot
from honor_net.reviewing import review_steps
from honor_net.room_status import Stage
from honor_tui.kit.story import signed
from tests.support.web import until, web_party


async def test_the_results_have_the_placings_the_luck_and_the_costliest_choices(tmp_path):
    async with web_party(
        tmp_path, "amulet", "you,easy", Pilot("easy", 0), rules={"length": 28}, seed=1
    ) as party:
        eve = await party.join("Eve", watch=True)
        party.host.start()
        table = await party.table()
        await until(
            lambda: party.host.status.games_played and party.host.status.stage is Stage.LOBBY
        )
        await eve.see("cards", "Costliest choices")
        review, shown = review_steps(table.steps), text_of(eve.state["cards"])
        assert "1st" in shown and "2nd" in shown
        assert all(signed(luck) in shown for luck in review.luck)
        assert review.mistakes and f"Turn {review.mistakes[0].turn} " in shown
