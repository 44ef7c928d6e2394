"""Rounds in which 1.0, on a Python after 3.11, took a character that Unicode 14 lacks."""

import unicodedata
from pathlib import Path

import pytest

from honor_core.house_rules import settle
from honor_core.registry import find_game
from honor_core.simulation import play_game
from honor_core.sketch.marks import Mark, Tool
from honor_core.sketch.record import Ending, Guess, Record, Verdict
from honor_net.archive import load_game
from honor_net.bot_saves import save_bot_game
from tests.support import released

HAN, OTHER_HAN = "\U00031350", "\U00031351"
CYRILLIC_A = "\U0001e030"
"""A raised "а", which Unicode 15 folds into the plain one."""
TIMER = 90
BOX = Mark(Tool.BOX, ((5, 5), (30, 25)))

ROUNDS = {
    "a longer guess": ("cat", [f"cat{HAN}"], "time"),
    "a shorter guess": (f"猫{HAN}", ["猫"], "time"),
    "another new letter": (f"猫{HAN}", [f"猫{OTHER_HAN}"], "gave-up"),
    "the word itself": (f"猫{HAN}", ["猫", f"猫{HAN}"], "guessed"),
    "a letter that folds": ("лиса", ["кот", f"лис{CYRILLIC_A}"], "guessed"),
    "an ordinary right guess": ("cat", [f"cat{HAN}", "cats"], "guessed"),
}
"""The word, the guesses, and how a drawer with Unicode 15 or later ends the round."""


def save_round(path, word, guesses, ending):
    """A game as far as its first round, which is this one. Returns how that is read back."""
    game, seats = find_game("amulet"), ["easy", "easy"]
    rules = settle(game.house_rules, {"sketch": "on", "timer": TIMER})
    answers = play_game(game, rules, seats, 1, guess_rate=0.5).answers
    first = next(number for number, answer in enumerate(answers) if hasattr(answer, "won"))
    record = Record(
        word,
        (BOX,),
        tuple(Guess(text, Verdict.WRONG) for text in guesses),
        Ending(ending),
        TIMER if ending == "time" else 20,
    )
    save_bot_game(path, game, rules, seats, 1, [*answers[:first], record])
    return read_round(path)


def read_round(path):
    saved = load_game(Path(path))
    record = saved.steps[-1].drawing.record
    return [record.ending, [g.verdict == Verdict.RIGHT for g in record.guesses], saved.state_hash]


@pytest.mark.parametrize(("word", "guesses", "ending"), ROUNDS.values(), ids=ROUNDS)
def test_the_round_ends_as_its_drawer_ended_it(tmp_path, word, guesses, ending):
    read, right, _ = save_round(tmp_path / "game.honor", word, guesses, ending)
    assert read == ending
    assert right == [False] * (len(guesses) - 1) + [ending == "guessed"]


@pytest.mark.skipif(unicodedata.unidata_version == "14.0.0", reason="it needs Python 3.12 or later")
def test_1_0_on_a_newer_python_reads_those_rounds_to_the_same_state(tmp_path):
    for number, played in enumerate(ROUNDS.values()):
        path = tmp_path / f"{number}.honor"
        assert save_round(path, *played) == released.call(read_round, str(path))


def test_a_drawer_with_unicode_14_is_followed_too(tmp_path):
    path = tmp_path / "game.honor"
    assert save_round(path, "cat", [f"cat{HAN}"], "guessed")[:2] == ["guessed", [True]]


@pytest.mark.parametrize(
    ("word", "guesses"), [("cat", ["cats", f"dog{HAN}"]), (f"猫{HAN}", [f"猫{HAN}"])]
)
def test_a_new_character_lets_no_drawer_deny_a_guess_that_is_surely_right(tmp_path, word, guesses):
    assert save_round(tmp_path / "game.honor", word, guesses, "time")[0] == "guessed"


def test_an_ordinary_wrong_guess_stays_wrong_however_early_the_round_ended(tmp_path):
    assert save_round(tmp_path / "game.honor", "cat", ["dog"], "guessed")[0] == "time"
