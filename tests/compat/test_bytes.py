"""For a table that uses nothing new, today's code writes the bytes that 1.0 wrote."""

import json
from functools import cache

import pytest

from honor_core.house_rules import HouseRule, settle
from honor_core.registry import RULES_OF_1_0, find_game
from honor_core.simulation import play_game
from honor_core.sketch.record import COIN
from honor_net.storage.sim_saves import save_bot_game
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


def test_a_new_house_rule_changes_those_bytes_only_where_it_is_used(monkeypatch):
    amulet = find_game("amulet")
    added = HouseRule("jokers", "Jokers", "Wild cards.", (0, 2), 0)
    monkeypatch.setattr(type(amulet), "house_rules", (*amulet.house_rules, added))
    assert probes.opening_entries() == released_openings()
    monkeypatch.setitem(RULES_OF_1_0["amulet"], "jokers", (0, 2))
    now = probes.opening_entries()
    changed = [name for name, entries in released_openings().items() if now[name] != entries]
    assert changed == ["amulet", "amulet, every rule"]


def test_the_rules_that_count_as_version_1_are_those_of_1_0():
    listing = """
import json
from honor_core.registry import GAMES, find_game
print(json.dumps({g: {r.key: list(r.values) for r in find_game(g).house_rules} for g in GAMES}))
"""
    ours = {game: {k: list(v) for k, v in rules.items()} for game, rules in RULES_OF_1_0.items()}
    assert ours == json.loads(released.run(listing))


def test_a_seed_gives_the_same_rolls_and_unless_bots_draw_the_same_save(tmp_path_factory):
    old_folder, new_folder = tmp_path_factory.mktemp("old"), tmp_path_factory.mktemp("new")
    old, new = released.call(probes.seeded_games, str(old_folder)), probes.seeded_games(new_folder)
    # Bots have more words now, so a seed's rounds may go differently, and its game with them.
    drawn = [name for name, game in old.items() if any(w != COIN for w, *_ in game["verdicts"])]
    assert "amulet, crossover" in str(drawn) and len(drawn) <= 2 * len(probes.SEEDS)
    for number, (name, game) in enumerate(old.items()):
        assert probes.replayed(old_folder / f"{number}.honor").items() <= game.items()
        if name not in drawn:
            assert new[name] == game
            continue
        pairs = [(a, b) for a, b in zip(game["rolls"], new[name]["rolls"], strict=False)]
        same_dice = [a == b for a, b in pairs if a[0] == b[0]]
        assert len(same_dice) > 10 and all(same_dice)


def test_1_0_replays_a_seeded_game_with_the_newer_words(tmp_path):
    game, path = find_game("sticky-pit"), tmp_path / "game.honor"
    rules, seats = settle(game.house_rules, {"goal": "diamond", "passing": "free"}), ["easy"] * 4
    save_bot_game(path, game, rules, seats, 1, play_game(game, rules, seats, 1).answers)
    ours = probes.replayed(path)
    assert ours["verdicts"] and released.call(probes.replayed, str(path)) == ours
