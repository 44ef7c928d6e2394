"""`honor review`."""

import json
import re
from dataclasses import replace

import pytest

from honor_core.house_rules import settle
from honor_core.registry import find_game
from honor_core.simulation import play_game
from honor_net.news import TookSeat
from honor_net.reviewing import costliest, review_steps, step_before
from honor_net.storage.saved_game import load_game
from honor_net.storage.sim_saves import save_bot_game
from honor_tui.cli import main
from tests.support.shelves import flip_a_bit, solo_game
from tests.tui.replay.test_hidden_hands import played, rewind


@pytest.fixture
def saved(tmp_path):
    def save(game_id, seats, **given):
        game, path = find_game(game_id), tmp_path / "game.honor"
        rules = settle(game.house_rules, given)
        save_bot_game(path, game, rules, seats, 2, play_game(game, rules, seats, 2).answers)
        return path

    return save


@pytest.fixture
def printed(capsys):
    def review(path, *flags):
        assert main(["review", str(path), *flags]) == 0
        out = capsys.readouterr().out
        return json.loads(out) if "--json" in flags else out

    return review


def test_the_text_and_the_json_tell_the_same_story(saved, printed):
    path = saved("sticky-pit", ("easy",) * 4, goal="diamond")
    data, text, game = printed(path, "--json"), printed(path, "--ascii"), load_game(path)
    assert len(data["chances"]) == game.steps[-1].turn and len(data["luck"]) == 4
    assert all(sum(chances) == pytest.approx(1) for chances in data["chances"])
    assert data["chances"][-1][game.winner] == data["places"][game.winner] == 1
    every = printed(path, "--json", "--all")["mistakes"]
    assert len(every) > 3 and data["mistakes"] == every[:3]
    assert text.isascii() and "###" in text
    for mistake in data["mistakes"]:
        assert list(mistake) == ["turn", "seat", "played", "better", "cost"]
        better = game.game.judge().name(game.game.parse(mistake["better"]))
        name, cost = data["seats"][mistake["seat"]], round(100 * mistake["cost"])
        assert re.search(rf"Turn {mistake['turn']} +{name} .* better {better} +-{cost}%", text)
    winner = data["seats"][game.winner]
    assert re.search(rf"1st  {winner} .* \+{round(100 * data['luck'][game.winner])}%", text)


def test_a_player_is_shown_their_own_mistakes_and_not_those_of_who_had_the_seat(saved):
    steps = list(load_game(saved("sticky-pit", ("easy",) * 4)).steps)
    review = review_steps(steps)
    seat = max(range(4), key=[mistake.seat for mistake in review.mistakes].count)
    own = [mistake for mistake in review.mistakes if mistake.seat == seat]
    assert costliest(review, steps, [seat]) == own[:3]
    last = max(own, key=lambda mistake: mistake.answer)
    at = step_before(steps, last)
    took = TookSeat(seat=seat, name="Hen", replaced="Easy")
    steps.insert(at + 1, replace(steps[at], transition=None, changes=(took,)))
    others = [mistake for mistake in review.mistakes if mistake != last]
    assert set(costliest(review, steps, [seat])) == {last, *others[:2]}
    assert review_steps(steps).luck[seat] != review.luck[seat]


def test_doodle_has_its_scores_round_by_round(saved, printed):
    path = saved("doodle", ("hard", "hard"), laps=1)
    data, text = printed(path, "--json"), printed(path)
    first, second = data["rounds"]
    assert first["points"] == first["scores"] and "chances" not in data
    assert second["scores"] == list(load_game(path).steps[-1].scores)
    assert [a + b for a, b in zip(first["scores"], second["points"], strict=True)] == second[
        "scores"
    ]
    assert re.search(
        rf"2 +{second['word']} +{max(second['scores'])} +{min(second['scores'])}", text
    )


async def test_an_unfinished_game_is_refused_only_if_others_are_in_it(printed, capsys):
    assert "unfinished" in printed(await solo_game(finished=False))
    for save in await played("you,open"):
        assert printed(save, "--json")["finished"]
        rewind(save)
        assert main(["review", str(save), "--json"]) == 1
        out, error = capsys.readouterr()
        assert not out and "is not over" in error


def test_a_bad_file_is_named(saved, tmp_path, capsys):
    damaged = saved("amulet", ("easy", "easy"), length=28)
    flip_a_bit(damaged, 400)
    (tmp_path / "empty").touch()
    (tmp_path / "notes").write_text("Not a game at all.")
    for path in (damaged, tmp_path, *(tmp_path / name for name in ("empty", "notes", "none"))):
        assert main(["review", str(path)]) == 1
        out, error = capsys.readouterr()
        assert not out and str(path) in error and "fault of its own" not in error
