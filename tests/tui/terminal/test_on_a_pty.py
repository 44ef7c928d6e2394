import base64
import os
import re
import signal
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

pytest.importorskip("termios", reason="Windows has no pty")

from harness.window import MODERN, Window

SAMPLE = Path(__file__).parents[2] / "support" / "sample_app.py"


@pytest.fixture
def unmounted(tmp_path):
    return tmp_path / "unmounted"


@pytest.fixture
def sample(unmounted):
    with ExitStack() as windows:

        def start(env=MODERN, before=(), **options):
            command = [*before, sys.executable, str(SAMPLE), str(unmounted)]
            window = windows.enter_context(Window(command, env, **options))
            window.see("ready")
            return window

        yield start


def test_with_no_locale_the_terminal_is_asked_what_it_can_do(sample):
    assert "unicode=True self.terminal.light=True" in sample({"TERM": "xterm"}, light=True).text
    assert "unicode=False self.terminal.light=False" in sample({"TERM": "xterm"}, utf8=False).text


def test_the_c_locale_means_ascii_although_python_makes_it_utf8(sample):
    assert "unicode=False" in sample({"TERM": "xterm", "LANG": "C"}).text


def test_a_terminal_that_answers_nothing_still_gets_every_key_shown(sample):
    window = sample(mute=True)
    window.type(b"\xff\xfe\x80k")
    window.see("pressed k")
    window.press("escape")
    window.see("pressed escape")


def test_a_slow_link_gets_few_frames_and_the_last_one(sample):
    window = sample(bytes_per_second=4000)
    before = len(window.output)
    window.press("a")
    started = window.last_output
    played = int(window.see(r"played (\d+)")[1])
    carried = 4000 * (window.last_output - started)
    sent = len(window.output) - before
    assert played >= 30
    # What was on its way at any time is the window, and one frame over it.
    assert sent < carried + 3 * 2200


def test_a_closed_input_ends_the_app_even_with_no_hang_up_signal(sample, unmounted):
    window = sample(before=[sys.executable, "-c", DETACH])
    window.hang_up()
    assert window.wait() == 0
    assert unmounted.exists()


DETACH = """
import subprocess, signal, sys
signal.signal(signal.SIGHUP, signal.SIG_IGN)
sys.exit(subprocess.call(sys.argv[1:], start_new_session=True))
"""


def test_a_fault_restores_the_terminal_and_shows_no_traceback(sample, unmounted):
    window = sample()
    window.press("x")
    assert window.wait() == 1
    assert window.text.strip() == "raised broken"
    assert window.restored
    assert unmounted.exists()


def test_stopping_and_going_on_leaves_the_terminal_as_it_was_found(sample):
    window = sample()
    os.kill(window.process.pid, signal.SIGTSTP)
    os.waitpid(window.process.pid, os.WUNTRACED)
    window.until(lambda: window.restored and "ready" not in window.text)
    window.process.send_signal(signal.SIGCONT)
    window.see("ready")
    window.process.send_signal(signal.SIGCONT)
    window.press("k")
    window.see("pressed k")
    window.press("ctrl+c")
    assert window.wait() == 0
    assert window.restored


@pytest.mark.parametrize("stop", [signal.SIGSTOP, signal.SIGTSTP])
def test_after_a_stop_every_mode_and_the_whole_screen_come_back(sample, stop):
    window = sample()
    window.press("t")
    window.see("pressed t")
    modes, key_modes = set(re.findall(rb"\x1b\[\?\d+[hl]", window.output)), window.key_modes
    window.process.send_signal(stop)
    os.waitpid(window.process.pid, os.WUNTRACED)
    window.until(lambda: stop == signal.SIGSTOP or window.restored)
    window.reset_line()
    window.screen.reset()
    window.resize(100, 30)
    since = len(window.output)
    window.process.send_signal(signal.SIGCONT)
    window.see("pressed t", seconds=20)
    assert window.screen.title == "Your turn"
    window.until(lambda: all(cell.bg != "default" for row in window.cells for cell in row))
    assert modes - {b"\x1b[?2026h", b"\x1b[?2026l"} <= set(
        re.findall(rb"\x1b\[\?\d+[hl]", window.output[since:])
    )
    assert window.key_modes == key_modes
    window.press("k")
    window.see("pressed k")
    window.press("ctrl+c")
    assert window.wait() == 0
    assert window.restored
    assert window.output.count(b"\x1b[22;0t") == window.output.count(b"\x1b[23;0t")


def test_a_shutdown_that_sticks_still_restores_the_terminal(sample):
    window = sample()
    window.press("h")
    assert window.wait() == 1
    assert window.restored


def test_a_kitty_terminal_is_never_asked_to_report_every_key(sample):
    window = sample()
    assert re.findall(rb"\x1b\[[>=][\d;]+u", window.output) == [b"\x1b[>5u"]


def test_the_title_is_plain_and_is_given_back_and_ctrl_l_repaints(sample):
    window = sample()
    window.press("t")
    window.until(lambda: window.screen.title == "Your turn")
    window.see("pressed t")
    window.screen.erase_in_display(2)
    window.press("ctrl+l")
    window.see("pressed t")
    window.press("ctrl+c")
    window.wait()
    assert window.output.count(b"\x1b[22;0t") == window.output.count(b"\x1b[23;0t") == 1


def test_under_screen_a_copy_is_also_wrapped_to_pass_through(sample):
    window = sample(MODERN | {"TERM": "screen"})
    window.press("c")
    request = b"\x1b]52;c;" + base64.b64encode(b"an invite") + b"\x07"
    window.until(lambda: request + b"\x1bP" + request + b"\x1b\\" in window.output)
