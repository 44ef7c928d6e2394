"""The real OpenSSH client against a real `honor serve`, on loopback."""

import json
import shutil
import subprocess

import asyncssh
import psutil
import pytest

pytest.importorskip("termios", reason="Windows has no pty")

from harness.ssh import Served
from honor_net.storage.saved_game import load_game
from tests.support.windows import pick, play, turn

pytestmark = pytest.mark.skipif(not shutil.which("ssh"), reason="the OpenSSH client is absent")


def log_in(server, name, key=None):
    guest = server.ssh(name, key)
    guest.see("password:")
    guest.type(server.says["password"] + "\r")
    return guest


def hurry(server):
    """From their next login on, guests have the fastest settings."""
    for home in server.folder.glob("server/serve/guests/*"):
        settings = {"version": 1, "motion": False, "speed": "fastest"}
        (home / "settings.json").write_text(json.dumps(settings))


def test_two_guests_meet_and_play_and_are_cut_off_and_return_and_finish(tmp_path):
    with Served(tmp_path) as server:
        fox, hen = log_in(server, "fox", key="fox"), log_in(server, "hen")
        code = hen.see(r"return code (\w{4}-\w{4})")[1]
        fox.see("Here now: 2")
        assert "return code" not in fox.text
        fox.press("o")
        fox.see("Host which game")
        fox.press("enter")
        fox.see("Open the room")
        pick(fox, "Seat 3", "(empty|nobody)")
        pick(fox, "Track length", "28")
        fox.press("enter")
        hen.see(r"Amulet +. fox +1 seat free")
        hen.press("enter")
        fox.see("Start the game")
        pick(fox, "Start the game")
        fox.press("enter")
        play([fox, hen], until=lambda: turn(hen) >= 1)
        hurry(server)

        hen.process.kill()
        assert code in hen.rows[0]
        server.console.see("hen left")
        assert len(server.guests) == 1
        # The name alone leads to the lobby, where there is only a place in line to be had.
        namesake = log_in(server, "hen")
        namesake.see("Return code:")
        namesake.type("aaaa-aaaa\r")
        namesake.see("That is not it")
        namesake.press("enter")
        namesake.see("Join to get in")
        namesake.press("q")
        assert namesake.wait() == 0
        hen = log_in(server, "hen")
        hen.see("Return code:")
        hen.type(code.upper() + "\r")
        hen.see(r"hen +\(you\)")

        fox.process.kill()
        namesake = log_in(server, "fox", key="another")
        namesake.see("Join to get in")
        namesake.hang_up()
        fox = log_in(server, "fox", key="fox")
        fox.see(r"fox +\(you\)")

        play([fox, hen], until=lambda: all("Game over" in guest.text for guest in (fox, hen)))
        # The room's next lobby has a save too, at its host.
        folders = tmp_path.glob("server/serve/guests/*/saves")
        games = [load_game(min(folder.glob("*.honor"))) for folder in folders]
        assert [game.finished for game in games] == [True, True]
        assert games[0].state_hash == games[1].state_hash
        assert str(tmp_path).encode() not in fox.output + hen.output

        children = psutil.Process(server.console.process.pid).children()
        server.console.press("ctrl+c")
        assert [window.wait() for window in (server.console, fox, hen)] == [0, 0, 0]
        assert "shutting down" in fox.text
        assert fox.restored
        assert not any(child.is_running() for child in children)
        assert "Traceback" not in server.console.text


def test_an_open_server_needs_no_key_and_still_gives_nothing_but_the_game(tmp_path):
    with Served(tmp_path, "--open") as server:

        def run(program, *arguments):
            command = [program, *server.options(), "-oUser=fox", *arguments]
            return subprocess.run(
                command, stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=90
            )

        no_pty = run("ssh", "-T", "127.0.0.1")
        assert no_pty.returncode == 1
        assert no_pty.stderr.splitlines() == [
            f"The game needs a terminal. Use: ssh -t -p {server.port} NAME@127.0.0.1"
        ]
        command = run("ssh", "127.0.0.1", "echo ran")
        assert (command.returncode, command.stdout) == (1, "")
        assert "subsystem request failed" in run("sftp", "127.0.0.1").stderr
        assert "forwarding failed" in run("ssh", f"-W127.0.0.1:{server.port}", "127.0.0.1").stderr

        known = ["ssh-keygen", "-lf", tmp_path / "known_hosts"]
        assert server.says["host key"].split()[0] in subprocess.check_output(known, text=True)

        guest = server.ssh("[b]狐", env={"TERM": "xterm"})
        guest.see(r"Welcome, \[b\]狐")
        guest.resize(120, 40)
        guest.until(lambda: "quit" in guest.rows[39])


def test_a_listed_key_needs_no_password_wherever_it_comes_among_a_guest_s_keys(tmp_path):
    keys = tmp_path / "keys"
    keys.write_bytes(asyncssh.generate_private_key("ssh-ed25519").export_public_key())
    env = {"HONOR_SERVE_PASSWORD": "sesame"}
    with Served(tmp_path, "--authorized-keys", str(keys), env=env) as server:
        keys.write_text(server.key("listed").with_suffix(".key.pub").read_text())
        more = ["-i", str(server.key("second")), "-i", str(server.key("listed"))]
        assert server.ssh("fox", "first", more).see("Tables|password:")[0] == "Tables"
        stranger = server.ssh("hen", "first", more[:2])
        stranger.see("password:")
        stranger.type("sesame\r")
        stranger.see("Tables")


def test_each_guest_has_their_own_go_at_the_daily(tmp_path):
    def at_home(name):
        guest = server.ssh(name, name)
        guest.see("Tables")
        pick(guest, "Play bots")
        guest.press("enter")
        return guest

    with Served(tmp_path, "--open") as server:
        fox = at_home("fox")
        fox.see("New today!")
        fox.press("d")
        fox.see("One try at each")
        fox.press("enter")
        fox.see("Round 1 of 6")
        at_home("hen").see("New today!")
        (kept,) = tmp_path.glob("server/**/progress.json")
        assert kept.parent.parent.name == "guests"
        assert list(json.loads(kept.read_text())["dailies"]["begun"].values()) == [[0]]
