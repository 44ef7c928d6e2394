"""The system's clipboard is a stand-in for xclip, which writes what it is given to a file."""

import os
import sys
from pathlib import Path

import pytest

if sys.platform != "linux" or "microsoft" in os.uname().release.lower():
    pytest.skip("elsewhere the real clipboard would be used", allow_module_level=True)

from harness.window import MODERN, Window
from honor_net.address import Address
from honor_tui.serve.guest_config import GuestConfig
from honor_tui.terminal import clipboard

SAMPLE = Path(__file__).parents[2] / "support" / "sample_app.py"


@pytest.fixture
def desktop(tmp_path):
    """Its xclip and tmux complain aloud, and then hang until their file is removed."""
    for name, file in (("xclip", "copied"), ("tmux", "buffer")):
        (tmp_path / name).write_text(
            f"#!/bin/sh\ncd '{tmp_path}'; echo complaint; echo complaint >&2\n"
            f"cat > {file}.part; mv {file}.part {file}\n"
            f"for _ in $(seq 900); do [ -e {file} ] || break; sleep 0.1; done\n"
        )
        (tmp_path / name).chmod(0o755)
    yield MODERN | {"DISPLAY": "stand-in", "PATH": f"{tmp_path}:{os.environ['PATH']}"}
    for file in ("copied", "buffer"):
        (tmp_path / file).unlink(missing_ok=True)


def test_a_local_copy_reaches_the_systems_clipboard_and_the_screen_never_waits(desktop, tmp_path):
    copies = [tmp_path / "copied", tmp_path / "buffer"]
    command = [sys.executable, str(SAMPLE), str(tmp_path / "unmounted")]
    with Window(command, desktop | {"TMUX": "stand-in"}) as window:
        window.see("ready")
        window.press("c")
        window.until(lambda: all(map(Path.exists, copies)), seconds=20)
        assert [copy.read_text() for copy in copies] == ["an invite"] * 2
        window.press("k")
        window.see("pressed k")
        window.press("ctrl+c")
        assert window.wait() == 0
        assert b"complaint" not in window.output


@pytest.mark.parametrize("variable", [None, "SSH_CONNECTION", "SSH_CLIENT", "SSH_TTY"])
def test_inside_an_ssh_session_only_the_terminal_is_asked(variable, monkeypatch):
    written, piped = [], []
    monkeypatch.setattr(os, "environ", {variable: "set"} if variable else {})
    monkeypatch.setattr(clipboard, "_pipe", lambda text, *command: piped.append(text))
    clipboard.copy("hi", written.append)
    assert written == ["\x1b]52;c;aGk=\x07"]
    assert piped == ([] if variable else ["hi"])


GUEST_WHO_COPIES = """
import os, sys
import honor_tui.app
from honor_tui.serve.guest_app.__main__ import main
from honor_tui.terminal import clipboard

written, piped = [], []
clipboard._pipe = lambda text, *command: piped.append(text)
honor_tui.app.run = lambda guest: clipboard.copy("hi", written.append)
sys.argv[1] = str(os.open(sys.argv[1], os.O_RDONLY))
main()
print(f"{len(written)} written, {len(piped)} piped")
"""


def test_a_guests_copy_never_reaches_the_servers_clipboard(tmp_path):
    config = GuestConfig(
        "fox", Address("mqtt", "127.0.0.1", 1), str(tmp_path), "ssh somewhere", 10**6
    )
    (tmp_path / "config").write_bytes(config.encode())
    with Window([sys.executable, "-c", GUEST_WHO_COPIES, str(tmp_path / "config")]) as window:
        assert window.wait() == 0
        window.see("1 written, 0 piped", seconds=20)
