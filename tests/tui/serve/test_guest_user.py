from pathlib import Path

import pytest

from honor_core.errors import Problem, UsageError
from honor_net.mqtt.refusals import explain
from honor_net.plan import Pilot
from honor_net.storage.save_file import DamagedSaveError, unwritable
from honor_tui.serve.guest_app.user import GuestUser
from honor_tui.serve.guest_config import GuestConfig
from honor_tui.serve.roster import TableRecord
from tests.support.mqtt import at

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
