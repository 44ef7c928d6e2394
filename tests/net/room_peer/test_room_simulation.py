import pytest

from harness.simulation.promises import BrokenPromiseError
from harness.simulation.room_scenarios import (
    SCENARIOS,
    ended_by_a_new_host,
    removal_in_a_split,
    simulate_room,
)
from honor_net.room_peer.moving import Moving
from honor_net.room_peer.succession import Succession

pytestmark = pytest.mark.usefixtures("dash")


@pytest.mark.parametrize("seed", range(len(SCENARIOS)))
def test_no_fault_breaks_a_rooms_promise(seed):
    assert simulate_room(seed)["games in rooms"] >= 2


def test_two_hosts_who_never_give_way_are_caught(monkeypatch):
    monkeypatch.setattr(Succession, "accepts", lambda *claim: False)
    monkeypatch.setattr("harness.simulation.room_scenarios.TIME_TO_UNITE", 60)
    with pytest.raises(BrokenPromiseError, match="come together"):
        simulate_room(next(n for n, s in enumerate(SCENARIOS) if s[0] is ended_by_a_new_host))


def test_a_removal_that_keeps_the_code_is_caught(monkeypatch):
    remove = Moving.remove
    monkeypatch.setattr(
        Moving, "remove", lambda self, key, _: remove(self, key, self._context.state.topic)
    )
    seed = next(n for n, (scenario, _) in enumerate(SCENARIOS) if scenario is removal_in_a_split)
    with pytest.raises(BrokenPromiseError, match="removed person"):
        simulate_room(seed)
