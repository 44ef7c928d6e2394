import socket
import sys

import pytest

from honor_tui.cli import main

LOOPBACK = ["serve", "--listen", "127.0.0.1:0"]
posix = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no pty")


def test_windows_is_refused_clearly(monkeypatch):
    from honor_core.errors import HonorError
    from honor_tui.cli.commands.serve import command

    with monkeypatch.context() as patch, pytest.raises(HonorError, match="Windows has none"):
        patch.setattr(sys, "platform", "win32")
        command(listen="127.0.0.1:0")


@posix
@pytest.mark.parametrize(
    ("flags", "status", "cause"),
    [
        (["--open", "--authorized-keys", "junk"], 2, "only one"),
        (["--authorized-keys", "missing"], 1, "Can't read the keys"),
        (["--authorized-keys", "junk"], 1, "not a list of public keys"),
        (["--authorized-keys", "binary"], 1, "not a list of public keys"),
        (["--max-guests", "0"], 2, "above zero"),
        (["--idle-minutes", "nan"], 2, "above zero"),
    ],
)
def test_a_wrong_call_is_told_in_two_lines(flags, status, cause, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "junk").write_text("not a key\n")
    (tmp_path / "binary").write_bytes(bytes(range(256)))
    assert main([*LOOPBACK, *flags]) == status
    error = capsys.readouterr().err
    assert cause in error
    assert len(error.splitlines()) == 2


@posix
def test_a_port_in_use_is_named(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        place = f"127.0.0.1:{taken.getsockname()[1]}"
        assert main(["serve", "--listen", place]) == 1
    assert f"Can't listen on {place} (address already in use)" in capsys.readouterr().err


@posix
def test_a_damaged_host_key_is_reported_and_kept(honor_home, capsys):
    key = honor_home / "serve" / "host_key"
    key.parent.mkdir(parents=True)
    key.write_text("half a key")
    assert main(LOOPBACK) == 1
    assert "is damaged" in capsys.readouterr().err
    assert key.read_text() == "half a key"


def test_the_password_is_the_one_given_or_else_a_new_one_each_time():
    from honor_tui.serve.access import choose_access

    given = choose_access(False, None, "sesame")
    assert given.knows_password("sesame") and not given.generated
    first, second = (choose_access(False, None, unset) for unset in (None, ""))
    assert first.generated and second.generated
    assert not first.knows_password(second.password) and not second.knows_password("")
