import json
import sys
from collections import Counter

import pytest

from honor_net.storage.saved_game import load_game
from honor_net.storage.verify import verify
from honor_tui.cli import main, sim_pool
from honor_tui.cli.sim_report import histogram


@pytest.fixture
def sim(capsys):
    def run(arguments, status=0):
        assert main(["sim", *arguments.split()]) == status
        return capsys.readouterr()

    return run


@pytest.fixture
def pooled(monkeypatch):
    """Every game but the first goes to another process."""
    monkeypatch.setattr(sim_pool, "ALONE_SECONDS", 0)


@pytest.fixture
def own_bots(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    (tmp_path / "trial_bots.py").write_text(
        "import multiprocessing, os\n"
        "class Talker:\n"
        "    def choose(self, view, options, chance):\n"
        "        print('thinking')\n"
        "        if multiprocessing.parent_process(): self.away()\n"
        "        return options[0]\n"
        "class Raiser(Talker):\n"
        "    def away(self): raise KeyError('oops')\n"
        "class Quitter(Talker):\n"
        "    def away(self): os._exit(3)\n"
    )
    yield
    sys.modules.pop("trial_bots", None)


def test_the_results_are_the_same_on_any_number_of_cores(sim, pooled):
    call = "amulet --seats easy,medium,easy --games 30 --seed 5 --json --jobs"
    alone, shared = (json.loads(sim(f"{call} {jobs}").out) for jobs in (1, 2))
    assert alone.pop("seconds") > 0 < shared.pop("seconds")
    assert alone == shared
    assert (alone["games"], len(alone["wins"]), sum(alone["wins"])) == (30, 3, 30)
    assert 30 < alone["median_turns"] <= alone["p95_turns"]


def test_the_summary_has_rates_intervals_and_a_histogram(sim):
    told = sim("sticky-pit --games 8 --seed 1 --guess-rate 0.6 --rule goal=diamond --jobs 1")
    assert told.out.startswith("Sticky Pit: 8 games in ")
    assert "(seed 1, goal=diamond, guess rate 0.6)" in told.out
    assert told.out.count("% to ") == 4
    assert all(part in told.out for part in ("95th percentile", "█", "rounds a game"))
    assert told.err == ""


def test_a_terminal_gets_a_progress_bar_that_is_wiped_at_the_end(sim, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    told = sim("amulet --games 3 --json --jobs 1")
    assert "1 of 3 games" in told.err and told.err.endswith(" \r")
    assert json.loads(told.out)["games"] == 3


def test_the_histogram_holds_every_game_in_a_few_bars():
    bars = histogram(Counter({21: 1, 38: 5, 39: 2, 140: 1}))
    assert (bars[0], bars[1], bars[-1]) == ((20, 29, 1), (30, 39, 7), (140, 149, 1))


def test_saved_games_are_sound_and_a_second_run_replaces_none(sim, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    call = (
        "amulet --seats easy,medium --games 2 --seed 1 --rule sketch=on --guess-rate 0.5 --jobs 1"
    )
    summary = json.loads(sim(f"{call} --save new/games --json").out)
    paths = sorted((tmp_path / "new/games").glob("*.honor"))
    games = [load_game(path) for path in paths]
    assert all(verify(path).sound for path in paths)
    assert [game.seats[0].kind for game in games] == ["easy", "medium"]
    winners = [game.seats[game.winner].kind for game in games]
    assert summary["wins"] == [winners.count("easy"), winners.count("medium")]
    sim(f"{call} --save new/games")
    assert len(list((tmp_path / "new/games").iterdir())) == 4


def test_a_file_in_the_way_of_the_save_folder_is_reported(sim, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "games").write_text("mine")
    assert "Can't save games in games" in sim("amulet --games 1 --save games", 1).err
    assert (tmp_path / "games").read_text() == "mine"


@pytest.mark.parametrize(
    ("call", "told"),
    [
        ("chess", "no game 'chess'"),
        ("amulet --seats you,easy", "Only bots"),
        ("amulet --seats easy", "2 to 4 seats"),
        ("amulet --seats absent:Bot,easy", "no module absent"),
        ("amulet --games 0", "--games"),
        ("amulet --jobs 0", "--jobs"),
        ("amulet --guess-rate 60", "--guess-rate"),
        ("amulet --guess-rate nan", "--guess-rate"),
        ("amulet --rule length=30", "28 to 84"),
    ],
)
def test_a_wrong_call_says_what_is_wrong(sim, own_bots, call, told):
    assert told in sim(call, 2).err


def test_what_a_bot_prints_stays_out_of_the_json(sim, own_bots):
    told = sim("amulet --seats trial_bots:Talker,easy --games 2 --json --jobs 1")
    assert json.loads(told.out)["games"] == 2
    assert "thinking" in told.err


@pytest.mark.parametrize(
    ("bot", "told"), [("Raiser", "It was game 2 of --seed 9."), ("Quitter", "ended suddenly")]
)
def test_a_failure_in_another_process_is_reported_plainly(sim, pooled, own_bots, bot, told):
    error = sim(f"amulet --seats trial_bots:{bot},easy --games 2 --seed 9 --jobs 2", 1).err
    assert told in error and "Traceback" not in error
