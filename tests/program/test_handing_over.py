"""A player is offline when the game ends, and everyone else goes home."""

import shutil
import signal

import pytest

from harness.brokers import wait_for
from honor_net.storage.save_file import read_save
from honor_net.storage.saved_game import load_game
from tests.support.machines import LOCAL, Machines, assert_one_result, has_exited


@pytest.fixture(scope="module")
def ended(tmp_path_factory):
    """The homes after such a game, in which Hen was killed and Io watched, and its processes."""
    folder = tmp_path_factory.mktemp("ended")
    machines = Machines(folder)
    try:
        table = ["amulet", "--seats", "you,open,open", *LOCAL, "--away-after", 3]
        fox = machines.pilot("Fox", "host", *table)
        invite, broker = fox.invite(), fox.broker()
        io = machines.run("Io", "watch", invite, "--text")
        io.wait_for_line("lobby")
        hen = machines.pilot("Hen", "join", invite, pace=0.2)
        owl = machines.pilot("Owl", "join", invite)
        hen.wait_for_steps(7)
        hen.kill()
        result = assert_one_result(fox, owl, io)
        broker.kill()
        wait_for(lambda: has_exited(broker), "the broker to exit")
    finally:
        machines.stop()
    return folder, result["state_hash"], fox, hen


@pytest.fixture
def ending(ended, tmp_path):
    folder, state_hash, *_ = ended
    for who in ("Fox", "Hen", "Owl", "Io"):
        shutil.copytree(folder / who, tmp_path / who)
    return state_hash


def save_of(tmp_path, who):
    (save,) = (tmp_path / who / "saves").iterdir()
    return save


def test_the_host_is_told_on_leaving_how_to_hand_the_game_over(ended):
    fox = ended[2]
    assert "Hen may have missed the end" in fox.errors
    assert f'honor resume "{fox.save}"' in fox.errors


def test_the_host_hands_it_over_by_plain_resume(machines, ending):
    assert "hand it over with honor resume" in machines.pilot("Hen", "resume").refusal()
    fox = machines.pilot("Fox", "resume")
    fox.invite()
    hen = machines.pilot("Hen", "resume")
    assert assert_one_result(fox, hen)["state_hash"] == ending
    assert load_game(hen.save).state_hash == ending
    assert "Hen has the finished game." in fox.lines
    assert "missed" not in hen.errors
    assert "no unfinished game" in machines.pilot("Fox", "resume").refusal()


def test_a_guest_is_led_to_hand_it_over_on_a_broker_of_their_own(machines, ending, tmp_path):
    alone = machines.pilot("Owl", "resume", save_of(tmp_path, "Owl"))
    assert alone.result()["state_hash"] == ending
    assert "Hen may have missed" in alone.errors and "--host" in alone.errors
    owl = machines.pilot("Owl", "resume", "--host", *LOCAL)
    invite = owl.invite()
    owl.wait_until(lambda: f"honor join {invite}" in owl.errors, "the advice")
    assert assert_one_result(owl, machines.pilot("Hen", "join", invite))["state_hash"] == ending


def test_a_spectator_s_save_completes_the_player_s_own(machines, ending, tmp_path):
    copy = save_of(tmp_path, "Io")
    assert "Send the file" in machines.pilot("Io", "resume", copy).refusal()
    before = copy.read_bytes()
    hen = machines.pilot("Hen", "resume", copy)
    assert hen.result()["save"] == str(hen.save)
    assert load_game(hen.save).state_hash == ending
    assert copy.read_bytes() == before
    # Its room is still stored, and that room's broker is gone.
    for named in ([hen.save], []):
        assert machines.pilot("Hen", "resume", *named).result()["state_hash"] == ending


def test_hosting_a_copy_that_may_be_behind_warns_before_it_plays(machines, ending, tmp_path):
    before = read_save(save_of(tmp_path, "Hen")).entries
    hen = machines.pilot("Hen", "resume", "--host", *LOCAL, pace=5)
    hen.invite()
    hen.wait_until(lambda: "second ending" in hen.errors, "the warning")
    hen.process.send_signal(signal.SIGTERM)
    hen.status()
    assert not load_game(hen.save).finished
    assert read_save(hen.save).entries[: len(before)] == before


def test_a_newcomer_is_told_that_the_game_is_over(machines, ending):
    invite = machines.pilot("Fox", "resume").invite()
    assert "That game is over" in machines.pilot("Ox", "join", invite).refusal()
