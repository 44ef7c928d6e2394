import errno
import os
import struct
import zlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from honor_net.errors import SaveError
from honor_net.storage import save_file
from honor_net.storage.folders import keys_dir, new_save_path, saves_dir, settings_path
from honor_net.storage.save_file import DamagedSaveError, SaveFile, read_save

ENTRIES = [b"first", b"", bytes(20), b"the last one"]
HEADER = 16
FRAME = 12
ENDS = [HEADER + sum(FRAME + len(entry) for entry in ENTRIES[: n + 1]) for n in range(4)]


@pytest.fixture
def path(tmp_path):
    save = SaveFile.create(tmp_path / "new" / "game.honor")
    for entry in ENTRIES:
        save.append(entry, sync=False)
    save.close()
    return save.path


def test_a_save_cut_at_any_byte_opens_up_to_its_last_whole_entry_and_goes_on(path):
    whole = path.read_bytes()
    for cut in range(len(whole) + 1):
        path.write_bytes(whole[:cut])
        kept = ENTRIES[: sum(end <= cut for end in ENDS)]
        assert read_save(path) == save_file.SaveContents(kept, torn=cut not in (HEADER, *ENDS))
        save = SaveFile.open(path)
        assert (save.entries, path.read_bytes()) == (kept, whole[:cut])
        save.append(b"next", sync=False)
        save.close()
        assert read_save(path) == save_file.SaveContents([*kept, b"next"], torn=False)


@pytest.mark.parametrize("flip", [0x01, 0x80, 0xFF])
def test_any_changed_byte_is_damage_at_its_entry_and_the_file_is_left_alone(path, flip):
    whole = path.read_bytes()
    for at in range(len(whole)):
        changed = bytearray(whole)
        changed[at] ^= flip
        path.write_bytes(changed)
        with pytest.raises(SaveError, match="damaged") as caught:
            SaveFile.open(path)
        if at >= HEADER:
            assert caught.value.index == sum(end <= at for end in ENDS)
        assert path.read_bytes() == changed


def test_zeros_left_by_a_power_cut_are_a_torn_tail(path):
    path.write_bytes(path.read_bytes() + bytes(100))
    assert read_save(path) == save_file.SaveContents(ENTRIES, torn=True)


@given(tail=st.binary(), keep=st.integers(0, ENDS[-1]))
def test_no_bytes_make_up_an_entry_or_raise_another_error(tmp_path, path, tail, keep):
    other = tmp_path / "other.honor"
    other.write_bytes(path.read_bytes()[:keep] + tail)
    try:
        entries = read_save(other).entries
    except DamagedSaveError as error:
        assert error.index >= sum(end <= keep for end in ENDS)
    except SaveError:
        assert keep < HEADER
    else:
        assert entries == ENTRIES[: len(entries)]


def test_a_newer_format_asks_for_an_upgrade(path):
    version = struct.pack(">I", 3)
    path.write_bytes(path.read_bytes()[:8] + version + struct.pack(">I", zlib.crc32(version)))
    with pytest.raises(SaveError, match="Please upgrade"):
        read_save(path)


def test_what_is_not_a_save_is_named(tmp_path):
    (tmp_path / "notes.txt").write_text("hello")
    for other in (tmp_path, tmp_path / "notes.txt"):
        with pytest.raises(SaveError, match="not a saved game"):
            read_save(other)
    with pytest.raises(SaveError, match=r"Can't read .*missing"):
        read_save(tmp_path / "missing")


@pytest.mark.parametrize("failing", ["write", "sync"])
def test_a_full_disk_is_reported_and_the_save_stays_whole(path, monkeypatch, failing):
    before, write = path.read_bytes(), os.write
    room = [7]

    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    def filling(handle, data):
        return write(handle, data[: room.pop()]) if room else full()

    save = SaveFile.open(path)
    with monkeypatch.context() as patch:
        patch.setattr(
            *((os, "write", filling) if failing == "write" else (save_file, "_sync", full))
        )
        with pytest.raises(SaveError, match="disk is full"):
            save.append(b"does not fit", sync=True)
    assert path.read_bytes() == before
    save.append(b"fits now", sync=True)
    save.close()
    assert read_save(path).entries == [*ENTRIES, b"fits now"]


def test_a_new_save_never_replaces_a_file(path):
    with pytest.raises(SaveError, match="exists"):
        SaveFile.create(path)
    assert read_save(path).entries == ENTRIES


def test_an_entry_too_large_to_read_back_is_not_written(path):
    save = SaveFile.open(path)
    with pytest.raises(SaveError, match="large"):
        save.append(bytes(save_file.MAX_ENTRY + 1), sync=False)
    save.close()
    assert read_save(path).entries == ENTRIES


def test_everything_lives_under_honor_home_or_else_in_the_usual_folders(honor_home, monkeypatch):
    assert {saves_dir().parent, keys_dir().parent, settings_path().parent} == {honor_home}
    assert new_save_path("amulet") != new_save_path("amulet")
    monkeypatch.delenv("HONOR_HOME")
    assert "honor-system" in saves_dir().parts
