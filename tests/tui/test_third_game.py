"""Follows docs/adding-a-game.md to the letter."""

import re
import sys
from importlib import import_module, invalidate_caches
from pathlib import Path

import pytest

from honor_net.storage.verify import verify
from tests.support.party import party, play_out, start

PAGE = (Path(__file__).parents[2] / "docs" / "adding-a-game.md").read_text(encoding="utf-8")


@pytest.fixture(autouse=True)
def pig(tmp_path, monkeypatch):
    files = re.findall(r"```python\n# (\S+)\n(.*?)```", PAGE, re.DOTALL)
    lines = re.findall(r'\| `(\w+)/(\w+)/registry.py` \| `(\w+)` \| `"(\w+)": "(.+?)",` \|', PAGE)
    assert (
        {path.split("/")[0] for path, _ in files} == {line[0] for line in lines} == {"core", "tui"}
    )
    for path, code in files:
        (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / path).write_text(code, encoding="utf-8")
    for top, name, table, game_id, module in lines:
        package = import_module(name)
        monkeypatch.setattr(package, "__path__", [*package.__path__, str(tmp_path / top / name)])
        monkeypatch.setitem(getattr(import_module(f"{name}.registry"), table), game_id, module)
    invalidate_caches()
    yield
    for name in [name for name in sys.modules if re.match(r"honor_\w+\.pig", name)]:
        del sys.modules[name]


async def test_a_third_game_is_hosted_from_the_home_screen_and_played_across_two_peers():
    async with party() as friends:
        fox = await friends.arrive("Fox")
        await fox.press("right", "right", "right")
        await fox.see("Push your luck.")
        await fox.press("h")
        await fox.choose("Pig")
        await fox.pick("Goal")
        await fox.press("left", "left", "enter")
        await fox.choose("The internet")
        await fox.paste(str(friends.broker))
        await fox.press("enter")
        await fox.reach("RoomLobbyPage")
        hen = await friends.enter("Hen", fox)
        await start(fox, hen)
        await hen.see("The pot holds")
        await play_out(fox, hen)
        assert max(fox.table.steps[-1].state.scores) >= 10
        assert fox.table.state_hash == hen.table.state_hash
        await hen.see(" won in ")
        assert verify(hen.table.save).sound
