"""`honor play` goes straight to the board, and loads no more than the board needs."""

import re
import sys

import pytest

pytest.importorskip("termios", reason="Windows has no pty")

from harness.window import HONOR, MODERN, Window

BOARDS = {"amulet": "FINISH", "sticky-pit": "Seats"}
NOT_NEEDED = {
    *("numpy", "amqtt", "aiomqtt", "paho", "asyncssh", "psutil", "rapidfuzz", "wcwidth"),
    *("textual.command", "textual.widgets._input", "textual.widgets._tree"),
    *("honor_net.address", "honor_net.invite", "honor_net.mqtt", "honor_net.broker"),
    *("honor_net.log.rounds", "honor_net.peer.sketch.drawer", "honor_core.sketch.canvas"),
    *("honor_tui.home", "honor_tui.pages", "honor_tui.sketch", "honor_tui.kit.tile"),
    *("honor_tui.kit.field", "honor_tui.kit.form", "honor_tui.kit.text_page"),
    *("websockets", "segno", "honor_tui.web"),
}
REPORTER = """
import gc, sys
from honor_tui.cli import main
main(sys.argv[2:])
with open(sys.argv[1], "w") as report:
    print(gc.get_freeze_count(), *sys.modules, file=report)
"""
AT_FIRST_FRAME = """
import pathlib, sys
from honor_tui.cli import main
from honor_tui.terminal import startup_gc
report = pathlib.Path(sys.argv[1])
startup_gc.resume = lambda: report.exists() or report.write_text(" ".join(sys.modules))
main([])
"""


@pytest.mark.parametrize("game", BOARDS)
def test_the_first_frame_is_the_whole_board(game):
    with Window([*HONOR, "play", game]) as window:
        window.see(BOARDS[game])
        window.see("Esc")
        # A large frame is sent in reading order, so another would start at the top left again.
        first = re.split(rb"\x1b\[1;1H", bytes(window.output))[1]
    assert BOARDS[game].encode() in first
    assert b"menu" in first


def test_the_first_frame_is_sent_only_once():
    with Window([*HONOR, "play", "amulet", "--seats", "you,you", "--motion", "off"]) as window:
        window.see("FINISH")
        window.see("Enter (spin|begin)")
        assert window.output.count(b"FINISH") == 1


@pytest.mark.parametrize("game", BOARDS)
def test_a_key_that_is_typed_before_the_first_frame_reaches_the_table(game):
    with Window([*HONOR, "play", game]) as window:
        window.press("?")
        window.see("Look back one event")


@pytest.mark.parametrize("game", BOARDS)
def test_the_board_loads_nothing_that_it_does_not_need(game, tmp_path):
    report = tmp_path / "report"
    arguments = ("play", game, "--seats", "you,you,you,you")
    with Window([sys.executable, "-c", REPORTER, str(report), *arguments]) as window:
        window.see(BOARDS[game])
        window.press("ctrl+c")
        assert window.wait() == 0
    frozen_objects, *loaded = report.read_text().split()
    assert f"honor_tui.{game.replace('-', '_')}.board" in loaded
    assert not NOT_NEEDED & set(loaded)
    assert int(frozen_objects), "the garbage collector was not resumed at the first frame"


def test_the_home_screen_is_shown_before_progress_is_read(tmp_path):
    report = tmp_path / "report"
    with Window([sys.executable, "-c", AT_FIRST_FRAME, str(report)]) as window:
        window.see("New today!")
    loaded = report.read_text().split()
    assert "honor_tui.home.screen" in loaded and "honor_tui.progress" not in loaded


def test_a_lobby_with_no_phones_loads_nothing_for_them(tmp_path):
    report = tmp_path / "report"
    arguments = ("host", "amulet", "--listen", "127.0.0.1:0")
    with Window([sys.executable, "-c", REPORTER, str(report), *arguments]) as window:
        window.see("W phones")
        window.press("ctrl+c")
        assert window.wait() == 0
    assert not {"websockets", "segno", "honor_tui.web"} & set(report.read_text().split())


def test_a_game_that_cannot_be_saved_says_why_and_restores_the_terminal(tmp_path):
    (tmp_path / "saves").write_text("not a folder")
    with Window([*HONOR, "play", "amulet"], MODERN | {"HONOR_HOME": str(tmp_path)}) as window:
        assert window.wait() == 1
        assert "Can't" in window.text
        assert window.restored


def test_a_page_is_shown_while_a_player_s_own_bot_is_imported(tmp_path):
    (tmp_path / "slow_bot.py").write_text(
        "from pathlib import Path\n"
        "from time import sleep\n"
        "for _ in range(2000):\n"
        "    if Path(__file__).with_name('seen').exists():\n"
        "        break\n"
        "    sleep(0.05)\n"
        "class First:\n"
        "    def choose(self, view, options, chance):\n"
        "        return options[0]\n"
    )
    command = [*HONOR, "play", "amulet", "--seats", "you,slow_bot:First"]
    with Window(command, MODERN | {"PYTHONPATH": str(tmp_path)}) as window:
        window.see("Starting")
        (tmp_path / "seen").touch()
        window.see("FINISH")
