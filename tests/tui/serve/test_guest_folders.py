import os

import pytest

from honor_net import opening
from honor_net.storage.folders import using_home
from honor_net.storage.key_file import KeyFile, Keys
from honor_tui.progress.store import ProgressStore
from honor_tui.serve import guest_folders
from honor_tui.serve.guest_folders import GuestFolders
from tests.support.shelves import solo_game


def save(home, name, age, size=100_000):
    path = home / "saves" / f"{name}.honor"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(bytes(size))
    for changed in (path, home):
        os.utime(changed, (1e9 - age, 1e9 - age))
    return path


def test_a_folder_depends_on_both_name_and_secret_and_shows_neither(tmp_path):
    folders = GuestFolders(tmp_path)
    found = {
        folders.with_key("fox", b"one"),
        folders.with_key("fox", b"two"),
        folders.with_key("../hen", b"one"),
        folders.with_code("fox", "one"),
    }
    assert len(found) == 4
    assert all(path.parent == tmp_path and "one" not in path.name for path in found)
    assert folders.with_key("Fox", b"one") in found


def test_a_return_code_may_be_typed_loosely():
    assert (
        guest_folders.tidy_code(" K7M4 p9qx ") == guest_folders.tidy_code("k7m4p9qx") == "k7m4-p9qx"
    )


def test_a_guest_with_no_key_keeps_their_folder_for_their_progress(tmp_path):
    folders = GuestFolders(tmp_path)
    for name in ("fox", "hen"):
        guest_folders.enter(home := folders.with_code(name, "k7m4-p9qx"))
        with using_home(home):
            store = ProgressStore()
        if name == "fox":
            store.change_practice(lambda practice: practice.with_word("cat", own=False))
        guest_folders.leave(home, keyless=True)
    assert (folders.has_code("fox"), folders.has_code("hen")) == (True, False)


def test_a_full_folder_loses_old_finished_games_before_unfinished_ones(honor_home):
    unfinished, old, recent, newest = (save(honor_home, f"g{age}", age) for age in (4, 3, 2, 1))
    seat = KeyFile.create(Keys(bytes(32), bytes(32), "fox", str(unfinished)))
    seat.close()

    def left(limit):
        guest_folders.trim(honor_home, limit)
        return [path for path in (unfinished, seat.path, old, recent, newest) if path.exists()]

    assert left(500_000) == [unfinished, seat.path, old, recent, newest]
    assert left(350_000) == [unfinished, seat.path, recent, newest]
    assert left(1) == [newest]


@pytest.mark.parametrize("finished_games", [1, 3])
async def test_games_that_were_played_to_the_end_go_first_though_they_have_keys(
    honor_home, finished_games
):
    unfinished = await solo_game(finished=False, age=9)
    finished = [await solo_game(finished=True, age=5 - age) for age in range(finished_games)]
    for gone in range(1, finished_games + 1):
        guest_folders.trim(honor_home, guest_folders.size_of(honor_home) - 1)
        assert set(unfinished.parent.iterdir()) == {unfinished, *finished[gone:]}
    assert len(list(honor_home.glob("keys/*.key"))) == 1


async def test_a_game_that_is_open_is_never_deleted(honor_home):
    old, _, newest = [await solo_game(finished=False, age=age) for age in (3, 2, 1)]
    table = await opening.resume(old)
    guest_folders.trim(honor_home, 1)
    await table.close()
    assert set(old.parent.iterdir()) == {old, newest}


def test_a_full_server_forgets_the_longest_absent_guests_and_never_a_present_one(tmp_path):
    present, absent, recent = (tmp_path / name for name in "abc")
    for age, home in enumerate((recent, absent, present)):
        save(home, "game", age)
    assert GuestFolders(tmp_path).make_room(250_000, in_use={present})
    assert set(tmp_path.iterdir()) == {present, recent}
    assert not GuestFolders(tmp_path).make_room(50_000, in_use={present})
    assert set(tmp_path.iterdir()) == {present}


async def test_a_full_server_deletes_anyones_finished_games_before_it_forgets_a_guest(
    tmp_path, monkeypatch
):
    root, saves = tmp_path / "guests", []
    for name, finished in (("longest absent", False), ("recent", True)):
        monkeypatch.setenv("HONOR_HOME", str(root / name))
        saves.append(await solo_game(finished=finished, age=1))
    os.utime(root / "longest absent", (0, 0))
    assert GuestFolders(root).make_room(
        sum(map(guest_folders.size_of, root.iterdir())) - 1, in_use=()
    )
    assert [path.exists() for path in saves] == [True, False]
