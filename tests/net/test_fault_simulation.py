from itertools import count, islice

import pytest

from harness.simulation.doodle_scenarios import simulate_doodle
from harness.simulation.promises import BrokenPromiseError
from harness.simulation.scenarios import SCENARIOS, lone_peer, restored_save, simulate
from honor_net.log.state import Node
from honor_net.peer.heartbeats import Heartbeats
from honor_net.peer.log_writer import LogWriter
from honor_net.peer.rolls import Rolls

pytestmark = pytest.mark.usefixtures("dash")

BLOCK = 2 * len(SCENARIOS)


@pytest.mark.parametrize("first", range(0, 8 * BLOCK, BLOCK))
def test_no_fault_breaks_a_promise(first):
    tallies = []
    for seed in range(first, first + BLOCK):
        try:
            tallies.append(simulate(seed)[0])
        except AssertionError as error:
            error.add_note(f"Replay it: scripts/soak --first {seed} --seeds 1")
            raise
    # The faults must really bite, or the promises are kept for nothing.
    for kind in ("Away", "Return", "Rewound", "fair", "faults in rounds", "restored"):
        assert sum(tally[kind] for tally in tallies), kind
    assert sum(tally[kind] for tally in tallies for kind in ("Paused", "Admitted", "removed"))
    assert 2 * sum(tally["real games"] for tally in tallies) >= len(tallies)


def test_some_seeds_are_played_through_the_pages():
    assert simulate(0)[0]["on screen"]


def test_a_seed_replays_exactly():
    assert simulate(9) == simulate(9)


def broken_by_some_seed(match, only=None):
    seeds = (s for s in count() if only in (None, SCENARIOS[s % len(SCENARIOS)][0]))
    with pytest.raises(BrokenPromiseError, match=match):
        for seed in islice(seeds, 3 * BLOCK):
            simulate(seed)


def test_a_broken_fork_rule_is_caught(monkeypatch):
    longest = property(lambda node: ((), (), node.entry.number, node.entry.hash))
    monkeypatch.setattr(Node, "rank", longest)
    monkeypatch.setattr("harness.simulation.scenarios.TIME_TO_FINISH", 400)
    broken_by_some_seed("did not finish one game|was undone")


def test_sending_an_entry_before_it_is_on_the_disk_is_caught(monkeypatch):
    save = LogWriter._save
    monkeypatch.setattr(LogWriter, "_save", lambda self, nodes, sync: save(self, nodes, False))
    broken_by_some_seed("sent before it was saved")


def test_revealing_a_secret_early_is_caught(monkeypatch):
    eager = property(lambda self: self._context.state.terms.seed is None)
    monkeypatch.setattr(Rolls, "_wanted", eager)
    broken_by_some_seed("revealed before")


def test_accusing_a_restored_save_is_caught(monkeypatch):
    monkeypatch.setattr("honor_net.peer.cheating.may_be_innocent", lambda *twins: False)
    broken_by_some_seed("an honest peer was accused", only=restored_save)


def test_a_miss_without_the_guessers_word_is_caught(monkeypatch):
    monkeypatch.setattr("honor_net.peer.sketch.timeout.is_fair_miss", lambda *round: True)
    broken_by_some_seed("logged as a miss", only=lone_peer)


def test_counting_silence_while_cut_off_is_caught(monkeypatch):
    monkeypatch.setattr(Heartbeats, "check", lambda self: setattr(self, "hearing_since", -1e9))
    broken_by_some_seed("cut off|dead broker")


def test_no_fault_breaks_a_promise_in_doodle():
    tallies = [simulate_doodle(seed, size)[0] for seed, size in enumerate((3, 3, 3, 4, 4))]
    for kind in ("Scored", "voted skips", "Away", "Return", "Rewound", "points", "translated"):
        assert sum(tally[kind] for tally in tallies), kind


def test_doodle_is_played_by_24_peers_amid_faults():
    assert simulate_doodle(0, size=24, hurried=True)[0]["Scored"] > 12


def test_a_seed_of_doodle_replays_exactly():
    assert simulate_doodle(1, size=3) == simulate_doodle(1, size=3)
