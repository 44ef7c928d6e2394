"""A game of Doodle between bots is the same in a sim, in the sim's save and at a table."""

import pytest

from honor_core.doodle import GAME
from honor_core.house_rules import settle
from honor_core.simulation import play_game
from honor_net import opening
from honor_net.plan import Pilot, Plan
from honor_net.storage.saved_game import load_game
from honor_net.storage.sim_saves import save_bot_game

SEATS = ("medium", "easy", "medium")
RULES = settle(GAME.house_rules, {"laps": 1})


def simulated(path, guess_rate=None):
    outcome = play_game(GAME, RULES, SEATS, 7, guess_rate)
    save_bot_game(path, GAME, RULES, SEATS, 7, outcome.answers)
    saved = load_game(path)
    assert saved.winner == outcome.winner and any(saved.steps[-1].scores)
    return saved


async def test_a_seed_gives_the_same_game_at_a_table(tmp_path):
    table = await opening.play(Plan(GAME, SEATS, (), RULES, 7), Pilot(pace=0), keep=False)
    await table.until_ended()
    await table.close()
    assert table.state_hash == simulated(tmp_path / "sim.honor").state_hash


@pytest.mark.parametrize("guess_rate", [0.4, 1])
def test_a_game_of_coin_tosses_is_saved_whole(tmp_path, guess_rate):
    assert simulated(tmp_path / "sim.honor", guess_rate).finished
