"""Help, wrong calls, and the commands that need no other machine."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from harness.brokers import free_port
from honor_core import __version__
from honor_net.storage.save_file import read_save
from honor_tui.cli import COMMANDS, dispatch, main
from honor_tui.settings import load_settings
from tests.support.machines import HONOR

BOTS = ["--autopilot", "easy", "--pace", "0"]
QUICK = ["play", "amulet", "--seed", "1", "--rule", "length=28", *BOTS]
INVITE = "127.0.0.1:1/7KQ2-M9XD-4TRB-H3WE"


@pytest.fixture
def honor(capsys):
    def run(*arguments, status=0):
        returned = main([str(argument) for argument in arguments])
        out, err = capsys.readouterr()
        assert returned == status, err
        assert len(err.splitlines()) <= 2
        return err or out

    return run


@pytest.fixture
def result(honor):
    return json.loads(honor(*QUICK, "--name", "Fox").splitlines()[-1])


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_help_with_an_example(honor, command):
    assert f"honor {command}" in honor(command, "--help").partition("Example")[2]
    assert f"  {command} " in honor("--help")


@pytest.mark.parametrize(
    ("before", "name"),
    [
        ("--ascii --name Hen", "Hen"),
        ("--name=Hen --motion off", "Hen"),
        ("--motion=on --name watch --ascii", "watch"),
    ],
)
def test_the_bare_commands_options_may_come_before_a_command(honor, before, name):
    assert name in honor(*before.split(), *QUICK)


def test_help_may_follow_an_option(honor):
    assert honor("--ascii", "help", "play") == honor("--ascii", "play", "-h") == honor("play", "-h")


def test_version(honor):
    assert honor("--version") == f"honor {__version__}\n"


@pytest.mark.parametrize(
    ("call", "said"),
    [
        ("plya", "Did you mean `honor play`"),
        ("--ascii plya", "Did you mean `honor play`"),
        ("--ascii words list.txt", "No such option: --ascii"),
        ("--seed 1 play amulet", "No such option: --seed"),
        ("--name", "requires an argument"),
        ("play", "Missing argument"),
        ("play amulet --colour", "honor play --help"),
        ("play chess", "amulet, sticky-pit or doodle"),
        ("play amulet --seats you,dragon", "'dragon' is not a kind of seat"),
        ("play amulet --seats you", "2 to 4 seats"),
        ("play amulet --seats you,open", "honor host amulet"),
        ("play amulet --rule speed=9", "no rule 'speed'"),
        ("play amulet --rule length=5", "28 to 84"),
        ("play amulet --rule length", "KEY=VALUE"),
        ("play amulet --seed x", "--seed"),
        (f"play amulet --autopilot easy --seed {10**30}", "seed is too long"),
        ("play amulet --autopilot clever", "no bot 'clever'"),
        ("play amulet --autopilot easy --seats you,nowhere:Bot", "no module nowhere"),
        ("play amulet --pace -1", "0 to 60"),
        ("play amulet --pace nan", "0 to 60"),
        ("play amulet --motion slow", "--motion"),
        ("play amulet --name \x07", "Give --name some letters"),
        ("host amulet --broker 127.0.0.1:1 --listen 127.0.0.1:0", "either it or --broker"),
        ("host amulet --broker 127.0.0.1:1 --cafile ca.crt", "mqtts://"),
        ("host amulet --broker http://box", "http://"),
        ("host amulet --listen 127.0.0.1:port", "not a port"),
        ("host amulet --advertise 0.0.0.0", "--advertise"),
        ("host amulet --public a/b", "public table's name"),
        ("host amulet --listen 127.0.0.1:0 --autopilot easy --away-after 0", "--away-after"),
        ("host amulet --listen 127.0.0.1:0 --autopilot easy --turn-clock inf", "--turn-clock"),
        ("join hello", "not an invite"),
        (f"join {INVITE[:-2]}", "this one has 14"),
        ("watch honor/friday", "--broker"),
        ("tables", "--broker URL"),
    ],
)
def test_a_wrong_call_exits_2_and_names_its_cause(honor, honor_home, call, said):
    assert said in honor(*call.split(" "), status=2)
    assert not list(honor_home.glob("saves/*"))


@pytest.mark.parametrize("call", [[], ["play", "amulet"], ["join", INVITE], ["watch", INVITE]])
def test_with_no_terminal_the_message_points_to_what_works_without_one(honor, call):
    said = honor(*call, status=1)
    assert "--autopilot" in said
    assert "watch --text" in said


@pytest.mark.parametrize("command", ["daily", "puzzles", "sketch"])
def test_with_no_terminal_a_command_that_has_no_autopilot_offers_none(honor, command):
    said = honor(command, status=1)
    assert "needs a terminal" in said and "--autopilot" not in said


@pytest.mark.parametrize(
    "call",
    [
        "join {}/7KQ2 M9XD 4TRB H3WE --autopilot easy",
        "host amulet --broker {} --autopilot easy",
        "watch {}/public/a --text",
        "tables --broker {}",
    ],
)
def test_an_unreachable_broker_is_named_and_leaves_no_files(honor, honor_home, call):
    place = f"127.0.0.1:{free_port()}"
    said = honor(*call.format(place).split(), status=1)
    assert f"Can't reach a broker at {place} (connection refused)" in said
    assert not [*honor_home.glob("saves/*"), *honor_home.glob("keys/*")]


def test_a_seed_gives_the_same_game_and_the_name_is_remembered(honor, result):
    again = honor(*QUICK).splitlines()
    assert json.loads(again[-1])["state_hash"] == result["state_hash"]
    assert any(line.startswith("Fox ") for line in again)
    assert load_settings().name == "Fox"


def test_a_name_with_markup_or_escape_codes_is_harmless_text(honor):
    out = honor(*QUICK, "--name", "[/x]\x1b[2J\n")
    assert "[/x][2J " in out
    assert "\x1b" not in out + honor("replay", "\x1b[2J.honor", "--json", status=1)


def test_replay_json_is_a_header_and_a_line_for_each_turn(honor, result):
    header, *turns = map(json.loads, honor("replay", result["save"], "--json").splitlines())
    assert list(header) == ["game", "seats", "rules", "first", "hands"]
    assert (header["game"], header["seats"][0], header["rules"]["length"]) == ("amulet", "Fox", 28)
    assert [turn["turn"] for turn in turns] == list(range(1, result["turns"] + 1))
    assert [turn["winner"] for turn in turns] == [None] * (len(turns) - 1) + [result["winner"]]
    assert "--json" in honor("replay", result["save"], status=1)


def test_a_damaged_save_is_reported_by_each_command_and_left_alone(honor, result):
    save = Path(result["save"])
    assert result["state_hash"] in honor("verify", save)
    damaged = bytearray(save.read_bytes())
    damaged[damaged.index(read_save(save).entries[7]) + 5] ^= 1
    save.write_bytes(damaged)
    assert "Entry 7 is bad" in honor("verify", save, status=1)
    for call in (["replay", save, "--json"], ["resume", save, *BOTS], ["resume", *BOTS]):
        assert "damaged at entry 7" in honor(*call, status=1)
    assert save.read_bytes() == damaged


def test_a_save_that_was_cut_off_resumes_to_the_same_end(honor, result):
    save = Path(result["save"])
    save.write_bytes(save.read_bytes()[: save.stat().st_size // 2])
    assert json.loads(honor("resume", save, *BOTS).splitlines()[-1]) == result


def test_a_home_that_can_t_be_written_is_reported_before_the_game_starts(honor, honor_home):
    honor_home.write_text("a file, not a folder")
    assert "HONOR_HOME" in honor(*QUICK, status=1)


def test_a_fault_of_our_own_is_two_lines_unless_debugging(honor, monkeypatch):
    monkeypatch.setattr(dispatch, "dispatch", lambda _: 1 / 0)
    monkeypatch.delenv("HONOR_DEBUG", raising=False)
    assert "ZeroDivisionError" in honor("play", status=1)
    monkeypatch.setenv("HONOR_DEBUG", "1")
    with pytest.raises(ZeroDivisionError):
        main(["play"])


def test_a_reader_that_goes_away_ends_the_command_quietly():
    theirs, ours = os.pipe()
    os.close(theirs)
    done = subprocess.run([*HONOR, *QUICK], stdout=ours, stderr=subprocess.PIPE, timeout=120)
    os.close(ours)
    assert done.returncode == 0
    assert b"Error" not in done.stderr


def test_a_name_that_the_output_can_t_encode_does_not_end_the_game(machines):
    player = machines.run("Fox", *QUICK, "--name", "狐", PYTHONIOENCODING="ascii")
    assert player.result()["turns"] > 0


@pytest.mark.parametrize("call", [["--help"], ["host", "--help"], QUICK])
def test_help_and_a_solo_game_load_no_broker_ssh_or_numpy(call):
    script = f"import sys, honor_tui.cli as cli; cli.main({call}); print(*sys.modules)"
    done = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    )
    loaded = set(done.stdout.splitlines()[-1].split())
    assert "honor_tui.cli.dispatch" in loaded
    assert not loaded & {"amqtt", "aiomqtt", "asyncssh", "numpy", "psutil", "textual"}


def test_a_log_that_cannot_be_written_stops_the_command(honor, tmp_path, monkeypatch):
    monkeypatch.setenv("HONOR_LOG", str(tmp_path / "missing" / "honor.log"))
    assert "Can't write the log" in honor("words", status=1)


def test_the_log_records_a_connection_that_failed_but_not_the_invite(tmp_path):
    log = tmp_path / "honor.log"
    environment = os.environ | {"HONOR_LOG": str(log)}
    done = subprocess.run([*HONOR, "watch", INVITE, "--text"], env=environment, capture_output=True)
    assert done.returncode == 1
    assert "Could not connect" in log.read_text() and "7KQ2" not in log.read_text()
