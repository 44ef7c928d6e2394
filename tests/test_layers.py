"""The boundaries that the import contracts in pyproject.toml can't see."""

import re
from pathlib import Path

from honor_core.registry import GAMES

ROOT = Path(__file__).parents[1]


def sources(folder):
    found = sorted((ROOT / folder).rglob("*.py"))
    assert found
    return found


def test_net_names_no_game():
    names = "|".join(game.replace("-", ".") for game in GAMES)
    assert [p.name for p in sources("net") if re.search(names, p.read_text("utf-8"), re.I)] == []
