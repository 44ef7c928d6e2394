import sys
from pathlib import Path

import pytest

from honor_core.amulet import GAME
from honor_core.errors import UsageError
from honor_core.house_rules import settle
from honor_core.own_bots import BotError, load_bot
from honor_core.simulation import play_game

ROOT = Path(__file__).parents[2]
RULES = settle(GAME.house_rules, {})


@pytest.fixture
def write_bot(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    yield lambda source: (tmp_path / "my_bot.py").write_text(source)
    sys.modules.pop("my_bot", None)


def choosing(body):
    return f"class Bot:\n    def choose(self, view, options, chance):\n        {body}\n"


def test_the_example_beats_the_easy_bot(monkeypatch):
    monkeypatch.chdir(ROOT / "examples")
    monkeypatch.setattr(sys, "path", list(sys.path))
    seats = ["hoarder:Hoarder", "easy"]
    assert sum(play_game(GAME, RULES, seats, seed).winner == 0 for seed in range(150)) > 85


def test_the_docs_show_the_example_as_it_is():
    example = (ROOT / "examples/hoarder.py").read_text(encoding="utf-8")
    assert example.split("\n\n", 1)[1] in (ROOT / "docs/bots.md").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("body", "told"),
    [
        ("return 1 / 0", r"raised ZeroDivisionError: division by zero \(my_bot.py, line 3\)"),
        ("raise SystemExit", r"raised SystemExit \(my_bot.py, line 3\)"),
        ("raise ValueError('a\\x1b[2J\\nb')", r"ValueError: a\[2J b "),
        ("pass", "illegal choice: None"),
        ("return str(options[0])", r"illegal choice: '\w+ [\w-]+'.\n.*one of the options"),
        ("options.clear()", "raised AttributeError"),
    ],
)
def test_a_bot_that_fails_in_play_is_named_with_the_cause(write_bot, body, told):
    write_bot(choosing(body))
    with pytest.raises(BotError, match=f"my_bot:Bot .*{told}"):
        play_game(GAME, RULES, ["my_bot:Bot", "easy"], 1)


@pytest.mark.parametrize(
    ("source", "kind", "told"),
    [
        ("", "absent:Bot", "no module absent .*\nPut absent.py in the current directory"),
        ("", "my_bot.py:Bot", "name it without .py"),
        ("", "my_bot:Bot", "my_bot.py has no class Bot"),
        ("Bot = print", "my_bot:Bot", "has no class Bot"),
        ("class Bot: pass", "my_bot:Bot", r"choose\(view, options, chance\)"),
        ("class Bot(", "my_bot:Bot", "could not be imported: SyntaxError.*line 1"),
        ("import absent", "my_bot:Bot", "could not be imported: ModuleNotFoundError"),
        (choosing("pass") + "    def __init__(self, x): pass", "my_bot:Bot", "no arguments"),
        ("", "expert", "not a bot"),
    ],
)
def test_a_bot_that_cannot_be_loaded_is_a_wrong_call(write_bot, source, kind, told):
    write_bot(source)
    with pytest.raises(UsageError, match=told):
        load_bot(GAME, kind)
