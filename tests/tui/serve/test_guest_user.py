import json
import shutil
from dataclasses import asdict
from pathlib import Path

import pytest

from honor_core.errors import Problem, UsageError
from honor_core.registry import find_game
from honor_net.address import parse_broker
from honor_net.errors import JoinError
from honor_net.mqtt.refusals import explain
from honor_net.plan import Pilot, Plan
from honor_net.status import Player
from honor_net.storage.folders import rooms_dir, saves_dir, settings_path
from honor_net.storage.save_file import DamagedSaveError, unwritable
from honor_tui.serve.guest_app.user import GuestUser
from honor_tui.serve.guest_app.whereabouts import listing_of
from honor_tui.serve.guest_config import GuestConfig
from honor_tui.serve.guest_folders import BOOKMARK, read_bookmark, write_bookmark
from honor_tui.serve.roster import GuestRecord, TableRecord, read_roster, tables_of
from tests.support.mqtt import at
from tests.support.rooms import evening, key_of, until

SAMPLES = Path(__file__).parents[2] / "samples"
SAVE = Path("private", "game.honor")


@pytest.fixture
def guest(tmp_path):
    return GuestUser(
        GuestConfig("Fox", at(18830), str(tmp_path), "ssh NAME@games.example.org", 1 << 20)
    )


@pytest.mark.parametrize(
    "error",
    [
        DamagedSaveError(SAVE, 3),
        unwritable(SAVE, OSError(28, "No space left on device")),
        explain(at(18830), ConnectionRefusedError()),
    ],
)
def test_the_servers_own_troubles_go_to_its_log_once_and_not_to_a_guest(guest, error, capfd):
    for _ in range(2):
        assert guest.explain(error.problem).cause.startswith("The server can't get at that game")
    assert capfd.readouterr().err == f"Fox: {error.problem.line}\n"


def test_a_guest_is_told_a_cause_without_commands_that_they_cannot_type(guest):
    full = Problem("That table is full.", "Use honor watch.", needs_shell=True)
    assert str(guest.explain(full)) == "That table is full."


def test_a_problem_is_judged_by_its_marks_and_not_by_its_words(guest):
    problem = Problem("AC/DC -- the broker's fault?", "Invite them again.")
    assert guest.explain(problem) == problem


@pytest.mark.parametrize(
    ("sample", "folder", "name"),
    [("v1", saves_dir, "unfinished.honor"), ("gateway", rooms_dir, "evening.room")],
)
def test_a_stored_bookmark_leads_back_to_its_file(sample, folder, name, request):
    folder().mkdir(parents=True)
    (folder() / name).touch()
    settings_path().parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(SAMPLES / sample / BOOKMARK, settings_path().parent)
    assert request.getfixturevalue("guest").way_back(Player("")).args == (folder() / name,)


def test_a_bookmark_has_a_version_unless_it_leads_nowhere(tmp_path):
    write_bookmark(tmp_path, {"room": "ours"})
    assert read_bookmark(tmp_path) == {"version": "1", "room": "ours"}
    write_bookmark(tmp_path, {})
    assert not read_bookmark(tmp_path)


def test_the_seats_of_a_rematch_are_not_listed_as_free():
    seats = (("Fox", "here", 0), ("", "open", 1))
    tables = [TableRecord("code", "Amulet", "lobby", seats, 0, reserved=r) for r in (False, True)]
    assert [table.open_seats for table in tables] == [1, 0]


async def test_a_guest_cannot_choose_where_a_table_is_hosted(guest):
    for choice in ({"broker": at(1)}, {"listen": ("127.0.0.1", 0)}, {"public": "ours"}):
        with pytest.raises(UsageError, match="server's own broker"):
            await guest.host(None, Pilot(), **choice)
    with pytest.raises(UsageError, match="server's own broker"):
        await guest.resume(SAVE, Pilot(), host=True)


async def test_an_invite_is_shown_only_if_others_can_use_it_and_never_with_a_password(tmp_path):
    pytest.importorskip("termios", reason="Windows has no pty")
    from honor_tui.serve.server import for_others

    async with evening() as night:
        shown = []
        for broker in (night.broker, parse_broker("mqtts://ann:hush@games.example.org")):
            config = GuestConfig(
                "Fox",
                night.broker,
                str(tmp_path),
                "ssh NAME@x",
                1,
                "",
                "sesame",
                for_others(broker),
            )
            guest = GuestUser(GuestConfig.decode(config.encode()))
            plan = Plan(find_game("amulet"), ("you", "open"), (Player("Fox"),))
            night.rooms.append(room := await guest.host(plan, Pilot()))
            assert not room.status.nearby
            shown.append([each.line for each in guest.invite_lines(room)])
        ssh, code = "ssh -t NAME@x # password: sesame", str(room.invite).rpartition("/")[2]
        assert shown == [[ssh], [ssh, f"honor join mqtts://ann@games.example.org/{code}"]]


async def test_a_removed_guest_cannot_walk_back_in_under_any_name(tmp_path, monkeypatch):
    def arrive(name):
        (tmp_path / name).mkdir(exist_ok=True)
        monkeypatch.setenv("HONOR_HOME", str(tmp_path / name))
        return GuestUser(GuestConfig(name, night.broker, str(tmp_path), "ssh NAME@x", 1))

    def listed():
        record = GuestRecord("Ann", "", listing_of(host))
        (tmp_path / "ann.json").write_text(json.dumps(asdict(record)))
        (table,) = tables_of(read_roster(tmp_path))
        return table

    async def come(guest, *password):
        night.rooms.append(room := await guest.join(listed().code, Player(""), Pilot(), *password))
        guest.follow(room)
        return room

    async with evening() as night:
        host = await night.host(game="amulet")
        hen = await come(arrive("hen"))
        await until(host, lambda status: status.seats[1].name == "hen")
        code = listed().code
        assert (arrive("owl").seats_held(), arrive("hen").seats_held()) == (set(), {code})
        await hen.close(cut_off=True)
        rat = await come(arrive("rat"))
        host.remove(key_of(rat))
        await until(rat, lambda status: status.trouble)
        await until(host, lambda status: status.removals)
        password = listed().password
        assert arrive("Ann").invite_line(host) == f"ssh -t NAME@x # room: {password}"
        with pytest.raises(JoinError, match="removed you"):
            await come(arrive("rat"), password)
        with pytest.raises(JoinError, match="not the room's password"):
            await come(arrive("mouse"))
        assert (await come(arrive("owl"), password.upper())).status.me.name == "owl"
        # Someone who was cut off before the room moved goes straight back to it.
        night.rooms.append(back := await arrive("hen").way_back(Player(""))(Pilot()))
        await until(back, lambda status: status.removals and status.me.here)
        assert (key_of(back), back.invite.code) == (key_of(hen), host.invite.code)
