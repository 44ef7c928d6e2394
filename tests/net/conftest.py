import pytest

from harness.simulation.world import DASH, World
from honor_core.registry import GAMES


@pytest.fixture
def dash(monkeypatch):
    for game_id, module in DASH.items():
        monkeypatch.setitem(GAMES, game_id, module)


@pytest.fixture
def world(dash):
    return World(seed=1)
