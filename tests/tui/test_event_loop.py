"""Windows' default event loop can't run aiomqtt, and Python is removing loop policies."""

import asyncio
import re
from pathlib import Path

import pytest

import honor_tui
from honor_tui.cli.signals import run_until_stopped
from honor_tui.terminal.app import TerminalApp


@pytest.fixture
def no_default_loop(monkeypatch):
    monkeypatch.setattr(asyncio.events, "new_event_loop", lambda: pytest.fail("default loop"))


def test_commands_and_the_app_run_on_a_selector_loop_of_their_own(no_default_loop, monkeypatch):
    loops = []

    async def note_loop(*_):
        loops.append(type(asyncio.get_running_loop()))
        return 0

    monkeypatch.setattr(TerminalApp, "_run_with_signals", note_loop)
    run_until_stopped(note_loop)
    TerminalApp().run_on_terminal()
    assert loops == [asyncio.SelectorEventLoop] * 2


def test_no_module_starts_the_default_loop_or_sets_a_policy():
    sources = Path(honor_tui.__file__).parent.rglob("*.py")
    banned = re.compile(r"asyncio\.run\(|new_event_loop|event_loop_policy")
    assert [path.name for path in sources if banned.search(path.read_text("utf-8"))] == []
