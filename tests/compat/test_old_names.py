"""The import paths and names of release 1.0, used in the ways that programs use them."""

import dataclasses
import json
import pickle
import subprocess
import sys
from importlib import import_module
from unittest import mock

import pytest

from honor_core.errors import HonorError, Problem
from honor_net import opening
from honor_net.log.state import SeatState
from honor_net.session.route import BrokerRoute
from honor_net.storage import save_file
from tests.support.app import plan_for

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning")


def run(source):
    """In a new process, since what has been imported before makes a difference."""
    done = subprocess.run([sys.executable, "-c", source], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done


def test_an_old_path_gives_the_same_class_and_warns_at_the_line_that_imports_it():
    done = run(
        "from honor_net.session.route import BrokerRoute\n"
        "from honor_net.venue import Venue\n"
        "assert Venue is BrokerRoute"
    )
    assert "<string>:2: DeprecationWarning: honor_net.venue is a name" in done.stderr
    assert "Use honor_net.session.route." in done.stderr


def test_a_name_that_never_existed_is_still_an_error():
    with pytest.raises(ModuleNotFoundError):
        import_module("honor_net.never")
    for module in ("honor_net.saves", "honor_net.log.state"):
        assert not hasattr(import_module(module), "never")


@pytest.mark.parametrize(
    ("module", "names"),
    [
        ("honor_net.venue", {"Venue", "Listen"}),
        ("honor_net.joining", {"join_at", "find_table", "SEATING_SECONDS"}),
        ("honor_net.log.state", {"Chair", "TableState"}),
        ("honor_net.wire.limits", {"PROTOCOL", "MAX_NAME"}),
    ],
)
def test_importing_everything_takes_the_old_names_too(module, names):
    imported = {}
    exec(f"from {module} import *", imported)
    assert names <= imported.keys()


def test_dir_lists_the_names_of_an_old_path():
    assert {"Venue", "Listen"} <= set(dir(import_module("honor_net.venue")))


def test_a_patch_through_an_old_path_takes_effect_and_is_undone():
    limit = save_file.MAX_FILE
    with mock.patch("honor_net.saves.MAX_FILE", 7):
        assert save_file.MAX_FILE == 7
    assert limit == save_file.MAX_FILE
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("honor_net.saves.MAX_FILE", 8)
        patch.setattr("honor_net.venue.Venue", None)
        assert save_file.MAX_FILE == 8
        assert sys.modules[BrokerRoute.__module__].BrokerRoute is None
    assert limit == save_file.MAX_FILE
    assert sys.modules[BrokerRoute.__module__].BrokerRoute is BrokerRoute


def test_a_pickle_may_name_a_class_by_its_old_path():
    assert pickle.loads(b"chonor_net.venue\nVenue\n.") is BrokerRoute
    assert pickle.loads(b"chonor_net.log.state\nChair\n.") is SeatState


def test_a_function_with_a_renamed_argument_is_one_object_and_can_be_pickled():
    old = import_module("honor_net.joining")
    assert old.find_table is old.find_table
    assert pickle.loads(pickle.dumps(old.find_table)) is old.find_table


async def test_old_keywords_and_attributes_work_in_a_subclass_and_in_replace():
    table = await opening.play(plan_for("amulet", "you,easy"), keep=False)

    class Labelled(type(table)):
        def __init__(self, other):
            super().__init__(other.driver, holdings=other.holdings, pilot=other.pilot, venue=None)

    try:
        assert Labelled(table).status == table.status
        state = table.driver.peer.desk.state
        assert dataclasses.replace(state, chairs=state.chairs[:1]).occupants == state.occupants[:1]
        files = table.holdings
        with mock.patch.object(table, "holdings", "other"):
            assert table._session.files == "other"
        assert table.holdings is files
    finally:
        await table.close()


def test_an_object_reached_by_an_old_attribute_has_its_own_old_names():
    run(
        "from honor_net.peer.peer import Peer\n"
        "from honor_net.wire.signing import Identity\n"
        "rounds = Peer(Identity(bytes(32)), 0).rounds\n"
        "assert rounds.easel == rounds.drawer"
    )


def test_an_old_path_runs_as_a_program():
    command = [sys.executable, "-m", "honor_net.broker_process", "127.0.0.1", "0", "0"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as broker:
        try:
            assert json.loads(broker.stdout.readline())["port"] > 0
        finally:
            broker.kill()


def test_an_error_class_written_against_1_0_has_a_problem():
    class OutOfTiles(HonorError):
        def __init__(self, count):
            self.count = count

        def __str__(self):
            return f"Only {self.count} tiles are left."

    assert OutOfTiles(2).problem == Problem("Only 2 tiles are left.")


def test_an_error_keeps_its_parts_through_a_pickle():
    error = HonorError("It broke.", advice="Mend it.", private=True)
    copy = pickle.loads(pickle.dumps(error))
    assert (copy.problem, str(copy)) == (error.problem, "It broke.\nMend it.")
