"""Imports run one way, from tui to net to core, and each layer keeps to its own business."""

import ast
import re
from pathlib import Path

import pytest

from honor_core.registry import GAMES

ROOT = Path(__file__).parents[1]
TERMINAL = {"textual", "rich", "typer", "asyncssh"}
NETWORK = {"aiomqtt", "amqtt", "paho", "socket", "ssl"}
CLOCK = {"asyncio", "time", "datetime", "threading"}
TOOLING = {"tests", "scripts", "torch", "PIL"}


def sources(folder):
    found = sorted((ROOT / folder).rglob("*.py"))
    assert found
    return found


def imports(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module.partition(".")[0]


@pytest.mark.parametrize(
    ("folder", "barred"),
    [
        ("core", {"honor_net", "honor_tui", "random"} | TERMINAL | NETWORK | CLOCK | TOOLING),
        ("net", {"honor_tui"} | TERMINAL | TOOLING),
        ("net/honor_net/peer", NETWORK | CLOCK),
        ("net/honor_net/log", NETWORK | CLOCK),
        ("net/honor_net/wire", NETWORK | CLOCK),
        ("tui", {"aiomqtt", "amqtt"} | TOOLING),
    ],
)
def test_a_layer_imports_nothing_that_it_should_not_know(folder, barred):
    found = {(p.name, name) for p in sources(folder) for name in imports(p) if name in barred}
    assert found == set()


def test_net_names_no_game():
    names = "|".join(game.replace("-", ".") for game in GAMES)
    assert [p.name for p in sources("net") if re.search(names, p.read_text("utf-8"), re.I)] == []
