"""The real OpenSSH client in the room of a real `honor host --ssh`, on loopback."""

import json
import shutil
from contextlib import suppress

import psutil
import pytest

pytest.importorskip("termios", reason="Windows has no pty")

from harness.ssh import Clients
from harness.window import HONOR, MODERN, Window
from tests.support.windows import pick

pytestmark = pytest.mark.skipif(not shutil.which("ssh"), reason="the OpenSSH client is absent")

LINE = r"ssh -t -p (\d+) NAME@127.0.0.1 # password: ([\w-]{14})"


@pytest.fixture
def host(tmp_path):
    command = [*HONOR, "host", "amulet", "--name", "Ann", "--listen", "127.0.0.1:0"]
    home = tmp_path / "host"
    with Window([*command, "--ssh", "127.0.0.1:0"], {**MODERN, "HONOR_HOME": str(home)}) as window:
        yield window
    for record in home.glob("serve/rooms/*/gateway.json"):
        with suppress(psutil.NoSuchProcess):
            if pid := json.loads(record.read_text())["pid"]:
                psutil.Process(pid).terminate()


def test_guests_outlast_the_host_and_one_removes_the_other(host, tmp_path):
    port, password = host.see(LINE).groups()
    (record,) = tmp_path.glob("host/serve/rooms/*/gateway.json")
    with Clients(tmp_path, int(port)) as clients:

        def log_in(name, key=None):
            guest = clients.ssh(name, key)
            guest.see("password:")
            guest.type(password + "\r")
            return guest

        fox = log_in("fox")
        code = fox.see(r"return code (\w{4}-\w{4})")[1]
        rat = log_in("rat", "rat")
        rat.see(LINE)
        fox.see("rat")
        host.press("ctrl+c")
        assert host.wait() == 0
        assert "Guests can still come in by ssh" in host.text
        fox.see("You are the host now")

        # Keys are dropped for a moment after the menu changes, unless there is a click.
        fox.mouse("down", 30, 0)
        fox.mouse("up", 30, 0)
        fox.press("p")
        fox.see("PEOPLE")
        pick(fox, ". rat")
        fox.press("r")
        fox.see("Remove rat")
        fox.press("down", "enter")
        assert rat.wait() == 0
        assert rat.text.count("The host removed you from the room.") == 1
        assert rat.restored
        log_in("rat", "rat").see("The host removed you")
        log_in("mouse").see("password has been changed")

        fox.process.kill()
        back = log_in("fox")
        back.see("Return code:")
        back.type(code + "\r")
        assert back.see(LINE)[2] != password
        back.press("ctrl+c")
        assert back.wait() == 0
        assert "You have left the room." in back.text
        assert str(tmp_path).encode() not in fox.output + rat.output + back.output
        back.until(lambda: not json.loads(record.read_text())["pid"])
