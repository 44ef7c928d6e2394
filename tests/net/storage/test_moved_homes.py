"""A home that has been copied or moved, and a key that has been restored."""

import shutil
from pathlib import Path

import pytest

from honor_net import opening
from honor_net.status import Phase
from honor_net.storage.key_file import KeyFile, Keys, find_keys, read_keys
from honor_net.storage.past_games import list_games
from honor_net.storage.saved_game import load_game
from tests.support import released
from tests.support.shelves import BOT, solo_game

BOTH = pytest.mark.parametrize("carry", [shutil.copytree, shutil.move])


@BOTH
async def test_a_game_goes_on_in_the_new_home_alone(carry, honor_home, tmp_path, monkeypatch):
    old = await solo_game(finished=False)
    before = old.read_bytes()
    carry(honor_home, tmp_path / "B")
    monkeypatch.setenv("HONOR_HOME", str(tmp_path / "B"))
    new = tmp_path / "B" / "saves" / old.name
    assert [(game.path, game.resumable) for game in list_games()] == [(new, True)]
    table = await opening.resume(None, BOT)
    await table.until(lambda status: status.phase is Phase.OVER)
    await table.close()
    assert load_game(new).finished and load_game(new).seats[0].mine
    assert not old.exists() or old.read_bytes() == before
    listing = "from honor_net.keyfile import find_keys\nprint(find_keys()[0][1].save)"
    assert released.run(listing).strip() == str(new)


def key_for(save, cafile=None):
    key = KeyFile.create(
        Keys(bytes(32), bytes(32), "Fox", str(save), cafile=cafile and str(cafile))
    )
    key.close()
    return key.path


@BOTH
@pytest.mark.parametrize("name", ["ca.pem", "trust/ca.pem", "saves/ca.pem"])
def test_files_inside_the_home_go_with_it_and_others_stay(carry, name, honor_home, tmp_path):
    inside, outside = honor_home / name, tmp_path / "elsewhere" / "saves" / "game.honor"
    for path in (inside, outside):
        path.parent.mkdir(parents=True)
        path.touch()
    key = key_for(outside, inside)
    carry(honor_home, tmp_path / "B")
    keys = read_keys(tmp_path / "B" / "keys" / key.name)
    assert (Path(keys.save), Path(keys.cafile)) == (outside, tmp_path / "B" / name)


def test_a_copy_that_has_lost_its_save_does_not_use_the_original_s(honor_home, tmp_path):
    key = key_for(honor_home / "saves" / "game.honor")
    shutil.copytree(honor_home, tmp_path / "B")
    (honor_home / "saves").mkdir()
    (honor_home / "saves" / "game.honor").touch()
    assert Path(read_keys(tmp_path / "B" / "keys" / key.name).save).is_relative_to(tmp_path / "B")


@pytest.mark.parametrize("stored", [r"C:\Users\Fox\honor\saves\a.honor", "/gone/saves/a.honor"])
def test_a_home_may_come_from_another_system(stored, honor_home):
    assert Path(read_keys(key_for(stored)).save) == honor_home / "saves" / "a.honor"


async def test_sittings_grow_even_after_an_old_key_is_restored(monkeypatch):
    save = await solo_game(finished=False)
    ((key, _),) = find_keys()
    backup, sittings = key.read_bytes(), []
    for now, restored in ((1.8e9, 1), (1.8e9 + 5, 1), (0, 0), (9e9, 1), (9e9, 0)):
        if restored:
            key.write_bytes(backup)
        monkeypatch.setattr("time.time", lambda now=now: now)
        table = await opening.resume(save)
        sittings.append(table._session.driver.peer._context.incarnation)
        await table.close()
    assert sittings == sorted(set(sittings)) and sittings[-1] < 2**31
