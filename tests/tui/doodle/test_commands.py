"""Doodle with no screen."""

import json

import pytest

from honor_tui.cli import main


@pytest.fixture
def lines(capsys):
    def run(*arguments):
        assert main(list(arguments)) == 0
        return capsys.readouterr().out.splitlines()

    return run


def test_the_result_the_replay_and_verify_agree_on_the_scores(lines):
    *told, last = lines("play", "doodle", "--seed", "3", "--autopilot", "hard", "--pace", "0")
    result = json.loads(last)
    scores = result["scores"]
    assert len(scores) == 4 and result["winner"] == scores.index(max(scores))
    _, *turns = map(json.loads, lines("replay", result["save"], "--json"))
    assert len(turns) == result["turns"] == 8
    assert [sum(gains) for gains in zip(*(t["points"] for t in turns), strict=True)] == scores
    assert told[-1].startswith("Scores: ") and told[-1] in lines("verify", result["save"])


def test_sim_gives_each_entry_its_mean_points_whichever_seat_it_had(lines):
    (line,) = lines(
        "sim", "doodle", "--seats", "easy,hard", "--games", "2", "--seed", "1", "--json"
    )
    easy, hard = json.loads(line)["mean_points"]
    assert 0 < easy < hard and json.loads(line)["wins"] == [0, 2]
