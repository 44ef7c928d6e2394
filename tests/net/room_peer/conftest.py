import pytest

from harness.simulation.room_promises import RoomPromises
from harness.simulation.room_world import RoomWorld


@pytest.fixture
def world(dash):
    world = RoomWorld(seed=1)
    world.promises = RoomPromises(world)
    return world
