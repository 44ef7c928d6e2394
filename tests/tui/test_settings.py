import json
import os
from pathlib import Path

import pytest

from honor_net.storage.folders import settings_path
from honor_tui.kit.look import Depth
from honor_tui.settings import (
    SettingsError,
    load_settings,
    read_settings,
    remember_name,
    store_settings,
)
from honor_tui.terminal.capabilities import NO_COLOUR, Terminal
from tests.support.app import running

VERSION_1 = (Path(__file__).parents[1] / "samples/v1/settings.json").read_text("utf-8")


def write(content):
    settings_path().parent.mkdir(parents=True, exist_ok=True)
    settings_path().write_bytes(content)


def test_the_name_is_the_login_name_and_then_the_last_one_used(monkeypatch):
    monkeypatch.setattr("getpass.getuser", lambda: "vixen")
    assert load_settings().name == "vixen"
    remember_name("Fox\x1b[2J")
    assert load_settings().name == "Fox[2J"


def test_a_change_keeps_what_it_does_not_know():
    write(b'{"version": 1, "bell": false, "later": 3}')
    store_settings(speed="slow")
    stored = json.loads(settings_path().read_text())
    assert stored == {"version": 1, "bell": False, "later": 3, "speed": "slow"}


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (b"", "damaged"),
        (VERSION_1.encode()[:-9], "damaged"),
        (b"\xff\xfe\x00", "damaged"),
        (b"[" * 60_000, "damaged"),
        (b"[1]", "damaged"),
        (b'{"version": 1, "speed": "warp"}', "damaged"),
        (b'{"version": 1, "piece": true}', "damaged"),
        (b'{"version": 1, "offered": [1]}', "damaged"),
        (b'{"version": 2, "speed": 7}', "upgrade"),
    ],
    ids=range(9),
)
def test_a_damaged_or_newer_file_is_reported_and_never_overwritten(content, said):
    write(content)
    settings, problem = read_settings()
    assert settings.speed == "normal"
    assert said in problem
    remember_name("Fox")
    with pytest.raises(SettingsError, match=said):
        store_settings(bell=False)
    assert settings_path().read_bytes() == content


def test_a_full_disk_leaves_the_old_file_whole(monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    write(VERSION_1.encode())
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(SettingsError, match="No space"):
        store_settings(bell=True)
    assert settings_path().read_text() == VERSION_1
    assert list(settings_path().parent.iterdir()) == [settings_path()]


async def test_settings_apply_at_once_and_persist_but_flags_do_not():
    async with running() as person:
        await person.press("s", "ctrl+u", *"Hen")
        await person.pick("Characters")
        await person.press("left")
        await person.until(lambda: person.text.isascii())
        await person.pick("Bell")
        await person.press("right", "enter")
        await person.reach("HomePage")
        assert person.text.isascii()
    settings = load_settings()
    assert (settings.name, settings.characters, settings.bell) == ("Hen", "ascii", False)
    assert settings.motion


async def test_the_app_runs_on_a_damaged_file_and_says_so():
    write(b"{oops")
    async with running(first_run=True) as person:
        await person.see("settings file is damaged")
        await person.press("s")
        await person.pick("Speed")
        await person.press("right")
        await person.see("fast")
    assert settings_path().read_bytes() == b"{oops"


async def test_no_color_overrides_the_colours_setting():
    terminal = Terminal(colours=NO_COLOUR)
    async with running(terminal=terminal, settings={"colours": "true"}) as person:
        assert person.app.look.depth is Depth.NONE
