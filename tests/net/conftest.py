import pytest

from honor_core.registry import GAMES
from tests.support.faults.world import DASH, World


@pytest.fixture
def dash(monkeypatch):
    for game_id, module in DASH.items():
        monkeypatch.setitem(GAMES, game_id, module)


@pytest.fixture
def world(dash):
    return World(seed=1)
