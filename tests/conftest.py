import os
import signal
import socket

import pytest
from hypothesis import HealthCheck, settings

from honor_net.address import PUBLIC_BROKER

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# A shell's background jobs ignore Ctrl-C, and nohup's a hang-up. Our programs would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)
if hasattr(signal, "SIGHUP"):
    signal.signal(signal.SIGHUP, signal.SIG_DFL)

# Set here, not in a fixture, so that it holds for fixtures of every scope and their processes.
os.environ["HONOR_NEARBY"] = "off"
# Words are in English, whatever the machine's locale.
os.environ["LANGUAGE"] = "en"


def pytest_xdist_auto_num_workers():
    """Two to a core, since the tests spend much of their time waiting for timers and programs."""
    return 2 * os.cpu_count()


@pytest.fixture(autouse=True)
def honor_home(tmp_path, monkeypatch):
    """No test reads or writes the real saves and settings, or depends on the real terminal."""
    home = tmp_path / "honor-home"
    monkeypatch.setenv("HONOR_HOME", str(home))
    for name in ("HONOR_BROKER_PASSWORD", "HONOR_SERVE_PASSWORD", "NO_COLOR"):
        monkeypatch.delenv(name, raising=False)
    return home


@pytest.fixture(autouse=True)
def no_public_broker(monkeypatch):
    """A test that would look up the real public broker is stopped before that, and fails."""
    look_up, asked = socket.getaddrinfo, []

    def guarded(host, *more, **options):
        if host == PUBLIC_BROKER.host:
            asked.append(host)
            raise socket.gaierror(socket.EAI_NONAME, "no test may use the public broker")
        return look_up(host, *more, **options)

    monkeypatch.setattr(socket, "getaddrinfo", guarded)
    yield
    assert not asked


@pytest.fixture(autouse=True)
def no_pause_at_the_end(monkeypatch):
    """Tests press keys faster than anyone reads an end screen."""
    monkeypatch.setattr("honor_tui.table.results.PAUSE_SECONDS", 0)
