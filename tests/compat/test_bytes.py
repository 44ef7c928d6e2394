"""For a table that uses nothing new, today's code writes the bytes that 1.0 wrote."""

from functools import cache

import pytest

from honor_core.house_rules import HouseRule
from honor_core.registry import find_game
from tests.compat import probes
from tests.support import released

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning")


@cache
def released_openings():
    return released.call(probes.opening_entries)


def test_a_plan_opens_its_table_with_the_same_bytes():
    assert probes.opening_entries() == released_openings()


def test_messages_and_entries_have_the_same_bytes():
    assert probes.signed_bodies() == released.call(probes.signed_bodies)


def test_a_house_rule_that_1_0_lacks_would_show_in_those_bytes(monkeypatch):
    amulet = find_game("amulet")
    added = HouseRule("jokers", "Jokers", "Wild cards.", (0, 2), 0)
    monkeypatch.setattr(type(amulet), "house_rules", (*amulet.house_rules, added))
    now = probes.opening_entries()
    changed = [name for name, entries in released_openings().items() if now[name] != entries]
    assert changed == ["amulet", "amulet, every rule"]


def test_a_seed_gives_the_same_game_and_the_same_save(tmp_path_factory):
    old = released.call(probes.seeded_games, str(tmp_path_factory.mktemp("old")))
    assert probes.seeded_games(tmp_path_factory.mktemp("new")) == old
    assert any(old[f"amulet, crossover, seed {seed}"]["rounds"] for seed in probes.SEEDS)
