import errno
import json
import os
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from honor_net.errors import SaveError, SeatInUseError
from honor_net.storage.folders import keys_dir
from honor_net.storage.key_file import KeyFile, Keys, find_keys, read_keys

SAMPLE = Path(__file__).parents[2] / "samples" / "v1" / "player.key"
KEYS = Keys(
    bytes(range(32)),
    bytes(32),
    "Zoë",
    "saves/amulet.honor",
    invite="mqtts://friends@mqtt.example.org/7KQ2-M9XD-4TRB-H3WE",
    cafile="ca.crt",
    own_bots=("mine:Bot",),
    sittings=2,
)


@pytest.fixture
def file():
    file = KeyFile.create(KEYS)
    yield file
    file.close()


def test_the_first_format_still_opens():
    assert read_keys(SAMPLE) == KEYS


def test_keys_are_found_by_their_table(file):
    other = KeyFile.create(replace(KEYS, table_id=bytes(32)))
    other.close()
    assert find_keys(KEYS.table_id) == [(file.path, KEYS)]
    assert len(find_keys()) == 2


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no file modes")
def test_only_the_owner_can_read_a_key(file):
    file.update(replace(KEYS, sittings=3))
    assert file.path.stat().st_mode & 0o777 == 0o600
    assert keys_dir().stat().st_mode & 0o777 == 0o700


def test_a_seat_is_locked_while_in_use_even_after_an_update(file):
    file.update(replace(KEYS, sittings=3))
    with pytest.raises(SeatInUseError, match="another window"):
        KeyFile.open(file.path)
    file.close()
    again = KeyFile.open(file.path)
    assert again.keys.sittings == 3
    again.delete()
    assert list(keys_dir().iterdir()) == []


def test_a_full_disk_leaves_the_old_key(file, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(SaveError, match="disk is full"):
        file.update(replace(KEYS, sittings=3))
    assert read_keys(file.path) == file.keys == KEYS


@pytest.mark.parametrize(
    ("text", "cause"), [('{"version": 2}', "Please upgrade"), ("{", "damaged"), ("[" * 9999, "dam")]
)
def test_a_key_that_can_t_be_read_is_reported_for_its_table_and_hides_no_other(file, text, cause):
    file.path.write_text(text)
    with pytest.raises(SaveError, match=cause):
        find_keys(KEYS.table_id)
    assert find_keys() == []


values = st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=4)


@given(
    field=st.sampled_from(sorted(json.loads(SAMPLE.read_text()))), value=values | st.lists(values)
)
def test_a_wrong_value_in_any_field_is_damage_or_of_the_right_type(tmp_path, field, value):
    path = tmp_path / "changed.key"
    path.write_text(json.dumps(json.loads(SAMPLE.read_text()) | {field: value}))
    try:
        keys = read_keys(path)
    except SaveError as error:
        assert str(path) in str(error)
    else:
        assert keys.seed == KEYS.seed
        texts = (keys.name, keys.save, keys.invite or "", keys.broker or "", *keys.own_bots)
        assert all(isinstance(text, str) for text in texts)
        assert (type(keys.sittings), type(keys.hosts_broker)) == (int, bool)


@given(data=st.binary())
def test_other_bytes_are_damage(tmp_path, data):
    path = tmp_path / "junk.key"
    path.write_bytes(data)
    with pytest.raises(SaveError, match="damaged"):
        read_keys(path)


def test_printing_keys_shows_no_secret():
    assert "7KQ2" not in repr(KEYS)
    assert "seed" not in repr(KEYS)
