"""The other tests here mean nothing unless their 1.0 really is 1.0."""

import subprocess

import pytest

import honor_core
from tests.support import released


def test_the_released_command_is_not_today_s(machines):
    old, new = machines.released.run("Fox", "--version"), machines.run("Hen", "--version")
    assert (old.status(), new.status()) == (0, 0)
    assert old.lines == ["honor 1.0.0"]
    assert new.lines == [f"honor {honor_core.__version__}"] != old.lines


def test_the_released_host_runs_the_released_broker(machines):
    host = machines.released.pilot(
        "Fox", "host", "amulet", "--seats", "you,open", "--listen", "127.0.0.1:0"
    )
    host.invite()
    assert host.broker().environ()["PYTHONPATH"].startswith(str(released.folder()))


def test_a_process_that_imports_today_s_code_by_mistake_stops():
    done = subprocess.run(released.python("print('ran')"), capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (1, "")
    assert "not imported the released code" in done.stderr


def test_missing_history_fails_in_ci_and_says_what_to_do(monkeypatch):
    monkeypatch.setenv("CI", "true")
    monkeypatch.setattr(released, "COMMIT", "1" * 40)
    with pytest.raises(pytest.fail.Exception, match="git fetch --unshallow"):
        released.folder.__wrapped__()
