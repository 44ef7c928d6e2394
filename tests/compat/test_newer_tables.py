"""Release 1.0 is asked to upgrade by whatever is newer than it, and never calls it damage."""

import asyncio
from contextlib import asynccontextmanager
from pathlib import Path

import pytest

from honor_net import opening
from honor_net.errors import NotNowError
from honor_net.status import Phase
from honor_net.wire import versions
from tests.support.app import plan_for
from tests.support.mqtt import at, embedded, eventually


@pytest.fixture(autouse=True)
def confetti(monkeypatch):
    monkeypatch.setitem(versions.FEATURES, "confetti", "confetti")


@asynccontextmanager
async def hosting(seats):
    async with embedded() as server:
        table = await opening.host(plan_for("amulet", seats), broker=at(server.port))
        try:
            yield table
        finally:
            await table.close()


async def test_it_is_told_to_upgrade_while_watching_and_at_every_way_in(machines, honor_home):
    old = machines.released
    async with hosting("you,easy") as table:
        watcher = old.run("Bat", "watch", table.invite, "--text")
        await eventually(lambda: watcher.lines)
        table.start()
        await table.until(lambda status: status.phase is Phase.PLAYING)
        table.enable("confetti")
        farewell = "Fox says: This table now uses confetti. Please upgrade"
        await eventually(lambda: any(line.startswith(farewell) for line in watcher.lines))
        late = [
            old.pilot("Hen", "join", table.invite),
            old.run("Owl", "watch", table.invite, "--text"),
        ]
        refusals = [await asyncio.to_thread(process.refusal) for process in late]
    assert "cheat" not in "".join(watcher.lines) + watcher.errors
    for command in (["verify"], ["replay", "--json"], ["resume", "--autopilot", "easy"]):
        refusals.append(old.run("Owl", *command, table.save, HONOR_HOME=str(honor_home)).refusal())
    assert [text for text in refusals if "Please upgrade" not in text or "damaged" in text] == []


@pytest.mark.parametrize("command", [["verify"], ["replay", "--json"]])
def test_it_is_told_to_upgrade_by_a_save_with_pauses_and_removals(machines, command):
    sample = Path(__file__).parents[1] / "samples/v2/requests.honor"
    assert "Please upgrade" in machines.released.run("Owl", *command, sample).refusal()


async def test_with_it_seated_the_table_stays_at_version_1_and_says_why(machines):
    async with hosting("you,open") as table:
        machines.released.pilot("Hen", "join", table.invite)
        await table.until(lambda status: status.names[1])
        with pytest.raises(NotNowError, match=r"Hen must upgrade .* confetti"):
            table.enable("confetti")
        assert table.status.outdated == ("Hen",)


async def test_it_is_told_to_upgrade_by_doodle(machines):
    sample = Path(__file__).parents[1] / "samples/v2/doodle.honor"
    async with embedded() as server:
        plan = plan_for("doodle", "you,open" + ",easy" * 20)
        table = await opening.host(plan, broker=at(server.port))
        old = [
            machines.released.pilot("Hen", "join", table.invite),
            machines.released.run("Owl", "verify", sample),
        ]
        refusals = [await asyncio.to_thread(process.refusal) for process in old]
        await table.close()
    assert all("Please upgrade" in text for text in refusals), refusals
